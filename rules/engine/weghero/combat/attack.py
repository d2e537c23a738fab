"""The attack: pay for it, roll to hit, then land each effect."""

from msgspec.structs import replace

from rules.engine.core.refusal import Refused
from rules.engine.fight.command import Action
from rules.engine.fight.effects import TimedEffect, TraitChange
from rules.engine.fight.limits import within
from rules.engine.fight.order import first_turn_next_round
from rules.engine.fight.roster import check_name
from rules.engine.fight.state import AnyFight, LastAttack
from rules.engine.weghero.combat import arsenal, chart, costs, hits, pools, powers, switching
from rules.engine.weghero.combat.aim import (
    BLOCKING,
    SHIELD_MARGIN,
    Aim,
    AttackOptions,
    held_as_cover,
    leaves_trait_open,
)
from rules.engine.weghero.combat.condition import HeroCombatant, HeroDraft, HeroFight, active_sheet, is_object
from rules.engine.weghero.combat.landing import land_all
from rules.engine.weghero.dice import PIPS_PER_DIE
from rules.engine.weghero.fighter import Ability, EffectKind, Fighter
from rules.engine.weghero.pools import lift_kg

MAX_KG = 10**15
MAX_BLOWS = 200  # shots, times the effects of each
_USUAL = AttackOptions()


class Attack(Action, frozen=True, kw_only=True):
    """Aim anything at one or more targets: a punch, a power, a Grab, Awe, and Healing or Aid too."""

    using: str
    targets: tuple[str, ...]
    lethal: bool | None = None  # None leaves the switch where it was
    circumstances: AttackOptions = _USUAL
    # For a Throw, the thing and its weight. For an improvised attack, its name, dice and defense.
    name: str = ""
    kg: int = 0
    pips: int = 0
    against: str = "pd"

    def open_to(self, fight: AnyFight) -> str:
        ruled = self.using == arsenal.IMPROVISED or self.circumstances.needs_gm
        return "" if ruled else Action.open_to(self, fight)

    def aimed_at(self) -> tuple[str, ...]:
        return self.targets

    def examines(self, fight: AnyFight) -> tuple[str, ...]:
        abilities = active_sheet(fight, fight.combatants[self.who]).abilities
        heals = any(each.id == self.using and each.kind is EffectKind.HEAL for each in abilities)
        return self.targets if heals else ()

    def aim(self, fight: HeroFight) -> Aim:
        attacker, given = fight.combatants[self.who], self.circumstances
        if given != _USUAL:
            given.check()
        if self.name:
            check_name(self.name)
        if self.using == arsenal.IMPROVISED:
            ability = arsenal.improvised(self.name, self.pips, self.against)
        else:
            ability = arsenal.find_attack(fight, attacker, self.using)
        if ability is arsenal.THROW:
            given = replace(given, push=self._push_left(fight), area=given.area or self.kg >= arsenal.CAR_KG)
        return Aim(
            attacker, ability, given, attacker.condition.lethal if self.lethal is None else self.lethal
        )

    def _push_left(self, fight: HeroFight) -> int:
        """A Push goes to Lifting if the thing is too heavy without it, and to damage otherwise."""
        attacker, push = fight.combatants[self.who], self.circumstances.push
        lifting = pools.pool_of(fight, attacker, "lifting").pips
        if within(self.kg, 0, MAX_KG, "The weight in kg", "kg") <= lift_kg(lifting):
            return push
        if self.kg <= (most := lift_kg(lifting + push)):
            return 0
        raise Refused(f"{attacker.name} can lift {most:,} kg.", "kg")

    def act(self, draft: HeroDraft) -> None:
        aim = self.aim(draft.fight)
        targets = [draft.present(who, "targets") for who in dict.fromkeys(self.targets)]
        _check_choices(draft.fight, aim)
        _check_targets(draft.fight, aim, targets)
        self._announce(draft, aim, targets)
        shots, linked = _pay(draft, aim)
        costs.pay_push(draft, self.who, self.circumstances.push)
        if self.circumstances.haymaker:
            end, exposed = first_turn_next_round(draft.fight, self.who), (TraitChange("dcv", -PIPS_PER_DIE),)
            turn = draft[self.who].last_turn
            haymaker = TimedEffect("haymaker", "Haymaker", "−1D DCV", end, exposed, exposed_at=turn)
            draft.begin_effect(self.who, haymaker, quietly=True)
        if not costs.activates(draft, self.who, aim.ability):
            return
        if powers.is_kept_up(aim.ability) and aim.ability.id not in (on := draft[self.who].condition.on):
            draft.set_condition(self.who, on=(*on, aim.ability.id))
        scored = (
            _roll_to_hit(draft, aim, targets, shots) if aim.rolls_to_hit else {each.id: 1 for each in targets}
        )
        linked = [each for each in linked if scored and costs.activates(draft, self.who, each, unasked=True)]
        land_all(draft, aim, scored, linked)

    def _announce(self, draft: HeroDraft, aim: Aim, targets: list[HeroCombatant]) -> None:
        if aim.ability is arsenal.THROW:
            kind, what = "throws", self.name or "something"
        elif aim.ability in (arsenal.PUNCH, arsenal.GRAB):
            kind, what = "punches" if aim.ability is arsenal.PUNCH else "grabs", ""
        else:
            kind, what = "attacks" if aim.rolls_to_hit else "uses", aim.ability.name
        # Told the same way for one target as for many, in case the others are hidden.
        if not aim.spreads:
            draft.log(kind, self.who, other=targets[0].id, what=what)
        else:
            draft.log(
                "throws-wide" if kind == "throws" else "uses-wide", self.who, what=what or aim.ability.name
            )
        habit = LastAttack(self.using, self.targets)
        if habit != aim.attacker.habit and not _is_one_off(aim):
            draft.set(self.who, habit=habit)
        if aim.lethal != aim.attacker.condition.lethal:
            draft.set_condition(self.who, lethal=aim.lethal)


