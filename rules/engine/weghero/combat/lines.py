"""Settling the number of actions and the split of levels in one step."""

from functools import cache

from rules.engine.fight import order
from rules.engine.fight.command import GroupChoice
from rules.engine.fight.turns import Declare
from rules.engine.weghero.combat.condition import HeroDraft
from rules.engine.weghero.combat.guarding import SetLevels
from rules.engine.weghero.fighter import Split

MAX_PARTS = 6  # more levels than this move in this many parts


class TakeLine(GroupChoice, frozen=True, kw_only=True):
    """Only what differs from now is changed, so one part may already be fixed."""

    actions: int
    split: Split

    def perform(self, draft: HeroDraft) -> None:
        if self.split != draft.present(self.who).condition.split:
            SetLevels(who=self.who, split=self.split, overrule=self.overrule, together=self.together).perform(
                draft
            )
        if self.actions != order.declared(draft.fight, self.who):
            Declare(
                who=self.who, actions=self.actions, overrule=self.overrule, together=self.together
            ).perform(draft)


@cache
def splits_of(levels: int) -> tuple[Split, ...]:
    """Every way to assign a usual number of levels, and a spread of them for more. The safest come first."""
    parts = min(levels, MAX_PARTS)
    marks = [levels * part // parts for part in range(parts + 1)] if parts else [0]
    return tuple(Split(ocv, levels - both, both - ocv) for ocv in marks for both in marks if ocv <= both)
