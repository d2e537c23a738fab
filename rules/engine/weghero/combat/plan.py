"""An attack worked out before any die is thrown. Play, the odds, the panel and the tactics all read this."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.fight.board.areas import Footprint
from rules.engine.fight.board.trips import Trip
from rules.engine.fight.order import actions_declared_for
from rules.engine.fight.space import Point
from rules.engine.weghero.bonuses import REACH, TO_ACT
from rules.engine.weghero.combat import (
    arsenal,
    chart,
    defenses,
    maneuvers,
    perception,
    pools,
    powers,
    switching,
    ways,
)
from rules.engine.weghero.combat.aim import AttackOptions
from rules.engine.weghero.combat.condition import HeroCombatant, HeroFight, active_sheet, is_object, is_out
from rules.engine.weghero.descriptors import tidied
from rules.engine.weghero.dice import PIPS_PER_DIE, Pool, best_roll
from rules.engine.weghero.effects.deflection import deflector
from rules.engine.weghero.effects.hit import AttackStep, Hit, Stage
from rules.engine.weghero.effects.kind import AIMED, JOINING_ATTACKS, KINDS, AimedKind
from rules.engine.weghero.effects.weakness import has_found_weakness
from rules.engine.weghero.fighter import Ability, Effect, Fighter
from rules.engine.weghero.pools import own_bonuses

BLOCKING, DIVING, SHIELDING = "blocking", "diving", "shielding"
SHIELD_MARGIN = 3  # a miss by this or less hits whoever the target holds as cover
FADING_PIPS = 2  # for each step of range, of an attack that is Reduced By Range
USUAL = AttackOptions()


class PlannedHit(Struct, frozen=True, gc=False):
    part: int  # which of the attack's effects it is, counting those of linked powers
    hit: Hit
    harmless: str  # what puts the target beyond it, if anything
    steps: list[AttackStep]  # the target's


class Layout(Struct, frozen=True):
    """An attack as the board measures it."""

    origin: Point  # where its user is as they make it
    metres: int  # from there to the target, or to where an area is aimed
    most: int  # its range, or its user's reach
    trip: Trip | None = None  # the step or the charge that comes first
    run_on: Trip | None = None  # the rest of a Move By
    footprint: Footprint | None = None
    caught: tuple[str, ...] = ()  # by an area
    unbidden: tuple[str, ...] = ()  # those of them who are hidden, and so were not aimed at

    def knocks_from(self, at: Point) -> Point:
        """The spot that knockback is away from, on the level: an area's center, or else its user."""
        source = (self.footprint.source_for(at) if self.footprint else self.origin).at_height(at.height)
        return self.origin.at_height(at.height) if source == at else source


