"""Tells the catalogue's admin which campaigns there are, and which heroes an edit would reach."""

from collections.abc import Iterator, Set
from dataclasses import replace
from functools import partial

from django.db.models import TextField
from django.db.models.functions import Cast

from characters.models import WEG_HERO, Campaign, Hero, Revision
from characters.weghero.sheets import Terms, terms_of
from rules.engine.sheet.catalogue import Catalogue
from rules.engine.sheet.hero import Hero as HeroFile
from rules.engine.sheet.sheet import Sheet
from rules.store import current_catalogue
from rules.store.users import HeroInUse


def campaigns() -> dict[int, str]:
    return dict(Campaign.objects.filter(system=WEG_HERO).values_list("pk", "name"))


def heroes_using(keys: Set[str]) -> Iterator[HeroInUse]:
    catalogue = current_catalogue(None)
    for hero in Hero.objects.filter(system=WEG_HERO).select_related("campaign").iterator():
        document = hero.read()
        terms = terms_of(hero, document, catalogue=catalogue)
        sheets = (document, *document.sheets.values(), *terms.linked.values())
        if not all(keys.isdisjoint(sheet.keys_named()) for sheet in sheets):
            campaign = hero.campaign.name if hero.campaign else ""
            yield HeroInUse(hero.name, hero.campaign_id, campaign, partial(_appraise, terms, document))


def versions_using(key: str) -> Iterator[HeroInUse]:
    revisions = Revision.objects.alias(text=Cast("document", TextField())).filter(text__contains=f'"{key}"')
    revisions = revisions.filter(hero__system=WEG_HERO).select_related("hero__campaign")
    seen = set()
    for revision in revisions.order_by("hero", "-number").iterator():
        hero, document = revision.hero, revision.read()
        sheets = (document, *document.sheets.values())
        way = hero.pk, frozenset(choice for sheet in sheets for choice in _choices(sheet))
        if way not in seen and any(key in sheet.keys_named() for sheet in sheets):
            seen.add(way)
            name, campaign = (
                f"{hero.name}, version {revision.number}",
                hero.campaign.name if hero.campaign else "",
            )
            yield HeroInUse(name, hero.campaign_id, campaign, partial(_appraise_version, hero, document))


def _choices(sheet: HeroFile) -> Iterator[object]:
    for item in sheet.all_items():
        yield from getattr(item, "options", {}).items()
        yield from getattr(item, "adders", ())


def _appraise_version(hero: Hero, document: HeroFile, catalogue: Catalogue) -> Sheet:
    return terms_of(hero, document, catalogue=catalogue).appraise(document)


def _appraise(terms: Terms, document: HeroFile, catalogue: Catalogue) -> Sheet:
    return replace(terms, catalogue=catalogue).appraise(document)
