"""A fight made from sheets alone, for a forecast with no encounter behind it."""

from collections.abc import Sequence
from random import Random
from typing import Any

from rules.engine.core.refusal import Refused
from rules.engine.fight.play import apply
from rules.engine.fight.rolls import Dice
from rules.engine.fight.roster import MAX_NAME, Join
from rules.engine.fight.state import AnyFight, Fight, Side
from rules.engine.fight.system import AnyCombatRules

SIDES = Side.HEROES, Side.FOES, Side.RIVALS


def line_up(system: AnyCombatRules, rules: Any, sides: Sequence[Sequence[Any]]) -> AnyFight:
    """Each sheet has a `name`. They join in the order given."""
    if not 2 <= len(sides) <= len(SIDES):
        raise Refused(f"A forecast takes 2 or {len(SIDES)} sides, not {len(sides)}.")
    fight: AnyFight = Fight(rules)
    for side, sheets in zip(SIDES, sides, strict=False):
        for sheet in sheets:
            join: Join[Any, Any] = Join(sheet=sheet, name=sheet.name[:MAX_NAME], side=side)
            fight = apply(system, fight, join, Dice(Random(0))).fight
    return fight