class AttackPlan(Struct, frozen=True):
    attacker: HeroCombatant  # as they will be once its slots are switched on
    ability: Ability
    kind: AimedKind
    circumstances: AttackOptions
    lethal: bool
    shots: int  # that there are charges for
    linked: list[Ability]
    left_out: list[Ability]  # linked slots that their reserve has no room for
    steps: list[AttackStep]  # the attacker's, in order within each stage
    maneuver: maneuvers.CombatManeuver | None = None
    way: ways.Way | None = None  # that the maneuver moves by
    unaimed: str = ""  # why it lands with no roll, no levels and half the defense, as a Damage Shield does
    layout: Layout | None = None

    @property
    def effect(self) -> Effect:
        return self.ability.effects[0]

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return self.ability, *self.linked

    @property
    def kinds(self) -> list[AimedKind]:
        """The kind of each effect that a hit brings."""
        return [
            AIMED[effect.kind] for each in self.abilities for effect in each.effects if effect.kind in AIMED
        ]

    @property
    def area(self) -> bool:
        covers = self.ability.effects[0].sustained or self.kind.covers_area
        return self.ability.play.area or self.circumstances.area or covers

    @property
    def spreads(self) -> bool:
        """Whether it can take several targets."""
        return self.area or self.kind.spreads

    @property
    def is_friendly(self) -> bool:
        return self.kind.is_friendly(self.effect)

    @property
    def is_hostile(self) -> bool:
        """Finding a weakness and showing an image are neither this nor friendly."""
        return self.kind.is_attack(self.ability.effects[0])

    @property
    def rolls_to_hit(self) -> bool:
        return not self.unaimed and self.kind.rolls_to_hit(self.effect)

    @property
    def adds_levels(self) -> bool:
        return arsenal.adds_levels(self.ability, self.effect)

    @property
    def is_hand_to_hand(self) -> bool:
        effect = self.ability.effects[0]
        return not (effect.ranged or effect.mental or self.area or self.unaimed)

    @property
    def can_be_pushed(self) -> bool:
        ability = self.ability
        has_dice = ability.pips is not None or ability.id in arsenal.NATURAL
        return has_dice and not (ability in arsenal.UNPUSHABLE or ability.play.no_push)

    @property
    def metres(self) -> int:
        given = self.circumstances.metres
        return 0 if self.way is None else self.way.metres if given is None else given

    @property
    def dcv_penalty(self) -> tuple[str, int]:
        """What leaves its maker open, and by how many pips."""
        if self.maneuver:
            return self.maneuver.name, self.maneuver.dcv
        return "Haymaker", -chart.HAYMAKER_PIPS * self.circumstances.haymaker

    def why_no_haymaker(self, fight: HeroFight) -> tuple[str, str] | None:
        """The reason, and the field that it lies in."""
        if actions_declared_for(fight, self.attacker.id) > 1:
            return "A Haymaker must be the round's only action.", "actions"
        if self.maneuver or self.ability.play.no_maneuvers:
            return (
                f"{self.maneuver.name if self.maneuver else self.ability.name} cannot be a Haymaker.",
                "haymaker",
            )
        return None if self.adds_levels else ("A Haymaker helps only damage against PD or ED.", "haymaker")

    # Hitting

    @property
    def takes_range_penalty(self) -> bool:
        play = self.ability.play
        return not play.no_range_penalty and (play.range_penalty or not self.effect.mental)

    def to_hit(self, fight: HeroFight, target: HeroCombatant) -> Pool:
        mental, given = self.effect.mental, self.circumstances
        pool = pools.ocv_pool(fight, self.attacker, mental=mental)
        if self.ability.bonuses:
            for term in own_bonuses(self.ability, "eocv" if mental else "ocv", TO_ACT):
                pool = pool.adjusted(term.reason, term.pips)
        if not mental:
            subject = None if self.area else target
            if blind := perception.unseen(fight, self.attacker, subject, hand_to_hand=self.is_hand_to_hand):
                pool = pool.adjusted(blind.reason, blind.pips)
        if given is USUAL:
            return pool
        if self.maneuver:
            pool = self.maneuver.to_hit(pool, self.metres)
        pool = pool.adjusted("range", -PIPS_PER_DIE * given.range * self.takes_range_penalty)
        if (cover := max(given.cover, given.shielded)) and not self.is_indirect(fight):
            pool = pool.adjusted("cover", -PIPS_PER_DIE * cover)
        return pool.adjusted("GM", given.ocv)

    def is_indirect(self, fight: HeroFight) -> bool:
        """A blow is, too, if it comes by Stretching that does not cross the space between."""
        limbs = powers.with_change(fight, self.attacker, "indirect") if self.is_hand_to_hand else ()
        return self.ability.play.indirect or any(own_bonuses(each, REACH) for each in limbs)

    def passes_walls(self, fight: HeroFight) -> bool:
        return self.effect.mental or self.is_indirect(fight)

    def is_blocked(self, fight: HeroFight, target: HeroCombatant) -> bool:
        return bool(target.effects and target.effect(BLOCKING)) and self.can_be_blocked(fight, target)

    def can_be_blocked(self, fight: HeroFight, target: HeroCombatant) -> bool:
        if self.effect.mental or self.area or is_out(fight, target):
            return False
        return not self.effect.ranged or deflector(fight, target, self.ability) is not None

    def to_beat(self, fight: HeroFight, target: HeroCombatant) -> Pool | int:
        """The target's DCV, their OCV if they block, or the number to reach if there is nothing to dodge."""
        if self.area or is_object(fight, target):
            return self.circumstances.target_number
        if self.is_blocked(fight, target) and (block := target.effect(BLOCKING)):
            pool = pools.ocv_pool(fight, target, actions=block.level)
        else:
            pool = pools.dcv_pool(fight, target, mental=self.effect.mental)
        if self.effect.mental:
            return pool
        attacker = self.attacker
        if self.layout and self.layout.trip:  # their step may take them into the dark, or out of it
            attacker = replace(attacker, footing=replace(attacker.footing, at=self.layout.origin))
        blind = perception.unseen(fight, target, attacker, hand_to_hand=self.is_hand_to_hand)
        return pool.adjusted(blind.reason, blind.pips) if blind else pool

    def struck(self, fight: HeroFight, target: HeroCombatant) -> HeroCombatant:
        """Whom a hit on the target lands on: they themselves, or someone who shields them."""
        if not self.rolls_to_hit or self.effect.mental or self.area:
            return target
        for each in fight.combatants.values():
            for effect in each.effects:
                if effect.kind == SHIELDING and effect.other == target.id and each.id != self.attacker.id:
                    is_there = not (each.hidden or each.removed or is_out(fight, each))
                    return each if is_there else target
        return target

    # Landing

    def descriptors(self, fight: HeroFight, ability: Ability) -> tuple[str, ...]:
        own, ruled = arsenal.descriptors_of(fight, self.attacker, ability), self.circumstances.descriptor
        return tidied((*own, ruled)) if ruled else own

    def hits_at(self, fight: HeroFight, target: str) -> list[tuple[int, Hit]]:
        """Each effect of one hit as it leaves the attacker, with its place among the attack's effects."""
        effects = ((ability, effect) for ability in self.abilities for effect in ability.effects)
        return [
            (part, self._hit(fight, target, ability, effect))
            for part, (ability, effect) in enumerate(effects)
            if effect.kind in AIMED
        ]

    def hits_on(self, fight: HeroFight, target: HeroCombatant) -> list[PlannedHit]:
        """Each effect that one hit brings, if every Activation Roll is made."""
        at_object, guards = is_object(fight, target), powers.running(fight, target)
        planned = []
        for part, sent in self.hits_at(fight, target.id):
            if at_object and not AIMED[sent.effect.kind].wounds:
                continue
            hit = self._met(fight, target, sent, guards)
            harmless = defenses.why_harmless(fight, target, hit, self.circumstances)
            if target.effects and self.area and target.effect(DIVING):
                harmless = "a dive for cover"
            steps = [
                step
                for each in ([] if harmless else guards)
                if each.id not in hit.failed
                for step in KINDS[each.kind].defense_steps(each, hit)
            ]
            planned.append(PlannedHit(part, replace(hit, defense=None) if harmless else hit, harmless, steps))
        return planned

    def without(self, fight: HeroFight, hit: Hit, failed: Collection[AttackStep]) -> Hit | None:
        """The hit, less the powers whose Activation Rolls `failed`. None if its own was one."""
        lapsed = hit.failed
        for step in failed:
            if step.other:
                lapsed += (step.ability.id,)
            elif step.ability is hit.ability:
                return None
            elif step.ability not in self.linked:
                hit = replace(
                    hit, pool=hit.pool.adjusted(f"{step.ability.name} fails", -(step.ability.pips or 0))
                )
        if lapsed == hit.failed:
            return hit
        return _defended(fight, fight.combatants[hit.target], replace(hit, failed=lapsed))

    def _pool(self, fight: HeroFight, ability: Ability, effect: Effect) -> Pool:
        attacker, given, main = self.attacker, self.circumstances, ability is self.ability
        pool = arsenal.own_dice(fight, attacker, ability)
        if self.unaimed or ability.id == arsenal.RAM:
            return pool
        if self.maneuver and main:
            pool = self.maneuver.damage(pool, self.metres)
        if given.debris:
            pool = pool.adjusted("debris", -PIPS_PER_DIE)
        if arsenal.adds_levels(ability, effect):
            pool = pool.adjusted("levels", pools.levels(attacker).damage)
            pool = pool.adjusted("haymaker", chart.HAYMAKER_PIPS * (given.haymaker and main))
        if AIMED[effect.kind].stuns:
            pool = arsenal.with_damage_bonuses(fight, attacker, ability, pool)
        if ability.play.fades_with_range:
            pool = pool.adjusted("range", -FADING_PIPS * given.range)
        return pool.adjusted("push", given.push * main)

    def _hit(self, fight: HeroFight, target: str, ability: Ability, effect: Effect) -> Hit:
        attacker, play, pool = self.attacker, ability.play, self._pool(fight, ability, effect)
        built_up = attacker.condition.built_up.get(f"{ability.id}/{target}", 0) if play.cumulative else 0
        return Hit(
            attacker.id,
            target,
            ability,
            effect,
            pool,
            lethal=self.lethal,
            descriptors=self.descriptors(fight, ability),
            plus=built_up - self.lost_to_distance(target),
            most=best_roll(pool.pips) * play.cumulative if built_up else 0,
            found=bool(attacker.effects) and has_found_weakness(fight, attacker, ability, target),
            halved=self.unaimed if attacker.id else "",
        )

    def _met(self, fight: HeroFight, target: HeroCombatant, hit: Hit, guards: Sequence[Ability]) -> Hit:
        """The hit, with all that its target brings against it."""
        given, effect = self.circumstances, hit.effect
        hit = replace(
            hit,
            vulnerability=defenses.vulnerability(fight, target, hit.descriptors, given),
            failed=defenses.of_no_use(guards, effect, hit.descriptors),
        )
        if effect.against:
            hit = _defended(fight, target, hit)
        return AIMED[effect.kind].aimed(fight, self.attacker, target, hit, given.trait)

    def lost_to_distance(self, target: str) -> int:
        """What an explosion's total has lost by the time that it reaches them."""
        if not (steps := self.ability.play.explosion):
            return 0
        return chart.explosion_loss(dict(self.circumstances.from_center).get(target, 0), steps)


