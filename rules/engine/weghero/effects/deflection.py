"""Deflection: its user can Block a ranged attack."""

from rules.engine.weghero.combat import powers
from rules.engine.weghero.combat.condition import HeroCombatant, HeroFight
from rules.engine.weghero.effects.kind import StandingKind, register


@register
class Deflection(StandingKind):
    key = "deflection"
    label = "Deflection: blocks ranged attacks"
    rule = "movement-powers"
    custom_label = "Deflects attacks"


def can_deflect(fight: HeroFight, combatant: HeroCombatant) -> bool:
    return any(each.kind == Deflection.key and each.pips != 0 for each in powers.running(fight, combatant))
