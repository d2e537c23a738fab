"""An attack worked out before any die is thrown. Play, the odds, the panel and the tactics all read this."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.fight.order import actions_declared_for
from rules.engine.weghero.combat import arsenal, pools, powers, switching
from rules.engine.weghero.combat.aim import AttackOptions
from rules.engine.weghero.combat.condition import HeroCombatant, HeroFight, active_sheet, is_object, is_out
from rules.engine.weghero.dice import PIPS_PER_DIE, Pool
from rules.engine.weghero.effects.deflection import can_deflect
from rules.engine.weghero.effects.hit import AttackStep, Hit, Stage
from rules.engine.weghero.effects.kind import AIMED, KINDS, AimedKind
from rules.engine.weghero.fighter import BODY_DEFENSES, Ability, Effect, Fighter

BLOCKING = "blocking"
SHIELD_MARGIN = 3  # a miss by this or less hits whoever the target holds as cover
USUAL = AttackOptions()


class PlannedHit(Struct, frozen=True, gc=False):
    part: int  # which of the attack's effects it is, counting those of linked powers
    hit: Hit
    harmless: bool  # the target is beyond it: intangible, or safe from an NND
    steps: list[AttackStep]  # the target's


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
        return self.ability.play.area or self.circumstances.area or self.effect.sustained

    @property
    def spreads(self) -> bool:
        """Whether it can take several targets."""
        return self.area or self.kind.spreads

    @property
    def is_friendly(self) -> bool:
        return self.kind.is_friendly(self.effect)

    @property
    def rolls_to_hit(self) -> bool:
        return self.kind.rolls_to_hit(self.effect)

    @property
    def is_blow(self) -> bool:
        return arsenal.is_blow(self.ability, self.effect)

    @property
    def can_be_pushed(self) -> bool:
        return self.ability not in arsenal.UNPUSHABLE

    def why_no_haymaker(self, fight: HeroFight) -> tuple[str, str] | None:
        """The reason, and the field that it lies in."""
        if actions_declared_for(fight, self.attacker.id) > 1:
            return "A Haymaker must be the round's only action.", "actions"
        return None if self.is_blow else ("A Haymaker helps only damage against PD or ED.", "haymaker")

    def to_hit(self, fight: HeroFight) -> Pool:
        pool, given = pools.ocv_pool(fight, self.attacker, mental=self.effect.mental), self.circumstances
        if given is USUAL:
            return pool
        pool = pool.adjusted("range", -PIPS_PER_DIE * given.range)
        pool = pool.adjusted("cover", -PIPS_PER_DIE * max(given.cover, given.shielded))
        return pool.adjusted("GM", given.ocv)

    def is_blocked(self, fight: HeroFight, target: HeroCombatant) -> bool:
        return bool(target.effect(BLOCKING)) and self.can_be_blocked(fight, target)

    def can_be_blocked(self, fight: HeroFight, target: HeroCombatant) -> bool:
        if self.effect.mental or self.area or is_out(fight, target):
            return False
        return not self.effect.ranged or can_deflect(fight, target)

    def to_beat(self, fight: HeroFight, target: HeroCombatant) -> Pool | int:
        """The target's DCV, their OCV if they block, or the number to reach if there is nothing to dodge."""
        if self.area or is_object(fight, target):
            return self.circumstances.target_number
        if (block := target.effect(BLOCKING)) and self.is_blocked(fight, target):
            return pools.ocv_pool(fight, target, actions=block.level)
        return pools.dcv_pool(fight, target, mental=self.effect.mental)

    def hits_on(self, fight: HeroFight, target: HeroCombatant) -> list[PlannedHit]:
        """Each effect that one hit brings, if every Activation Roll is made."""
        at_object, guards = is_object(fight, target), powers.running(fight, target)
        planned = []
        effects = ((ability, effect) for ability in self.abilities for effect in ability.effects)
        for part, (ability, effect) in enumerate(effects):
            if effect.kind not in AIMED or (at_object and not AIMED[effect.kind].wounds):
                continue
            hit = self._hit(fight, target, ability, effect)
            harmless = self._is_harmless(fight, target, hit)
            steps = [
                step
                for each in ([] if harmless else guards)
                for step in KINDS[each.kind].defense_steps(each, hit)
            ]
            planned.append(PlannedHit(part, replace(hit, defense=None) if harmless else hit, harmless, steps))
        return planned

    def without(self, fight: HeroFight, hit: Hit, failed: Collection[AttackStep]) -> Hit | None:
        """The hit, less the powers whose Activation Rolls `failed`. None if its own was one."""
        for step in failed:
            if step.other:
                hit = replace(hit, failed=(*hit.failed, step.ability.id))
            elif step.ability is hit.ability:
                return None
            elif step.ability not in self.linked:
                hit = replace(
                    hit, pool=hit.pool.adjusted(f"{step.ability.name} fails", -(step.ability.pips or 0))
                )
        if not hit.failed:
            return hit
        target, piercing = fight.combatants[hit.target], hit.ability.play.piercing
        defense = pools.defense_pool(fight, target, hit.effect.against, piercing=piercing, failed=hit.failed)
        return replace(hit, defense=defense)

    def _hit(self, fight: HeroFight, target: HeroCombatant, ability: Ability, effect: Effect) -> Hit:
        given, main = self.circumstances, ability is self.ability
        pool = arsenal.effect_pool(
            fight, self.attacker, ability, effect, given.push * main, given.haymaker and main
        )
        defense = None
        if effect.against:
            defense = pools.defense_pool(fight, target, effect.against, piercing=ability.play.piercing)
        percent = 100
        for who, which in given.vulnerable:
            weaknesses = active_sheet(fight, target).vulnerabilities
            if who == target.id and 0 <= which < len(weaknesses):
                percent = max(percent, weaknesses[which].percent)
        hit = Hit(self.attacker.id, target.id, ability, effect, pool, defense, self.lethal, percent)
        return AIMED[effect.kind].aimed(fight, self.attacker, target, hit, given.trait)

    def _is_harmless(self, fight: HeroFight, target: HeroCombatant, hit: Hit) -> bool:
        play = hit.ability.play
        if play.nnd is not None and (
            target.id in self.circumstances.immune or _has_defense(fight, target, play.nnd)
        ):
            return True
        solid = hit.effect.against in BODY_DEFENSES or AIMED[hit.effect.kind].is_solid
        return solid and not play.affects_desolid and powers.is_intangible(fight, target)