def _is_one_off(aim: Aim) -> bool:
    """Whether it is seldom done twice running, and so should not be what the next turn starts on."""
    own_power = aim.ability.id not in (*arsenal.NATURAL, arsenal.IMPROVISED)
    return arsenal.is_friendly(aim.effect) or not (own_power or aim.ability is arsenal.PUNCH)


def _check_choices(fight: HeroFight, aim: Aim) -> None:
    attacker, ability, given = aim.attacker, aim.ability, aim.circumstances
    if not arsenal.is_friendly(aim.effect) and powers.has_running(fight, attacker, EffectKind.INTANGIBLE):
        raise Refused(f"{attacker.name} cannot attack while intangible.", "using")
    if given.haymaker:
        costs.require_only_action(fight, attacker.id, "A Haymaker")
        if not arsenal.is_blow(ability, aim.effect):
            raise Refused("A Haymaker helps only damage against PD or ED.", "haymaker")
    if given.push and ability in arsenal.UNPUSHABLE:
        raise Refused(f"{ability.name} cannot be pushed.", "push")
    if arsenal.is_friendly(aim.effect):
        costs.require_pool_behind(fight, attacker, "ocv")
    effects = sum(len(each.effects) for each in (ability, *linked_ready(fight, aim)))
    if (blows := min(ability.play.shots, chart.MOST_HITS) * effects) > MAX_BLOWS:
        raise Refused(
            f"An attack can land up to {MAX_BLOWS} blows on one target, and this is {blows}.", "using"
        )
    if not given.trait and any(map(leaves_trait_open, ability.effects)):
        raise Refused(f"Choose what {ability.name} changes.", "trait")


