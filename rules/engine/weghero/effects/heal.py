"""Heal: STUN back and perhaps a wound mended, once a fight for each patient."""

from collections.abc import Iterator, Sequence

from rules.engine.core.percentages import percent
from rules.engine.weghero.combat import chart, harm
from rules.engine.weghero.combat.condition import HeroCombatant, HeroDraft
from rules.engine.weghero.effects.hit import Hit
from rules.engine.weghero.effects.kind import AimedKind, OddsFigure, Prospect, mean_of, register
from rules.engine.weghero.fighter import Effect

HEALING = "Healing"


def treat(draft: HeroDraft, who: str, treatment: str) -> None:
    draft.set_condition(who, treated=(*draft[who].condition.treated, treatment))


@register
class Heal(AimedKind):
    key = "heal"
    label = "Heal: restores STUN"
    rule = "heal-powers"
    settings = ("ranged",)
    modifier_type = "adjustment"
    custom_label = "Heals"
    scale = "roll"
    unit = "Healing"
    mends = True

    def is_friendly(self, effect: Effect) -> bool:
        return True

    def why_not(self, target: HeroCombatant) -> str:
        if HEALING in target.condition.treated:
            return f"{target.name} has already been healed in this fight."
        return f"{target.name} is beyond healing." if target.condition.wound is chart.Wound.DEAD else ""

    def amount(self, roll: int, defense: int) -> int:
        return roll

    def land(self, draft: HeroDraft, hit: Hit, roll: int, defense: int) -> None:
        condition = draft[hit.target].condition
        mends = roll >= chart.GREAT_HEALING and condition.wound
        if self.why_not(draft[hit.target]) or not (mends or (roll and condition.lost)):
            draft.log("nothing-healed", hit.target, other=hit.attacker)
            return
        treat(draft, hit.target, HEALING)
        harm.regain_stun(draft, hit.target, roll)
        if mends:
            harm.mark_wound(draft, hit.target, "mended")

    def figures(
        self, amounts: Sequence[float], *, unit: str, to_hit: bool, wounded: bool
    ) -> Iterator[OddsFigure]:
        yield f"{mean_of(amounts):.1f}", "to heal with", "On average. STUN stops at its maximum."
        if wounded:
            yield percent(sum(amounts[chart.GREAT_HEALING :])), "to mend a wound", ""

    def worth(self, prospect: Prospect) -> float:
        return 0.0
