"""The builder's fields, as data. Each saves itself to its address."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from msgspec import Struct

from rules.engine.weghero.sheet.catalogue import MODIFIERS, Choice, Entry
from rules.engine.weghero.sheet.points import shown_points
from rules.engine.weghero.sheet.sheet import PriceStep

# A phone types a count on its numeric pad, which has no minus. So one that can go below 0 is "signed".
Kind = Literal["dice", "count", "signed", "text", "story", "select", "check"]
Choices = tuple[tuple[str, str], ...]


class Control(Struct, frozen=True, gc=False):
    kind: Kind
    at: str
    label: str
    value: str
    error: str = ""
    hint: str = ""
    choices: Choices = ()
    ticked: str = "1"  # what a checkbox sends
    groups: tuple[tuple[str, Choices], ...] = ()  # more choices, under headings


@dataclass(slots=True)
class Controls:
    """Makes controls, and puts a refused value and its reason back in the one that it came from."""

    refused_at: str = ""
    typed: str = ""
    reason: str = ""
    placed: bool = False

    def __call__(
        self,
        kind: Kind,
        at: str,
        label: str,
        value: object,
        hint: str = "",
        choices: Iterable[tuple[str, str]] = (),
        ticked: str = "1",
    ) -> Control:
        if at != self.refused_at:
            return Control(kind, at, label, str(value), "", hint, tuple(choices), ticked)
        self.placed = True
        shown = str(value) if kind in ("select", "check") else self.typed
        return Control(kind, at, label, shown, self.reason, hint, tuple(choices), ticked)


def signed(points: int | Decimal) -> str:
    return f"+{shown_points(points)}" if points > 0 else shown_points(points)


def level_word(entry: Entry) -> str:
    return {"dice": "a pip", "sheet": "a point of the sheet"}.get(entry.scale, "a level")


def choice_label(entry: Entry, choice: Choice) -> str:
    """Its name, and what it does to the price."""
    tags = [signed(choice.cost)] if choice.cost or (entry.section in MODIFIERS and choice.group) else []
    if choice.rate:
        tags.append(f"{signed(choice.rate)} {level_word(entry)}")
    if choice.times != 1:
        tags = [*(tags if choice.cost or choice.rate else ()), f"×{shown_points(choice.times)}"]
    return f"{choice.name} ({', '.join(tags)})" if tags and not choice.steps else choice.name


def explained(steps: Iterable[PriceStep]) -> str:
    """A sum, a line for each step."""
    return "\n".join(
        f"{step.label}: {step.working} = {step.result}" if step.working else f"{step.label}: {step.result}"
        for step in steps
    )
