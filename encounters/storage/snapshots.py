"""Reading and writing a fight's snapshot. Its sheets are most of its text, and seldom change.

So the sheets that were read lately are kept beside their text, to be neither decoded nor encoded again.
"""

from functools import cache, cached_property
from typing import Any, get_args
from weakref import WeakValueDictionary

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from encounters import stored
from rules.engine.core.caches import MB, sized_cache
from rules.engine.fight.state import AnyFight, Fight
from rules.engine.fight.system import AnyCombatRules

SHEETS_KEPT = 16 * MB  # a dozen of the heaviest fit
PAGE = 4096


def load(system: AnyCombatRules, text: str, format: int) -> AnyFight:
    sheet_type, with_raw_sheets = _types(system.fight_type)
    fight: AnyFight = stored.load(text, with_raw_sheets, format)

    def read(raw: Raw) -> Any:
        return _kept(bytes(raw), sheet_type, format).sheet

    return replace(fight, sheets={key: read(raw) for key, raw in fight.sheets.items()})


def dump(fight: AnyFight) -> str:
    """It ends in spaces, up to a round size. Of a row that keeps its size, SQLite writes only the pages that
    differ, and so not the sheets.
    """
    sheets = {
        key: kept.text if (kept := _by_identity.get(id(sheet))) else sheet
        for key, sheet in fight.sheets.items()
    }
    text = msgspec.json.encode(replace(fight, sheets=sheets))
    return (text + b" " * (-len(text) % PAGE)).decode()


def in_sorted_order(sheet: object) -> object:
    """What encodes as the sheet does with `order="sorted"`."""
    return kept.sorted_text if (kept := _by_identity.get(id(sheet))) else sheet


@cache
def _types(fight_type: Any) -> tuple[Any, Any]:
    sheet, condition, rules = get_args(fight_type)
    return sheet, Fight[Raw, condition, rules]  # type: ignore[valid-type]


class _KeptSheet:
    def __init__(self, text: bytes, sheet_type: Any, format: int) -> None:
        self.sheet = stored.load(Raw(text), sheet_type, format)
        _by_identity[id(self.sheet)] = self

    @cached_property
    def text(self) -> Raw:
        """In today's format, whichever it was read from."""
        return Raw(msgspec.json.encode(self.sheet))

    @cached_property
    def sorted_text(self) -> Raw:
        return Raw(msgspec.json.encode(self.sheet, order="sorted"))


@sized_cache(512, SHEETS_KEPT, lambda text, *_: len(text))
def _kept(text: bytes, sheet_type: Any, format: int) -> _KeptSheet:
    return _KeptSheet(text, sheet_type, format)


# An entry goes with the object that holds its sheet, so no other sheet can have that id meanwhile.
_by_identity = WeakValueDictionary[int, _KeptSheet]()
