"""WEG HERO on the board: its ways of moving, its reach, and what can be lifted."""

from msgspec.structs import replace

from rules.engine.core.refusal import Refused
from rules.engine.fight.board_rules import PASSES_ANYTHING, WHOLE_MOVE, BoardRules, Travel, Way
from rules.engine.fight.scene import Hazard, Place
from rules.engine.weghero import distances
from rules.engine.weghero.combat import costs, impacts, pools, powers, switching, weights
from rules.engine.weghero.combat.condition import (
    GRABBED,
    HELD,
    HeroCombatant,
    HeroDraft,
    HeroFight,
    active_sheet,
    is_object,
    is_out,
)
from rules.engine.weghero.combat.ways import is_held, movement_powers
from rules.engine.weghero.descriptors import MAX_DESCRIPTORS
from rules.engine.weghero.dice import MAX_PIPS, die_code
from rules.engine.weghero.fighter import BOUGHT_DEFENSES, DEFENSES, Ability
from rules.engine.weghero.pools import CORE_SKILLS, MOVES, move_metres

_SKILL_TRAVEL: dict[str, Travel] = {"running": "ground", "swimming": "ground", "jumping": "jump"}


def travel_of(ability: Ability) -> Travel:
    """A sheet from before there was a board says only by its key that it flies."""
    travel = ability.effects[0].travel or ("fly" if ability.key in switching.AIRBORNE else "")
    return "ground" if travel in ("", "tunnel") else travel


