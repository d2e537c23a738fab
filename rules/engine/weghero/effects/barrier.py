"""Barrier: a wall that stands as an object while its power is kept up."""

from rules.engine.fight import roster
from rules.engine.fight.state import Side
from rules.engine.weghero.combat.bodies import an_object, bring_in, made_by
from rules.engine.weghero.combat.condition import HeroDraft
from rules.engine.weghero.dice import Pool
from rules.engine.weghero.effects.kind import UsedKind, register
from rules.engine.weghero.fighter import Ability, Effect


@register
class Barrier(UsedKind):
    key = "barrier"
    label = "Barrier: a wall to break"
    rule = "barrier-powers"
    settings = ("ranged",)
    modifier_type = "defense"
    custom_label = "Makes a barrier"
    custom_settings = {"ranged": True}
    can_be_pushed = False

    def is_kept_up(self, effect: Effect) -> bool:
        return True

    def use(self, draft: HeroDraft, who: str, ability: Ability, pool: Pool) -> None:
        """One wall at a time: a new one takes the place of the last."""
        if standing := made_by(draft.fight, who, ability):
            roster.Remove(targets=tuple(standing)).perform(draft)
        if ability.id not in (on := draft[who].condition.on):
            draft.set_condition(who, on=(*on, ability.id))
        bring_in(draft, who, ability, an_object(ability.name, pool.pips), Side.BYSTANDERS)