def _check_targets(fight: HeroFight, aim: Aim, targets: list[HeroCombatant]) -> None:
    if not targets:
        raise Refused("Choose a target.", "targets")
    if len(targets) > 1 and not aim.spreads:
        raise Refused(f"{aim.ability.name} takes one target an action.", "targets")
    for target in targets:
        if target.id == aim.attacker.id and not (aim.area or arsenal.is_friendly(aim.effect)):
            raise Refused("Choose someone else as the target.", "targets")
        if is_object(fight, target) and aim.effect.kind is not EffectKind.DAMAGE:
            raise Refused(f"{target.name} is an object, so only damage affects it.", "targets")
        if aim.effect.kind is EffectKind.HEAL and hits.HEALING in target.condition.treated:
            raise Refused(f"{target.name} has already been healed in this fight.", "targets")
        if aim.effect.kind is EffectKind.HEAL and target.condition.wound is chart.Wound.DEAD:
            raise Refused(f"{target.name} is beyond healing.", "targets")
    if aim.circumstances.shielded and not held_as_cover(fight, targets[0].id, aim.attacker.id):
        raise Refused(f"{targets[0].name} holds nobody to use as cover.", "shielded")


def linked_powers(
    fighter: Fighter, user: HeroCombatant, ability: Ability
) -> tuple[list[Ability], list[Ability]]:
    """Those that go off with it, and the slots left out for want of points.

    Earlier ones on the sheet come first. One that is spent or lost is neither, and does not stop the attack.
    """
    going: list[Ability] = []
    left_out: list[Ability] = []
    for each in arsenal.linked_attacks(fighter, ability):
        if not powers.why_lost(user, each) and powers.charges_left(user, each) != 0:
            slots = [slot for slot in (ability, *going, each) if slot.reserve]
            fits = not each.reserve or switching.can_have_on(fighter, user.condition, slots)
            (going if fits else left_out).append(each)
    return going, left_out


def linked_ready(fight: HeroFight, aim: Aim) -> list[Ability]:
    return linked_powers(active_sheet(fight, aim.attacker), aim.attacker, aim.ability)[0]


def _pay(draft: HeroDraft, aim: Aim) -> tuple[int, list[Ability]]:
    """Returns the shots that there were charges for, and the linked powers that go off too."""
    who, fighter = aim.attacker.id, active_sheet(draft.fight, aim.attacker)
    linked, left_out = linked_powers(fighter, aim.attacker, aim.ability)
    switching.switch_to(draft, who, [aim.ability, *linked])
    shots = costs.ready(draft, who, aim.ability, aim.ability.play.shots)
    for each in linked:
        costs.ready(draft, who, each)
    for each in left_out:
        reserve = next(reserve for reserve in fighter.reserves if reserve.id == each.reserve)
        draft.log("left-out", who, what=each.name, detail=reserve.name)
    if not arsenal.is_friendly(aim.effect):
        switching.commit(draft, who, [aim.ability, *linked])
    return shots, linked


def _roll_to_hit(draft: HeroDraft, aim: Aim, targets: list[HeroCombatant], shots: int) -> dict[str, int]:
    """How many hits land on each. There is one roll: only an area attack has several targets."""
    attacker, first = aim.attacker, targets[0]
    to_hit, to_beat = aim.to_hit(draft.fight), aim.to_beat(draft.fight, first)
    ocv = pools.ask_for(draft, "ocv", attacker.id, to_hit)
    if isinstance(to_beat, int):
        rolled, needed = draft.roll(ocv, to_beat), to_beat
    else:
        rolled, needed = draft.contest(ocv, pools.ask_for(draft, "dcv", first.id, to_beat))
    block = first.effect(BLOCKING) if aim.is_blocked(draft.fight, first) else None
    # A Block used up, or levels fixed, would tell a player that something unseen had attacked.
    if block and not attacker.hidden:
        draft.end_effect(first.id, block, quietly=True)
    this_round = draft.fight.clock.round
    for target in targets:
        if target.condition.attacked_in != this_round and not attacker.hidden:
            draft.set_condition(target.id, attacked_in=this_round)
    if to_hit.pips and (count := chart.hits_scored(rolled, needed, shots)):
        return {target.id: count for target in targets}
    for target in targets:
        draft.log("blocked" if block else "missed", target.id, other=attacker.id)
    if to_hit.pips and aim.circumstances.shielded and needed - rolled <= SHIELD_MARGIN:
        shield = held_as_cover(draft.fight, first.id, attacker.id)
        return {shield.id: 1} if shield else {}
    return {}