class WegHeroBoard(BoardRules):
    free_move = WHOLE_MOVE // 2

    def ways(self, fight: HeroFight, combatant: HeroCombatant) -> list[Way]:
        afar = [] if is_out(fight, combatant) else _moving_others(fight, combatant)
        if is_held(combatant) or is_out(fight, combatant) or is_object(fight, combatant):
            return afar
        passes = PASSES_ANYTHING if powers.is_intangible(fight, combatant) else -1
        ways = []
        for key in MOVES:
            pool = pools.pool_of(fight, combatant, key)
            metres = move_metres(key, pool.pips)
            ways.append(
                Way(key, pool.base.reason, metres, _SKILL_TRAVEL[key], passes, usual=key != "swimming")
            )
        for ability in movement_powers(active_sheet(fight, combatant), combatant.condition.on):
            if way := self._way_of(fight, combatant, ability, passes):
                ways.append(way)
        return ways + afar

    def _way_of(self, fight: HeroFight, user: HeroCombatant, ability: Ability, passes: int) -> Way | None:
        fighter, condition, play = active_sheet(fight, user), user.condition, ability.play
        is_on = ability.id in condition.on and powers.is_switched(ability)
        if powers.why_lost(user, ability) or not (
            is_on or (powers.is_at_hand(user, ability) and not play.delay)
        ):
            return None
        is_free = is_on or not (
            play.can_fail
            or play.lockout
            or play.concentration
            or play.side_effect
            or play.extra_end > 1
            or play.charges is not None
        )
        if ability.reserve and ability.id not in condition.on:
            on = switching.with_room_for(fighter, condition, [ability])
            if on is None or switching.pool_to_change(fighter, condition.on, [ability.id]):
                return None
            is_exposed = switching.is_unanswered(fight, user)
            if is_exposed and switching.kept_off(fighter, condition, on, condition.dialed):
                return None
            is_free = is_free and not switching.lost_by(fighter, condition, on)
        pips = powers.power_pool(user, ability).pips
        if ability.effects[0].travel == "tunnel":
            passes = max(passes, pips)
        return Way(
            ability.id,
            ability.name,
            ability.effects[0].metres * pips,
            travel_of(ability),
            passes,
            usual=is_free,
        )

    def pushed(self, fight: HeroFight, combatant: HeroCombatant, way: Way) -> list[Way]:
        fighter = active_sheet(fight, combatant)
        power = next((each for each in fighter.abilities if each.id == way.key), None)
        if power.play.no_push if power else fighter.skills[way.key].stat != "str":
            return []

        def metres_with(pips: int) -> int:
            if power:
                return way.metres + power.effects[0].metres * pips
            return move_metres(way.key, pools.pool_of(fight, combatant, way.key).pips + pips)

        return [
            replace(
                way,
                key=f"{way.key}+{pips}",
                name=f"{way.name} pushed +{pips}",
                metres=metres_with(pips),
                usual=False,
                push=pips,
            )
            for pips in range(1, costs.MAX_PUSH + 1)
        ]

    def take_way(self, draft: HeroDraft, who: str, way: Way, *, aloft: bool) -> bool:
        """A slot that was switched on only to cross the ground goes off again, so that an attack has room."""
        before, key = draft[who].condition.on, way.key.removesuffix(f"+{way.push}")
        costs.pay_push(draft, who, way.push)
        for ability in active_sheet(draft.fight, draft[who]).abilities:
            if (
                ability.id == key
                and not way.moves
                and not (ability.id in before and powers.is_switched(ability))
            ):
                costs.ready(draft, who, ability)
                works = costs.activates(draft, who, ability)
                if not works or (ability.reserve and not aloft):
                    draft.set_condition(who, on=before)
                return works
        return True

    def allow_move_action(self, draft: HeroDraft, who: str) -> None:
        costs.require_pool_behind(draft.fight, draft[who], "running")

    def reach(self, fight: HeroFight, combatant: HeroCombatant) -> int:
        return distances.reach_of(powers.running(fight, combatant))

    def is_object(self, fight: HeroFight, combatant: HeroCombatant) -> bool:
        return is_object(fight, combatant)

    def stays_aloft(self, fight: HeroFight, combatant: HeroCombatant) -> bool:
        """Whoever grabs a flyer and cannot carry them does not bring them down."""
        grab = combatant.effect(GRABBED)
        if grab and grab.power:
            return True
        if is_out(fight, combatant) or combatant.effect(HELD):
            return False
        flights = (each for each in powers.running(fight, combatant) if each.effects[0].metres and each.pips)
        return any(travel_of(each) in ("fly", "glide") for each in flights)

    def fall(self, draft: HeroDraft, who: str, metres: int) -> None:
        impacts.fall(draft, who, metres)

    def why_not_carry(self, fight: HeroFight, carrier: HeroCombatant, load: HeroCombatant) -> str:
        return weights.why_not_carry(fight, carrier, load)

    def check_hazard(self, hazard: Hazard) -> None:
        if not 0 < hazard.strength <= MAX_PIPS:
            raise Refused(f"A hazard has from {die_code(1)} to {die_code(MAX_PIPS)}.", "strength")
        if hazard.kind not in ("", *impacts.HAZARD_KINDS):
            raise Refused(f"A hazard's effect is one of {', '.join(impacts.HAZARD_KINDS)}.", "kind")
        if hazard.against not in ("", *DEFENSES):
            raise Refused("Choose the defense that it meets.", "against")
        if len(hazard.descriptors) > MAX_DESCRIPTORS or any(len(word) > 40 for word in hazard.descriptors):
            raise Refused(
                f"A hazard has up to {MAX_DESCRIPTORS} descriptors, of 40 characters each.", "descriptors"
            )

    def land_hazard(self, draft: HeroDraft, place: Place, who: str, tag: str) -> None:
        if place.hazard:
            impacts.hazard(draft, place.name, place.hazard, who, tag)

    def strength_in_words(self, strength: int) -> str:
        return die_code(strength)

    def hazard_in_words(self, hazard: Hazard) -> str:
        against = impacts.effect_of(hazard).against
        defense = BOUGHT_DEFENSES.get(against) or (CORE_SKILLS[against].name if against else "")
        return (
            f"{die_code(hazard.strength)} against {defense}"
            if defense
            else f"holds with {die_code(hazard.strength)}"
        )


def _moving_others(fight: HeroFight, holder: HeroCombatant) -> list[Way]:
    """Telekinesis carries whoever it holds, as far in a move as it could throw them."""
    ways = []
    for each in fight.present if "as_strength" in active_sheet(fight, holder).features else ():
        for grab in each.effects:
            if grab.kind == GRABBED and grab.source == holder.id and grab.power and not each.hidden:
                metres = distances.throw_metres(
                    grab.strength, weights.pips_to_lift(weights.kg_of(fight, each))
                )
                ways.append(
                    Way(
                        f"{grab.power}/{each.id}",
                        f"Carrying {each.name}",
                        metres,
                        "fly",
                        moves=each.id,
                        usual=False,
                    )
                )
    return ways


BOARD = WegHeroBoard()
