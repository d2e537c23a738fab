"""Damage: STUN and shaken, and to the body wounds and knockback too."""

from rules.engine.fight.effects import Expiry, TimedEffect, TraitChange
from rules.engine.fight.order import expiry_after_rounds
from rules.engine.weghero.combat import chart, harm, pools
from rules.engine.weghero.combat.condition import HeroDraft, HeroFight, is_object
from rules.engine.weghero.combat.pools import reduction_percent
from rules.engine.weghero.dice import PIPS_PER_DIE, pip_change
from rules.engine.weghero.effects.hit import Hit
from rules.engine.weghero.effects.kind import AIM, AimedKind, Prospect, register

SHAKEN = "shaken"


def shaken(level: int, end: Expiry | None = None) -> TimedEffect:
    penalty = TraitChange(pools.ALL_STATS, -PIPS_PER_DIE * level)
    return TimedEffect(SHAKEN, "Shaken", pip_change(penalty.amount), end, (penalty,))


def stun_dealt(fight: HeroFight, hit: Hit, damage: int, defense: int) -> int:
    stun = chart.margin(damage, chart.defense_to_stun(defense, nnd=hit.ability.play.nnd is not None))
    reduction = reduction_percent(fight, fight.combatants[hit.target], hit.effect.against, hit.failed)
    return chart.scaled_stun(stun, hit.vulnerability, reduction)


@register
class Damage(AimedKind):
    key = "damage"
    label = "Damage: STUN, shaken and wounds"
    rule = "damage-powers"
    settings = ("against", *AIM)
    questions = custom_questions = ("against",)
    custom_label = "Does damage"
    custom_settings = {"against": "ed", "ranged": True}
    scale = "multiple"
    verb = "break it"
    stuns = wounds = True

    def amount(self, roll: int, defense: int) -> int:
        """Whether it breaks an object. What it does to anyone else has its own odds, in `odds.harm`."""
        return chart.breaks(roll, defense)

    def land(self, draft: HeroDraft, hit: Hit, roll: int, defense: int) -> None:
        if not is_object(draft.fight, draft[hit.target]):
            self._hurt(draft, hit, roll, defense)
        elif self.amount(roll, defense):
            harm.break_object(draft, hit.target, by=hit.attacker)
        else:
            draft.log("unbroken", hit.target, other=hit.attacker)

    def _hurt(self, draft: HeroDraft, hit: Hit, damage: int, defense: int) -> None:
        stun, level = stun_dealt(draft.fight, hit, damage, defense), chart.chart_level(damage, defense)
        if not stun and not level:
            draft.log("no-damage", hit.target, other=hit.attacker)
            return
        draft.log("hit", hit.target, other=hit.attacker)
        harm.lose_stun(draft, hit.target, stun, by=hit.attacker)
        if level:
            draft.begin_effect(hit.target, shaken(level, expiry_after_rounds(draft.fight, hit.attacker)))
        if self.wounds:
            if wound := chart.wound_dealt(damage, defense, draft.fight.rules):
                harm.mark_wound(draft, hit.target, "lethal" if hit.lethal else "pulled", wound)
            if level:
                draft.log("knockback", hit.target, amount=level * chart.KNOCKBACK_METRES)

    def worth(self, prospect: Prospect) -> float:
        return 0.0


@register
class MentalDamage(Damage):
    key = "mental-damage"
    label = "Mental damage: STUN and shaken"
    rule = "mental-damage-powers"
    custom_label = "Does mental damage"
    custom_settings = {"against": "mental-defense", "mental": True, "ranged": True}
    wounds = False
    might = 2  # it meets little defense
