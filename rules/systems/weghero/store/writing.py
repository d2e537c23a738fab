"""The one way to change the stored catalogue."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import DEFAULT_DB_ALIAS, transaction

from rules.data import built_in_catalogue
from rules.models import CatalogueState, StoredEntry, new_version
from rules.systems.weghero.store.merge import edited_parts
from rules.systems.weghero.store.reading import OfferedEntry
from rules.systems.weghero.store.rows import entry_in, put_entry


@contextmanager
def changing(using: str = DEFAULT_DB_ALIAS) -> Iterator[CatalogueState]:
    """A transaction that holds off other writers, and ends with a new version for every process to see."""
    with transaction.atomic(using):
        state, _ = CatalogueState.objects.using(using).select_for_update().get_or_create(pk=1)
        yield state
        state.version = new_version()
        state.save()


def save_listings(listings: Iterable[OfferedEntry]) -> list[StoredEntry]:
    """Add or change entries, all or none, noting which parts of a built-in one are now the admin's."""
    with changing():
        return [_save(listing) for listing in listings]


def _save(listing: OfferedEntry) -> StoredEntry:
    entry = listing.entry
    row = StoredEntry.objects.filter(key=entry.key).first() or StoredEntry()
    if row.built_in:
        before = entry_in(row)
        built_in = built_in_catalogue().get(entry.key) or before
        row.edited = sorted(edited_parts(set(row.edited), before, entry, built_in))
    put_entry(row, entry)
    row.campaigns = sorted(listing.campaigns)
    row.save()
    return row
