"""A line of a sheet, and the editor that opens under it, as templates/characters/editing/ draws them."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec import Struct

from characters.editing.controls import Control
from rules.engine.core.appraising import PriceStep, Problem

MOST_CHIPS = 500  # on one page. With more, only the open row shows its own


class ClassTag(Struct, frozen=True, gc=False):
    """Marks what the tracker does not simply apply."""

    word: str
    explain: str


class Chip(Struct, frozen=True, gc=False):
    id: str
    label: str
    value: str
    explain: str
    custom: bool
    own: bool
    term: str


class Fold(Struct, frozen=True, gc=False):
    """Stands for the items inside a closed row, on a sheet that has too many to draw."""

    words: str
    ids: str  # with spaces between, so that the page can tell where one of them is


class RowEditor(Struct, frozen=True, kw_only=True):
    template: ClassVar[str] = "characters/editing/editor.jinja"  # a game's own extends this one

    id: str
    name: str
    about: str = ""
    rule: str = ""  # its anchor on the rules pages
    fields: tuple[Control, ...]
    extras: tuple[Control, ...] = ()
    extras_title: str = "Adders"
    extras_matter: bool = False  # they are the whole point, so even a long list starts open
    steps: tuple[PriceStep, ...] = ()
    result: str = ""  # a modifier's value
    listed: bool = True  # it can be reordered and duplicated
    removal: str = "Remove"
    duplication: str = "Duplicate"


class SheetRow(Struct, frozen=True, kw_only=True):
    modifier_word: ClassVar[str] = "modifier"

    id: str
    name: str
    term: str  # what explains it, as `data-term` takes it
    summary: str = ""
    does: str = ""
    tag: ClassTag | None = None
    stepper: Control | None = None
    cost: str = ""
    explain: str = ""
    working: str = ""
    chips: tuple[Chip, ...] | None = None  # none if it takes no modifiers
    fold: Fold | None = None
    holds_slots: bool = False
    custom: bool = False
    problems: tuple[Problem, ...] = ()
    editor: RowEditor | None = None

    @property
    def foot(self) -> str:
        """A template for what a game's own fields add."""
        return ""


def explained(steps: Iterable[PriceStep]) -> str:
    """A sum, a line for each step."""
    return "\n".join(
        f"{step.label}: {step.working} = {step.result}" if step.working else f"{step.label}: {step.result}"
        for step in steps
    )
