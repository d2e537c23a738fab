"""The built-in catalogue: the TOML files beside this one, a table for each entry."""

import tomllib
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from pathlib import Path

from rules.engine.core.documents import convert
from rules.engine.core.refusal import Unreadable
from rules.engine.weghero.sheet.catalogue import Catalogue, Entry


@cache
def built_in_catalogue() -> Catalogue:
    files = sorted(Path(__file__).parent.glob("*.toml"))
    return Catalogue(entry for file in files for entry in read_entries(file.read_text("utf-8")))


def read_entries(text: str) -> Iterator[Entry]:
    """The entries in a catalogue file, or `Unreadable` with the cause."""
    try:
        tables = tomllib.loads(text, parse_float=Decimal)
    except (ValueError, RecursionError) as problem:
        raise Unreadable(f"This is not a catalogue in TOML. {problem}.") from None
    if not tables:
        raise Unreadable("The file has no entries.")
    for key, table in tables.items():
        if not isinstance(table, dict):
            raise Unreadable(
                f'"{key[:80]}" is outside any entry. Start each entry with its key, as in [flight].'
            )
        yield convert({**table, "key": key}, Entry, key[:80])
