"""A game's stored catalogue: read through a cache that lasts until its version changes, and written."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Generic

import msgspec
from django.db import DEFAULT_DB_ALIAS, transaction
from django.db.models import F, QuerySet
from msgspec.structs import replace

from rules.catalogue.offers import CatalogueCache, CatalogueT, EntryT, OfferedEntry
from rules.catalogue.users import CatalogueUsers
from rules.engine.core.appraising import Problem
from rules.engine.core.entry_faults import EntryFault
from rules.models import FORMAT, CatalogueState, EntryRow, new_version
from weghero_site.common.prepared import prepared


def current_version() -> str:
    return str(_versions()[0][0])


@prepared
def _versions() -> QuerySet[Any, Any]:
    return CatalogueState.objects.values_list("version")


@contextmanager
def changing(using: str = DEFAULT_DB_ALIAS) -> Iterator[CatalogueState]:
    """A transaction that holds off other writers, and ends with a new version for every process to see."""
    with transaction.atomic(using):
        state, _ = CatalogueState.objects.using(using).select_for_update().get_or_create(pk=1)
        yield state
        state.version = new_version()
        state.save()


class CatalogueStore(ABC, Generic[EntryT, CatalogueT]):
    """The one writer of a game's rows. The game gives the attributes and the abstract methods."""

    model: type[EntryRow]
    entry_type: type[EntryT]
    catalogue_type: Callable[[Iterable[EntryT]], CatalogueT]
    cache_type: type[CatalogueCache[EntryT, CatalogueT]] = CatalogueCache
    users: CatalogueUsers  # set by the app above, where campaigns and heroes live

    def __init__(self) -> None:
        self._cached = "", self.cache_type((), self.catalogue_type)

    @abstractmethod
    def built_in(self) -> CatalogueT: ...

    @abstractmethod
    def built_in_files(self) -> Sequence[Path]: ...

    @abstractmethod
    def faults_of(self, entry: EntryT, catalogue: CatalogueT) -> Iterable[EntryFault]:
        """What is wrong with an entry that has the right shape."""

    @abstractmethod
    def play_of(self, sheet: Any) -> object:
        """All that the catalogue decides of how a priced hero plays, to compare before and after."""

    def is_loss(self, problem: Problem) -> bool:
        """Whether it says that something a hero chose is gone, so that their file could not be read."""
        return False

    def has_more(self, entry: EntryT, other: EntryT) -> bool:
        """Whether it has a part that a hero can choose, and that `other` lacks."""
        return False

    def is_home_made(self, entry: EntryT, known: CatalogueT) -> bool:
        """Whether `known` lacks it, so that a file has to carry it."""
        return known.get(entry.key) is None

    def differences(self, one: EntryT, other: EntryT) -> set[str]:
        """The parts in which they differ, as a row's `edited` names them."""
        return {name for name in one.__struct_fields__ if getattr(one, name) != getattr(other, name)}

    def merged(self, current: EntryT, edited: Set[str], built_in: EntryT) -> EntryT:
        """The new built-in entry with the admin's parts kept. `ValueError` if they make no sense together."""
        entry = replace(built_in, **{name: getattr(current, name) for name in edited})
        return self.entry_from(msgspec.to_builtins(entry))

    # Reading

    def entry_from(self, document: object) -> EntryT:
        entry: EntryT = msgspec.convert(document, self.entry_type)
        return entry

    def entry_in(self, row: EntryRow) -> EntryT:
        return self.entry_from(row.document)

    def listing_in(self, row: EntryRow) -> OfferedEntry[EntryT]:
        return OfferedEntry(self.entry_in(row), frozenset(row.campaigns))

    def current_cache(self) -> CatalogueCache[EntryT, CatalogueT]:
        # The version is read first: if a write lands in between, the next call only loads again.
        version = current_version()
        held, cache = self._cached
        if held != version:
            rows = self.model._default_manager.order_by(F("position").asc(nulls_last=True), "pk")
            cache = self.cache_type(map(self.listing_in, rows), self.catalogue_type)
            self._cached = version, cache
        return cache

    def current_catalogue(self, campaign_id: int | None) -> CatalogueT:
        """One query. The same object comes back until the catalogue changes, so it can be a cache's key."""
        return self.current_cache().catalogue(campaign_id)

    # Writing

    @staticmethod
    def put_entry(row: EntryRow, entry: EntryT) -> None:
        """The caller saves the row."""
        row.format, row.document = FORMAT, msgspec.json.decode(msgspec.json.encode(entry))
        row.key, row.name, row.section = entry.key, entry.name, str(entry.section)

    def save_listings(self, listings: Iterable[OfferedEntry[EntryT]]) -> list[EntryRow]:
        """Add or change entries, all or none, noting which parts of a built-in one are now the admin's."""
        with changing():
            return [self._save(listing) for listing in listings]

    def _save(self, listing: OfferedEntry[EntryT]) -> EntryRow:
        """A part stays the admin's, even if an upgrade comes to agree with it, until they set it back."""
        entry = listing.entry
        row = self.model._default_manager.filter(key=entry.key).first() or self.model()
        if row.built_in:
            before = self.entry_in(row)
            untouched = set(row.edited) - self.differences(before, entry)
            row.edited = sorted(untouched | self.differences(self.built_in().get(entry.key) or before, entry))
        self.put_entry(row, entry)
        row.campaigns = sorted(listing.campaigns)
        row.save()
        return row

    def seed(self, built_in: CatalogueT, using: str = DEFAULT_DB_ALIAS) -> None:
        """Brings the rows up to date with the built-in catalogue. Call it inside `changing`."""
        table = self.model._default_manager.using(using)
        rows = {row.key: row for row in table.all()}
        written = []
        for position, entry in enumerate(built_in):
            row = rows.pop(entry.key, None)
            if row is None:
                row = self.model(position=position)
            elif row.built_in:
                row.position = position
                entry = self._upgraded(row, entry)
            else:  # the admin took this key first
                continue
            self.put_entry(row, entry)
            written.append(row)
        for row in rows.values():
            if row.built_in and "retired" not in row.edited:  # no longer shipped, but a hero may have it
                self.put_entry(row, replace(self.entry_in(row), retired=True))
                written.append(row)
        table.bulk_create(
            written,
            update_conflicts=True,
            unique_fields=[self.model._meta.pk.name],
            update_fields=["format", "document", "position", "name", "section"],
        )

    def _upgraded(self, row: EntryRow, built_in: EntryT) -> EntryT:
        if not row.edited:
            return built_in
        current = self.entry_in(row)
        try:
            return self.merged(current, set(row.edited), built_in)
        except ValueError:
            return current


AnyStore = CatalogueStore[Any, Any]
# `RulesPlugin.install` fills it.
STORES: list[AnyStore] = []
