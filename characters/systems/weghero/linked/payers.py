"""Which stored sheets are only another hero's form, duplicate, summoned being or follower.

One counts as such when a hero with the same owner, in the same campaign, links to it. It then has no budget,
is not one of the party, and goes where that hero goes. Two sheets that link to each other both stay heroes.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable

import msgspec
from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from characters.models import Hero
from characters.systems.weghero.stored import SYSTEM
from rules.engine.weghero.sheet.hero import Hero as HeroFile
from weghero_site.common.prepared import prepared_models

_Home = tuple[int, int | None]  # owner and campaign


def links_in(documents: Iterable[HeroFile]) -> set[str]:
    return {key for document in documents for power in document.all_powers() for key in power.linked_sheets}


class _Linking(msgspec.Struct, gc=False):
    """A hero, a framework or a power, with only the fields that lead to a link."""

    sheet: str = ""
    other_sheets: tuple[str, ...] = ()
    powers: "tuple[_Linking, ...]" = ()
    talents: "tuple[_Linking, ...]" = ()
    perks: "tuple[_Linking, ...]" = ()
    frameworks: "tuple[_Linking, ...]" = ()
    slots: "tuple[_Linking, ...]" = ()


def links_of(stored: Hero) -> set[str]:
    """As `links_in` its document, but several times quicker than reading all of that."""
    parts = [msgspec.json.decode(stored.document_json, type=_Linking)]
    for each in parts:
        parts += (*each.powers, *each.talents, *each.perks, *each.frameworks, *each.slots)
    return {key for each in parts for key in (each.sheet, *each.other_sheets) if key}


def payers_of(heroes: Collection[Hero]) -> dict[int, Hero]:
    """The hero who pays for each linked sheet among these, by the sheet's id."""
    heroes = [hero for hero in heroes if not hero.gms_own]
    linking: dict[_Home, dict[Hero, set[str]]] = defaultdict(dict)
    for other in _owned_with_links({hero.owner_id for hero in heroes}) if heroes else ():
        linking[other.owner_id, other.campaign_id][other] = links_of(other)
    payers = {}
    for hero in heroes:
        home = linking[hero.owner_id, hero.campaign_id]
        if found := [other for other in _reaching(hero, home) if hero not in _reaching(other, home)]:
            # A hero in the bin or the archive keeps no sheet that is still in play out of the party.
            found = [other for other in found if _shelved(hero) or not _shelved(other)]
            if found:
                payers[hero.pk] = min(found, key=lambda other: len(_reaching(other, home)))
    return payers


def without_linked_sheets(heroes: QuerySet[Hero]) -> QuerySet[Hero]:
    heroes = heroes.all()
    payers = payers_of(heroes)
    return heroes.exclude(pk__in=list(payers)) if payers else heroes  # which are then not read again


def linked_sheets_of(hero: Hero) -> list[Hero]:
    """The linked sheets that this hero alone pays for."""
    if not links_of(hero):
        return []
    home = list(Hero.objects.filter(owner=hero.owner_id, campaign=hero.campaign_id, system=hero.system))
    links = {other: links_of(other) for other in home if other == hero or not other.binned}
    reached = {other: set(_reaching(other, links)) for other in home if other != hero}
    mine = {other for other, by in reached.items() if hero in by and other.gms_own == hero.gms_own}
    return [other for other in home if other in mine and reached[other] <= {hero, *mine}]


def linking_to(hero: Hero) -> list[Hero]:
    """Its owner's heroes that link to it, directly or through others."""
    owned = with_links(Hero.objects.filter(owner=hero.owner_id))
    return _reaching(hero, {other: links_of(other) for other in owned})


def with_links(heroes: QuerySet[Hero]) -> QuerySet[Hero]:
    """The text search spares reading the many documents that link to nothing."""
    links = Q(text__contains='"sheet"') | Q(text__contains='"other_sheets"')
    return heroes.alias(text=Cast("document", TextField())).filter(links, system=SYSTEM).order_by("pk")


@prepared_models
def _owned_with_links(owner_ids: set[int]) -> QuerySet[Hero]:
    return with_links(Hero.objects.filter(owner__in=owner_ids, gms_own=False))


def _reaching(hero: Hero, links: dict[Hero, set[str]]) -> list[Hero]:
    """The heroes that link to this one, directly or through others."""
    found = [hero]
    for each in found:
        found += [other for other, to in links.items() if each.reference in to and other not in found]
    return found[1:]


def _shelved(hero: Hero) -> bool:
    return hero.archived or hero.binned
