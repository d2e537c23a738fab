"""Refusing an edit that takes a hero's linked sheets past their limit, or further past it."""

from collections.abc import Mapping

from characters.models import Hero
from characters.systems.weghero.linked.payers import linking_to, links_in
from characters.systems.weghero.sheets import linked_documents
from characters.systems.weghero.stored import document_of
from rules.engine.core.refusal import Refused
from rules.engine.weghero.sheet.hero import Hero as HeroFile
from rules.engine.weghero.sheet.linked_size import MAX_LINKED_ITEMS, linked_size, size_of

Sheets = Mapping[str, HeroFile]


def whole_size(hero: Hero) -> int:
    document = document_of(hero)
    return size_of(document) + linked_size(document, linked_documents({hero: links_in([document])})[hero])


def require_room(hero: Hero, was: HeroFile, had: Sheets, now: HeroFile, has: Sheets) -> None:
    """`had` and `has` are its linked sheets before and after. It may be a linked sheet itself.

    Only its owner's heroes count, so that a GM's secret villain never stops a player.
    """
    before, after = linked_size(was, had), linked_size(now, has)
    _check(before, after)
    if after <= before and size_of(now) <= size_of(was):
        return
    documents = {other: document_of(other) for other in linking_to(hero)}
    links = {other: links_in([document]) for other, document in documents.items()}
    for other, sheets in linked_documents(links).items():
        edited = {**sheets, **has, hero.reference: now}
        _check(linked_size(documents[other], sheets), linked_size(documents[other], edited))


def _check(before: int, after: int) -> None:
    if after > max(before, MAX_LINKED_ITEMS):
        raise Refused(
            f"One hero’s linked sheets have room for {MAX_LINKED_ITEMS:,} stats, skills, powers, modifiers "
            f"and other items between them. That would make {after:,}."
        )
