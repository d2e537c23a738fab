"""Intangible: its user makes no attack, and blows and holds pass through them."""

from rules.engine.weghero.effects.kind import StandingKind, register


@register
class Intangible(StandingKind):
    key = "intangible"
    label = "Intangible: blows pass through"
    rule = "movement-powers"
    custom_label = "Makes you intangible"
    starts_on = False
    bars_attacks = True
    shown_as = "Intangible"