def usual_metres_out(plan: AttackPlan, place: int) -> int:
    """With nothing to measure by, an explosion's first target is at its center, and the rest half way out."""
    return (plan.ability.pips or 0) // 2 if place else 0


def _defended(fight: HeroFight, target: HeroCombatant, hit: Hit) -> Hit:
    least = hit.ability.play.penetrating and defenses.least_stun(fight, target, hit)
    return replace(hit, defense=defenses.defense_against(fight, target, hit), least=least)


def plan_attack(
    fight: HeroFight,
    attacker: HeroCombatant,
    ability: Ability,
    circumstances: AttackOptions = USUAL,
    lethal: bool = False,
    *,
    unaimed: str = "",
) -> AttackPlan:
    fighter, who = active_sheet(fight, attacker), attacker.id
    maneuver = maneuvers.MANEUVERS.get(circumstances.maneuver)
    linked: list[Ability] = []
    left_out: list[Ability] = []
    if maneuver and maneuver.effect:
        ability = maneuver.made_of(ability)
    else:
        linked, left_out = _linked_powers(fighter, attacker, ability)
    way = ways.fastest_way(fight, attacker, ability, *linked) if maneuver and maneuver.metres_a_pip else None
    if fighter.reserves:
        attacker = _with_slots_on(fighter, attacker, (ability, *linked))
    steps = [AttackStep(Stage.BEFORE_ROLL, who, ability)] if ability.play.can_fail else []
    for each in linked:
        if each.play.can_fail:
            steps.append(AttackStep(Stage.ON_HIT, who, each))
    if not JOINING_ATTACKS.isdisjoint(fighter.features):
        for each in powers.running(fight, attacker):
            steps += KINDS[each.kind].attack_steps(each, who, ability)
    if (shots := ability.play.shots) > 1:
        shots = min(shots, powers.charges_left(attacker, ability) or shots)
    kind = AIMED[ability.kind]
    return AttackPlan(
        attacker, ability, kind, circumstances, lethal, shots, linked, left_out, steps, maneuver, way, unaimed
    )


def _with_slots_on(fighter: Fighter, user: HeroCombatant, used: Collection[Ability]) -> HeroCombatant:
    slots = [each for each in used if each.reserve]
    if all(each.id in user.condition.on for each in slots):
        return user
    on = switching.with_room_for(fighter, user.condition, slots)
    return replace(user, condition=replace(user.condition, on=on)) if on else user


def _linked_powers(
    fighter: Fighter, user: HeroCombatant, ability: Ability
) -> tuple[list[Ability], list[Ability]]:
    """The linked powers that go off with the ability, and the slots left out for want of points.

    Earlier ones on the sheet come first. One that is spent or lost is neither, and does not stop the attack.
    """
    linked = [each for each in arsenal.linked_attacks(fighter, ability) if powers.is_at_hand(user, each)]
    return switching.that_fit(fighter, user.condition, ability, linked) if linked else ([], [])