def plan_attack(
    fight: HeroFight,
    attacker: HeroCombatant,
    ability: Ability,
    circumstances: AttackOptions = USUAL,
    lethal: bool = False,
) -> AttackPlan:
    fighter, who = active_sheet(fight, attacker), attacker.id
    linked, left_out = _linked_powers(fighter, attacker, ability)
    slots = [each for each in (ability, *linked) if each.reserve] if fighter.reserves else ()
    if any(each.id not in attacker.condition.on for each in slots) and (
        on := switching.with_room_for(fighter, attacker.condition, slots)
    ):
        attacker = replace(attacker, condition=replace(attacker.condition, on=on))
    steps = [
        AttackStep(Stage.BEFORE_ROLL if each is ability else Stage.ON_HIT, who, each)
        for each in (ability, *linked)
        if each.play.activation is not None
    ]
    for each in powers.running(fight, attacker):
        steps += KINDS[each.kind].attack_steps(each, who, ability)
    shots = min(ability.play.shots, powers.charges_left(attacker, ability) or ability.play.shots)
    return AttackPlan(
        attacker, ability, AIMED[ability.kind], circumstances, lethal, shots, linked, left_out, steps
    )


def _linked_powers(
    fighter: Fighter, user: HeroCombatant, ability: Ability
) -> tuple[list[Ability], list[Ability]]:
    """The linked powers that go off with the ability, and the slots left out for want of points.

    Earlier ones on the sheet come first. One that is spent or lost is neither, and does not stop the attack.
    """
    going: list[Ability] = []
    left_out: list[Ability] = []
    for each in arsenal.linked_attacks(fighter, ability):
        if powers.is_at_hand(user, each):
            slots = [slot for slot in (ability, *going, each) if slot.reserve]
            fits = not each.reserve or switching.can_have_on(fighter, user.condition, slots)
            (going if fits else left_out).append(each)
    return going, left_out


def _has_defense(fight: HeroFight, target: HeroCombatant, named: str) -> bool:
    """Whether a power that is on goes by that name. For any other wording, the GM ticks the box."""
    wanted = named.strip().casefold()
    return any(
        wanted in (ability.name.casefold(), ability.key.replace("-", " "))
        for ability in powers.running(fight, target)
    )
