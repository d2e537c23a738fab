"""An editor's fields, as data. Each saves itself to its address."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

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
