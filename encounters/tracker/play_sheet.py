"""A character's sheet as a player uses it at the table, in any system."""

from msgspec import Struct

from rules.engine.fight.command import Command


class SheetLine(Struct, frozen=True):
    key: str
    name: str
    code: str = ""
    note: str = ""
    roll: Command | None = None  # what a tap does. It takes no action
    term: str = ""  # what explains it, as `data-term` takes it


class SheetSection(Struct, frozen=True):
    title: str  # with none, its first line heads it
    lines: tuple[SheetLine, ...]
