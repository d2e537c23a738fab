"""WEG HERO's catalogue in the database."""

from collections.abc import Iterable, Set
from pathlib import Path

import rules.data
from rules.catalogue.offers import CatalogueCache
from rules.catalogue.store import CatalogueStore
from rules.engine.core.appraising import Problem
from rules.engine.core.entry_faults import EntryFault
from rules.engine.weghero.sheet.appraisal import UNKNOWN_CHOICE, UNKNOWN_ENTRY
from rules.engine.weghero.sheet.catalogue import Catalogue, Entry
from rules.engine.weghero.sheet.entry_checks import faults_of
from rules.engine.weghero.sheet.herofile import is_home_made
from rules.engine.weghero.sheet.sheet import Sheet
from rules.models import StoredEntry
from rules.systems.weghero.store import merge


class WegHeroCache(CatalogueCache[Entry, Catalogue]):
    def seen_from(self, campaign_id: int | None) -> Catalogue:
        """Other campaigns' home-made entries are withheld. A built-in one is no secret."""
        built_in = rules.data.built_in_catalogue()
        elsewhere = (key for key, listing in self.listings.items() if not listing.is_for(campaign_id))
        withheld = frozenset(key for key in elsewhere if key not in built_in)
        return Catalogue(super().seen_from(campaign_id), withheld=withheld)


class WegHeroStore(CatalogueStore[Entry, Catalogue]):
    model = StoredEntry
    entry_type = Entry
    catalogue_type = Catalogue
    cache_type = WegHeroCache

    def built_in(self) -> Catalogue:
        return rules.data.built_in_catalogue()

    def built_in_files(self) -> list[Path]:
        return [*rules.data.catalogue_files("."), *rules.data.catalogue_files("recipes")]

    def faults_of(self, entry: Entry, catalogue: Catalogue) -> Iterable[EntryFault]:
        return faults_of(entry, catalogue)

    def play_of(self, sheet: Sheet) -> object:
        abilities = [(one.effects, one.pips, one.duration, one.play) for one in sheet.fighter.abilities]
        return [
            abilities,
            sheet.fighter.vulnerabilities,
            {key: pool.pips for key, pool in sheet.pools.items()},
        ]

    def is_loss(self, problem: Problem) -> bool:
        return problem.code in (UNKNOWN_CHOICE, UNKNOWN_ENTRY)

    def has_more(self, entry: Entry, other: Entry) -> bool:
        return bool(entry.choices_beyond(other))

    def is_home_made(self, entry: Entry, known: Catalogue) -> bool:
        return is_home_made(entry, known)

    def differences(self, one: Entry, other: Entry) -> set[str]:
        return merge.differences(one, other)

    def merged(self, current: Entry, edited: Set[str], built_in: Entry) -> Entry:
        return merge.merged(current, edited, built_in)


STORE = WegHeroStore()
current_catalogue = STORE.current_catalogue
