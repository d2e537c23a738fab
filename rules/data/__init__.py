"""The built-in catalogue: the TOML files beside this one, a table for each entry."""

import tomllib
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from pathlib import Path

from rules.engine.refusal import Unreadable
from rules.engine.sheet.catalogue import Catalogue, Entry
from rules.engine.sheet.documents import convert

MAX_FILE_BYTES = 5_000_000


@cache
def built_in_catalogue() -> Catalogue:
    files = sorted(Path(__file__).parent.glob("*.toml"))
    return Catalogue(entry for file in files for entry in read_entries(file.read_bytes()))


def read_entries(data: bytes) -> Iterator[Entry]:
    """The entries in a catalogue file, or `Unreadable` with the cause."""
    if len(data) > MAX_FILE_BYTES:
        raise Unreadable(f"The file is too large. A catalogue is at most {MAX_FILE_BYTES // 1_000_000} MB.")
    try:
        tables = tomllib.loads(data.decode("utf-8-sig"), parse_float=Decimal)
    except UnicodeDecodeError:
        raise Unreadable("This is not a catalogue, or its text is not UTF-8. Save it as UTF-8.") from None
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
