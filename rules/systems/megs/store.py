"""The MEGS catalogue in the database."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from rules.catalogue.offers import CatalogueCache
from rules.catalogue.store import CatalogueStore
from rules.data.megs import built_in_catalogue, catalogue_files
from rules.engine.core.appraising import Problem
from rules.engine.core.entry_faults import EntryFault
from rules.engine.megs.sheet.appraise import Sheet
from rules.engine.megs.sheet.catalogue import Catalogue
from rules.engine.megs.sheet.entry import ABILITIES, FEATURES, MODIFIERS, Entry, Section
from rules.engine.megs.sheet.legality import UNKNOWN_ENTRY
from rules.systems.megs.models import MegsEntry


class MegsCache(CatalogueCache[Entry, Catalogue]):
    def seen_from(self, campaign_id: int | None) -> Catalogue:
        """Other campaigns' home-made entries are withheld, and so are the subskills of their skills.

        A built-in entry is no secret, so it only counts as retired.
        """
        built_in = built_in_catalogue()
        private = {
            key: listing.campaigns
            for key, listing in self.listings.items()
            if key not in built_in and not listing.is_for(campaign_id)
        }
        entries = list(super().seen_from(campaign_id))
        withheld = {each.key: private[each.of] for each in entries if each.of in private} | private
        return Catalogue(
            (replace(each, retired=True) if each.key in withheld else each for each in entries), withheld
        )


class MegsStore(CatalogueStore[Entry, Catalogue]):
    model = MegsEntry
    entry_type = Entry
    catalogue_type = Catalogue
    cache_type = MegsCache

    def built_in(self) -> Catalogue:
        return built_in_catalogue()

    def built_in_files(self) -> list[Path]:
        return catalogue_files()

    def faults_of(self, entry: Entry, catalogue: Catalogue) -> Iterator[EntryFault]:
        if entry.of and not ((skill := catalogue.get(entry.of)) and skill.section is Section.SKILL):
            hint = catalogue.hint(entry.of, (Section.SKILL,))
            yield EntryFault("of", f'There is no skill "{entry.of}".{hint}')
        # A typed name is looked up among all of these sections at once.
        sections = next(each for each in (ABILITIES, FEATURES, MODIFIERS) if entry.section in each)
        for other in catalogue.offered(*sections) if entry.offered else ():
            if other.key != entry.key and other.name.casefold() == entry.name.casefold():
                yield EntryFault("name", f'The {other.section} "{other.key}" has this name. Choose another.')

    def is_home_made(self, entry: Entry, known: Catalogue) -> bool:
        return entry.key not in known.shown

    def play_of(self, sheet: Sheet) -> object:
        return [getattr(item, "play", None) for item in sheet.block.all_items()]

    def is_loss(self, problem: Problem) -> bool:
        return problem.code == UNKNOWN_ENTRY


STORE = MegsStore()
current_catalogue = STORE.current_catalogue
