"""An entry to and from its row in the database."""

import msgspec

from rules.engine.weghero.sheet.catalogue import Entry, Section
from rules.models import FORMAT, StoredEntry


def entry_in(row: StoredEntry) -> Entry:
    return msgspec.convert(row.document, Entry)


def put_entry(row: StoredEntry, entry: Entry) -> None:
    """The caller saves the row."""
    row.format, row.document = FORMAT, msgspec.json.decode(msgspec.json.encode(entry))
    row.key, row.name, row.section = entry.key, entry.name, Section(entry.section).value
