"""The fields that real dice are typed into."""

from collections import Counter
from collections.abc import Iterable

from django import forms
from django.http import QueryDict
from msgspec import Struct
from msgspec.structs import replace

from encounters.tracker.context import InvalidInput, TrackerContext
from rules.engine.fight.command import Command
from rules.engine.fight.play import rehearse
from rules.engine.fight.rolls import MAX_TYPED, Roll, record
from rules.engine.fight.telling import SeenRoll

PREFIX = "roll-"
_TOTAL = forms.IntegerField(required=False, min_value=0, max_value=MAX_TYPED)


class RollField(Struct, frozen=True):
    name: str
    roller: str
    label: str
    roll: Roll
    theirs: bool  # not the actor's own
    typable: bool
    value: str
    error: str


def typed_totals(data: QueryDict) -> dict[str, int]:
    totals = {}
    for name, text in data.items():
        if name.startswith(PREFIX) and (text := str(text).strip()):
            try:
                totals[name.removeprefix(PREFIX)] = _TOTAL.clean(text)
            except forms.ValidationError:
                raise InvalidInput(f"Type the dice’s total, from 0 to {MAX_TYPED}.", name) from None
    return totals


def rolls_for(context: TrackerContext, command: Command, who: str = "") -> list[Roll]:
    """What a command would roll. Raises Refused, as the command itself would."""
    context.seat.check(context.fight, command)
    requests = rehearse(context.game.engine, context.fight, command, who)
    return [replace(record(each), needs=each.needs) for each in requests]


def roll_fields(context: TrackerContext, seen: Iterable[SeenRoll], actor: str = "") -> list[RollField]:
    hands, problem = context.seat.hands(context.fight), context.problem
    fields = []
    asked: Counter[tuple[str, str]] = Counter()
    for each in seen:
        name = PREFIX + each.roll.name
        asked[each.roll.who, each.roll.label] += 1
        nth = asked[each.roll.who, each.roll.label]
        fields.append(
            RollField(
                name,
                each.roller,
                f"{each.roll.label} {nth}" if nth > 1 else each.roll.label,
                each.roll,
                theirs=each.roll.who != actor,
                typable=hands is None or each.roll.who in hands,
                # What was typed ahead for a later roll waits in the pause.
                value=context.data.get(name, "") if context.pause else "",
                error=str(problem) if problem and problem.field == name else "",
            )
        )
    return fields
