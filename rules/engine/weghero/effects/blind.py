"""Blind: a Flash lasts for some rounds, and Darkness for as long as it is kept up."""

from msgspec.structs import replace

from rules.engine.fight.effects import TimedEffect, TraitChange
from rules.engine.fight.order import expiry_after_rounds
from rules.engine.weghero.combat import chart, powers
from rules.engine.weghero.combat.condition import HeroDraft
from rules.engine.weghero.dice import PIPS_PER_DIE
from rules.engine.weghero.effects.hit import Hit
from rules.engine.weghero.effects.kind import AIM, AimedKind, Prospect, register
from rules.engine.weghero.fighter import Effect

_SIGHTLESS = TraitChange("ocv", -PIPS_PER_DIE), TraitChange("dcv", -PIPS_PER_DIE)
BLINDNESS = TimedEffect("blinded", "Blinded", "−1D OCV and DCV", changes=_SIGHTLESS, obvious=True)


@register
class Blind(AimedKind):
    key = "blind"
    label = "Blind: −1D OCV and DCV"
    rule = "blind-powers"
    settings = ("against", "sustained", *AIM)
    questions = custom_questions = ("against",)
    custom_label = "Blinds"
    custom_settings = {"against": "flash-defense", "ranged": True}
    scale = "margin"
    unit = "Rounds"
    verb = "blind"
    weakens = True
    leaves = (BLINDNESS.kind,)

    def is_kept_up(self, effect: Effect) -> bool:
        return effect.sustained

    def is_rolled(self, effect: Effect) -> bool:
        return not effect.sustained

    def amount(self, roll: int, defense: int) -> int:
        return chart.rounds_blind(roll, defense)

    def land(self, draft: HeroDraft, hit: Hit, roll: int, defense: int) -> None:
        if hit.effect.sustained:
            draft.begin_effect(hit.target, replace(BLINDNESS, source=hit.attacker, power=hit.ability.id))
        elif rounds := self.amount(roll, defense):
            end = expiry_after_rounds(draft.fight, hit.attacker, rounds)
            draft.begin_effect(hit.target, replace(BLINDNESS, end=end))
        else:
            draft.log("resisted", hit.target, other=hit.attacker)

    def has_lapsed(self, draft: HeroDraft, who: str, effect: TimedEffect) -> bool:
        return bool(effect.source) and not powers.keeps_up(draft.fight, draft[effect.source], effect.power)

    def worth(self, prospect: Prospect) -> float:
        return prospect.chance * prospect.setback
