"""Choosing the other sheets that a form, duplicate, summoned being or follower can be."""

from collections.abc import Container
from typing import NamedTuple

from msgspec.structs import replace

from characters.heroes.portraits import portrait_of, store_portrait
from characters.models import Hero
from characters.models.hero import HeroQuerySet
from characters.systems.weghero.linked.faults import leads_to
from characters.systems.weghero.linked.payers import linked_sheets_of, links_in, links_of, payers_of
from characters.systems.weghero.linked.relinking import relinked
from characters.systems.weghero.sheets import pricing_of
from characters.systems.weghero.stored import document_of, options_of
from characters.systems.weghero.writing import HeroDraft, create_hero, write_hero
from rules.engine.core.entered import Entered
from rules.engine.core.limits import MAX_NAME
from rules.engine.core.refusal import Refused
from rules.engine.weghero.sheet.edits.items import find_a
from rules.engine.weghero.sheet.edits.values import set_value
from rules.engine.weghero.sheet.hero import Hero as HeroFile
from rules.engine.weghero.sheet.hero import Power, new_hero
from weghero_site.accounts.models import User

_COPY = " (copy)"


class Linkable(NamedTuple):
    name: str
    url: str
    offered: bool  # one in the bin is not, though a link to it still opens it


class Takeover(NamedTuple):
    """A link that waits for an answer, because it would make a hero only someone's form or follower."""

    place: int  # among the power's sheets
    reference: str
    name: str


def linkable_sheets(hero: Hero, user: User) -> dict[str, Linkable]:
    """The sheets that this hero may link to, by reference."""
    others = _open_to_both(hero, user).only("reference", "name", "binned")
    return {one.reference: Linkable(one.name, one.get_absolute_url(), not one.binned) for one in others}


def _open_to_both(hero: Hero, user: User) -> HeroQuerySet:
    return Hero.objects.visible_to(hero.owner).visible_to(user).filter(system=hero.system).exclude(pk=hero.pk)


def link(
    draft: HeroDraft, power_id: str, place: int, reference: str, user: User, *, agreed: bool = False
) -> Takeover | None:
    """Links a sheet to the power, or unlinks with no `reference`. A takeover waits until it is agreed."""
    hero, reference = draft.hero, Entered(reference).words()
    if other := _open_to_both(hero, user).filter(reference=reference).first():
        document = document_of(other)
        if leads_to(hero.reference, reference, {reference: document, **pricing_of(other, document).linked}):
            raise Refused(f"{other} already links to this sheet. Changing back is free, and needs no power.")
        if not agreed and _would_take_over(hero, other):
            return Takeover(place, reference, other.name)
    address = f"item.{power_id}.sheet.{place}"
    draft.document = set_value(draft.document, address, Entered(reference), draft.catalogue, options_of(hero))
    return None


def _would_take_over(hero: Hero, other: Hero) -> bool:
    together = (other.owner_id, other.campaign_id) == (hero.owner_id, hero.campaign_id)
    return together and not (hero.gms_own or other.gms_own) and not payers_of([other])


def link_a_new_sheet(draft: HeroDraft, power_id: str, place: int, user: User) -> None:
    power = find_a(Power, draft.document, power_id)
    entry = draft.catalogue.get(power.key)
    name = power.name or f"{draft.hero.name[:100]}’s {entry.name[:90] if entry else 'other sheet'}"
    name = f"{name[: MAX_NAME - 3]} {place + 1}" if place else name
    link(draft, power_id, place, _beside(draft.hero, new_hero(name), user).reference, user, agreed=True)


def link_a_copy(draft: HeroDraft, power_id: str, place: int, reference: str, user: User) -> None:
    original = _open_to_both(draft.hero, user).filter(reference=Entered(reference).words()).first()
    if original is None:
        raise Refused("That sheet can no longer be opened.")
    name = original.name[: MAX_NAME - len(_COPY)] + _COPY
    copy = _beside(draft.hero, replace(document_of(original), name=name, experience=0, waivers=()), user)
    if portrait := portrait_of(original):
        store_portrait(copy, portrait)
    link(draft, power_id, place, copy.reference, user, agreed=True)


def _beside(hero: Hero, document: HeroFile, user: User) -> Hero:
    return create_hero(
        hero.owner, document, hero.campaign, preset=options_of(hero), gms_own=hero.gms_own, by=user
    )


def set_free(draft: HeroDraft) -> str:
    """Names the linked sheets that this edit makes heroes again."""
    dropped = links_of(draft.hero) - links_in([draft.document])
    linked = linked_sheets_of(draft.hero) if dropped and not draft.hero.gms_own else ()
    return " ".join(
        f"{other} is a hero in its own right now." for other in linked if other.reference in dropped
    )


def cut_links(hero: Hero, kept: Container[str], by: User) -> None:
    """The total of each sheet that is unlinked stands in for it, so no price moves."""

    def change(draft: HeroDraft) -> None:
        pricing = pricing_of(draft.hero, draft.document)
        totals = pricing.totals(key for key in pricing.linked if key not in kept)
        draft.document = relinked(draft.document, lambda key: key, totals)

    write_hero(hero.pk, by, change)
