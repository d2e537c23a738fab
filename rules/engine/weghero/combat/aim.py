"""An attack worked out before any die is thrown: its pools, and what would land on whom."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.fight.limits import MAX_NUMBER, within
from rules.engine.fight.roster import MAX_NAME
from rules.engine.weghero.combat import arsenal, chart, pools, powers
from rules.engine.weghero.combat.condition import HeroCombatant, HeroFight, active_sheet, is_object, is_out
from rules.engine.weghero.combat.costs import check_push
from rules.engine.weghero.combat.hits import GRABBED, Hit
from rules.engine.weghero.dice import MAX_PIPS, PIPS_PER_DIE, Pool
from rules.engine.weghero.fighter import BODY_DEFENSES, Ability, Effect, EffectKind

BLOCKING = "blocking"
SHIELD_MARGIN = 3  # a miss by this or less hits whoever the target holds as cover


class AttackOptions(Struct, frozen=True, omit_defaults=True):
    """The turn panel's quick modifiers and tick boxes."""

    push: int = 0
    haymaker: bool = False
    range: int = 0  # 1 for long, 2 for extreme
    cover: int = 0  # 1 for half, 2 for heavy
    shielded: bool = False  # the target uses someone they have grabbed as cover
    trait: str = ""  # what an adjustment changes, if the sheet leaves that open
    # The rest are the GM's to set.
    ocv: int = 0  # any other pips to hit
    area: bool = False
    target_number: int = chart.STATIONARY_TARGET
    vulnerable: tuple[tuple[str, int], ...] = ()  # a target, and which of their Vulnerabilities applies
    immune: tuple[str, ...] = ()  # the targets who have an NND's defense

    @property
    def needs_gm(self) -> bool:
        ruled = self.ocv, self.area, self.vulnerable, self.immune
        return any(ruled) or self.target_number != chart.STATIONARY_TARGET

    def check(self) -> None:
        check_push(self.push)
        within(self.range, 0, 2, "The dice lost to range", "range")
        within(self.cover, 0, 2, "The dice lost to cover", "cover")
        within(self.ocv, -MAX_PIPS, MAX_PIPS, "The pips to hit", "ocv")
        within(self.target_number, 0, MAX_NUMBER, "The target number", "target_number")
        within(len(self.trait), 0, MAX_NAME, "The length of a trait's name", "trait")


class Aim(Struct, frozen=True):
    attacker: HeroCombatant
    ability: Ability
    circumstances: AttackOptions = AttackOptions()
    lethal: bool = False

    @property
    def effect(self) -> Effect:
        return self.ability.effects[0]

    @property
    def area(self) -> bool:
        return self.ability.play.area or self.circumstances.area or self.effect.sustained

    @property
    def spreads(self) -> bool:
        """Whether it can take several targets."""
        return self.area or self.effect.kind is EffectKind.PRESENCE

    @property
    def rolls_to_hit(self) -> bool:
        return self.effect.kind is not EffectKind.PRESENCE and not arsenal.is_friendly(self.effect)

    def to_hit(self, fight: HeroFight) -> Pool:
        pool = pools.ocv_pool(fight, self.attacker, mental=self.effect.mental)
        given = self.circumstances
        pool = pool.adjusted("range", -PIPS_PER_DIE * given.range)
        return pool.adjusted("cover", -PIPS_PER_DIE * max(given.cover, given.shielded)).adjusted(
            "GM", given.ocv
        )

    def is_blocked(self, fight: HeroFight, target: HeroCombatant) -> bool:
        return bool(target.effect(BLOCKING)) and self.can_be_blocked(fight, target)

    def can_be_blocked(self, fight: HeroFight, target: HeroCombatant) -> bool:
        if self.effect.mental or self.area or is_out(fight, target):
            return False
        return not self.effect.ranged or powers.has_running(fight, target, EffectKind.DEFLECTION)

    def to_beat(self, fight: HeroFight, target: HeroCombatant) -> Pool | int:
        """The target's DCV, their OCV if they block, or the number to reach if there is nothing to dodge."""
        if self.area or is_object(fight, target):
            return self.circumstances.target_number
        if (block := target.effect(BLOCKING)) and self.is_blocked(fight, target):
            return pools.ocv_pool(fight, target, actions=block.level)
        return pools.dcv_pool(fight, target, mental=self.effect.mental)

    def hits(self, fight: HeroFight, target: HeroCombatant, linked: Collection[Ability] = ()) -> list[Hit]:
        """Each effect that one hit brings: the power's own, then those of `linked` powers."""
        return [
            self._hit(fight, target, ability, effect)
            for ability in (self.ability, *linked)
            for effect in ability.effects
        ]

    def _hit(self, fight: HeroFight, target: HeroCombatant, ability: Ability, effect: Effect) -> Hit:
        given = self.circumstances
        main = ability is self.ability
        pool = arsenal.effect_pool(
            fight, self.attacker, ability, effect, given.push * main, given.haymaker and main
        )
        defense = None
        if effect.kind is EffectKind.PRESENCE:
            pool = pools.to_act(fight, self.attacker, pool)
            tries = target.condition.daunted + self.attacker.condition.tried_unseen.get(target.id, 0)
            pool = pool.adjusted("earlier tries", -PIPS_PER_DIE * tries)
            defense = pools.poise(fight, target)
        elif effect.against:
            defense = pools.defense_pool(fight, target, effect.against, piercing=ability.play.piercing)
        if effect.kind is EffectKind.ADJUST and leaves_trait_open(effect):
            effect = (
                replace(effect, lowers=given.trait)
                if effect.against
                else replace(effect, raises=(given.trait,))
            )
        percent = 100
        for who, which in given.vulnerable:
            weaknesses = active_sheet(fight, target).vulnerabilities
            if who == target.id and 0 <= which < len(weaknesses):
                percent = max(percent, weaknesses[which].percent)
        return Hit(self.attacker.id, target.id, ability, effect, pool, defense, self.lethal, percent)

    def is_harmless(self, fight: HeroFight, hit: Hit) -> bool:
        """Whether the target is beyond this effect: intangible, or safe from an NND."""
        target, play = fight.combatants[hit.target], hit.ability.play
        if play.nnd is not None and (
            target.id in self.circumstances.immune or has_defense(fight, target, play.nnd)
        ):
            return True
        solid = hit.effect.against in BODY_DEFENSES or hit.effect.kind is EffectKind.HOLD
        return solid and not play.affects_desolid and powers.has_running(fight, target, EffectKind.INTANGIBLE)


def leaves_trait_open(effect: Effect) -> bool:
    return effect.kind is EffectKind.ADJUST and not (effect.lowers if effect.against else effect.raises)


def has_defense(fight: HeroFight, target: HeroCombatant, named: str) -> bool:
    """Whether a power that is on goes by that name. For any other wording, the GM ticks the box."""
    wanted = named.strip().casefold()
    return any(
        wanted in (ability.name.casefold(), ability.key.replace("-", " "))
        for ability in powers.running(fight, target)
    )


def held_as_cover(fight: HeroFight, holder: str, attacker: str) -> HeroCombatant | None:
    for each in fight.present:
        held = any(effect.kind == GRABBED and effect.source == holder for effect in each.effects)
        if held and each.id != attacker and not each.hidden:
            return each
    return None
