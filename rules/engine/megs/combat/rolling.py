"""A dice action inside a fight: asking for its rolls, and logging its working."""

from rules.engine.fight.limits import within
from rules.engine.megs.action import MAX_APS, MAX_SHIFTS, ActionResult, ActionValues, resolve
from rules.engine.megs.combat.condition import MegsDraft
from rules.engine.megs.dice import ActionDice
from rules.engine.megs.methods import Method

ROLL, OPPOSING_ROLL = "roll", "opposing"


def roll_action(
    draft: MegsDraft,
    action: ActionValues,
    who: str,
    acting: str,
    opponent: str,
    opposing: str,
    *,
    secret: bool = False,
) -> ActionResult:
    """`acting` and `opposing` are each side's values in words. A `secret` working is the GM's alone."""
    rules = draft.fight.rules
    request = draft.ask(ROLL, "Roll", who, ActionDice(rules.method.dice, acting))
    if rules.method is Method.UNDERGROUND:
        label = "Opposing roll" if opponent == who else "Roll"  # anyone else's is shown with their name
        against = draft.ask(OPPOSING_ROLL, label, opponent, ActionDice(rules.method.dice, opposing))
        result = resolve(action, rules, *draft.contest(request, against))
    else:
        result = resolve(action, rules, draft.roll(request))
    for step in result.steps:
        draft.log("secret-working" if secret else "working", who, other=opponent, detail=step)
    return result


def check_aps(number: int, field: str) -> int:
    return within(number, 0, MAX_APS, field.upper(), field)


def check_shifts(number: int, field: str) -> int:
    return within(number, -MAX_SHIFTS, MAX_SHIFTS, "Column Shifts", field)
