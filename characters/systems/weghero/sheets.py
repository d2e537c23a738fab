"""Pricing stored heroes: each under its campaign's options and catalogue, with its linked sheets."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field, replace

from django.db.models import QuerySet, prefetch_related_objects

from characters.models import Hero, Membership
from characters.systems.weghero.linked.faults import link_faults
from characters.systems.weghero.linked.payers import links_in, links_of, payers_of, with_links
from characters.systems.weghero.stored import SYSTEM, document_of, options_of
from rules.catalogue.store import current_version
from rules.data import built_in_catalogue
from rules.engine.core.caches import MB, SizedCache, priced_size
from rules.engine.core.limits import MAX_POINTS
from rules.engine.weghero.sheet.appraisal import LinkFault
from rules.engine.weghero.sheet.appraise import appraise
from rules.engine.weghero.sheet.catalogue import Catalogue
from rules.engine.weghero.sheet.hero import Hero as HeroFile
from rules.engine.weghero.sheet.herofile import for_export
from rules.engine.weghero.sheet.memory import PriceMemory
from rules.engine.weghero.sheet.options import Options
from rules.engine.weghero.sheet.sheet import Sheet
from rules.systems.weghero.store import STORE

LINK_DEPTH = 4  # a form's follower's duplicate's summoned being


@dataclass(frozen=True, slots=True)
class PricingContext:
    """All that a hero's price depends on, besides its document."""

    catalogue: Catalogue
    options: Options
    linked: Mapping[str, HeroFile]
    gms_own: bool
    payer: Hero | None  # the hero whose linked sheet this is
    link_faults: Mapping[str, LinkFault] = field(default_factory=dict)
    memory: PriceMemory = field(default_factory=PriceMemory)

    def appraise(self, document: HeroFile) -> Sheet:
        return appraise(
            document,
            self.catalogue,
            self.options,
            linked=self.linked,
            gms_own=self.gms_own,
            payer=document_of(self.payer) if self.payer else None,
            link_faults=self.link_faults,
            memory=self.memory,
        )

    def trial(self, document: HeroFile) -> Sheet:
        """The same, for a version that the next request is unlikely to begin with."""
        return replace(self, memory=copy(self.memory)).appraise(document)

    def totals(self, references: Iterable[str]) -> dict[str, int]:
        """The points that can stand in for each of these linked sheets."""
        return {key: max(0, min(self.trial(self.linked[key]).total, MAX_POINTS)) for key in references}


_memories = SizedCache[PriceMemory](32, 200 * MB)  # a dozen of the heaviest fit


def _remembering(hero: Hero, pricing: PricingContext) -> PricingContext:
    """Each edit begins with the sheet that the last one ended with."""
    memory = _memories.get(hero.pk) or pricing.memory
    _memories.put(hero.pk, memory, priced_size(hero.document_json, pricing.linked))
    return replace(pricing, memory=memory)


def sheet_of(hero: Hero, options: Options | None = None) -> Sheet:
    """The hero's priced sheet, or what it would be under other `options`."""
    return sheets_of([hero], options)[hero.pk]


def sheets_of(
    heroes: Iterable[Hero], options: Options | None = None, catalogue: Catalogue | None = None
) -> dict[int, Sheet]:
    """Prices the heroes, by id. More heroes take no more queries."""
    documents = {hero: document_of(hero) for hero in heroes}
    links = {hero: links_in([document]) for hero, document in documents.items()}
    return {
        hero.pk: _remembering(hero, pricing).appraise(documents[hero])
        for hero, pricing in pricings_of(links, options, catalogue).items()
    }


def pricings_of(
    links: Mapping[Hero, set[str]], options: Options | None = None, catalogue: Catalogue | None = None
) -> dict[Hero, PricingContext]:
    """What pricing each hero takes, given the references that it links to. Its own document is not read."""
    if len(links) > 1:  # it is slow, and spares a lone hero nothing
        prefetch_related_objects(list(links), "campaign")
    catalogues, linked = STORE.current_cache(), linked_documents(links)
    payers, faults = payers_of(links), link_faults(linked)
    return {
        hero: PricingContext(
            catalogue or catalogues.catalogue(hero.campaign_id),
            options or options_of(hero),
            linked[hero],
            hero.gms_own,
            payers.get(hero.pk),
            faults[hero],
        )
        for hero in links
    }


def pricing_of(hero: Hero, *documents: HeroFile, catalogue: Catalogue | None = None) -> PricingContext:
    """Gathers what pricing these versions of the hero takes."""
    pricing = pricings_of({hero: links_in(documents)}, catalogue=catalogue)[hero]
    return _remembering(hero, pricing)


def priced_by(heroes: QuerySet[Hero]) -> object:
    """What their prices depend on, besides their documents and options. It is cheap enough to poll."""
    linked = linked_documents({hero: links_of(hero) for hero in with_links(heroes)})
    return current_version(), list(linked.values())


def linked_documents(links: Mapping[Hero, set[str]]) -> dict[Hero, dict[str, HeroFile]]:
    """The sheets that each hero reaches by links, leaving out any that its owner may not see."""
    found: dict[Hero, dict[str, HeroFile]] = {hero: {} for hero in links}
    wanted = dict(links)
    if not any(wanted.values()):
        return found
    seats = Membership.objects.filter(role=Membership.Role.GM, user__in={hero.owner_id for hero in links})
    runs = set(seats.values_list("user_id", "campaign_id"))
    for _ in range(LINK_DEPTH):
        rows = Hero.objects.filter(reference__in=set().union(*wanted.values()), system=SYSTEM)
        others = {other.reference: other for other in rows}
        for hero, references in wanted.items():
            reached = {
                other.reference: document_of(other)
                for other in filter(None, map(others.get, sorted(references)))
                if other != hero
                and (other.owner_id == hero.owner_id or (hero.owner_id, other.campaign_id) in runs)
            }
            found[hero] |= reached
            wanted[hero] = links_in(reached.values()) - found[hero].keys()
    return found


def exported(hero: Hero) -> HeroFile:
    """The document, with all that another installation needs to price it the same."""
    document = document_of(hero)
    pricing = pricing_of(hero, document)
    return for_export(document, pricing.catalogue, built_in_catalogue(), pricing.options, pricing.linked)
