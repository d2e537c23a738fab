"""The stored catalogue as the engine wants it, cached in the process until its version changes."""

from collections.abc import Iterable
from typing import Self

from django.db.models import F
from msgspec import Struct
from msgspec.structs import replace

from rules.engine.weghero.sheet.catalogue import Catalogue, Entry
from rules.models import CatalogueState, StoredEntry
from rules.systems.weghero.store.rows import entry_in


class OfferedEntry(Struct, frozen=True):
    """An entry, and the campaigns it is offered to. With none, it is offered to everyone."""

    entry: Entry
    campaigns: frozenset[int] = frozenset()

    @classmethod
    def of(cls, row: StoredEntry) -> Self:
        return cls(entry_in(row), frozenset(row.campaigns))

    def seen_from(self, campaign_id: int | None) -> Entry:
        """Elsewhere it counts as retired, so that a hero who has it keeps its price."""
        if self.campaigns and campaign_id not in self.campaigns:
            return replace(self.entry, retired=True)
        return self.entry


class CatalogueCache:
    """Every listing, and the catalogue that each campaign makes of them."""

    def __init__(self, listings: Iterable[OfferedEntry]) -> None:
        self.listings = {listing.entry.key: listing for listing in listings}
        self._named = {campaign for listing in self.listings.values() for campaign in listing.campaigns}
        self._catalogues: dict[int | None, Catalogue] = {}

    def catalogue(self, campaign_id: int | None) -> Catalogue:
        if campaign_id not in self._named:
            campaign_id = None
        if campaign_id not in self._catalogues:
            entries = (listing.seen_from(campaign_id) for listing in self.listings.values())
            self._catalogues[campaign_id] = Catalogue(entries)
        return self._catalogues[campaign_id]

    def whole(self) -> Catalogue:
        """The catalogue with every entry, whichever campaigns it is offered to."""
        return Catalogue(listing.entry for listing in self.listings.values())

    def after(self, changes: Iterable[OfferedEntry]) -> "CatalogueCache":
        return CatalogueCache([*self.listings.values(), *changes])


_cached: tuple[str, CatalogueCache] = ("", CatalogueCache(()))


def current_cache() -> CatalogueCache:
    global _cached
    # The version is read first: if a write lands in between, the next call only loads again.
    version = CatalogueState.objects.values_list("version", flat=True).get()
    held, cache = _cached
    if held != version:
        rows = StoredEntry.objects.order_by(F("position").asc(nulls_last=True), "pk")
        cache = CatalogueCache(map(OfferedEntry.of, rows))
        _cached = version, cache
    return cache


def current_catalogue(campaign_id: int | None) -> Catalogue:
    """One query. The same object comes back until the catalogue changes, so it can be a cache's key."""
    return current_cache().catalogue(campaign_id)
