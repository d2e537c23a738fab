"""Pricing stored characters for paper and the lists, each under its campaign's options and catalogue."""

from collections.abc import Iterable
from functools import cache, partial

from django.db.models import prefetch_related_objects

from characters.models import Hero
from characters.systems.megs.printed import PrintedBlock
from characters.systems.megs.purchases import owed_by_each, purchases_for
from rules.engine.megs.sheet.blockfile import load_block
from rules.systems.megs.store import STORE


def sheets_of(heroes: Iterable[Hero]) -> dict[int, PrintedBlock]:
    """More characters take no more queries."""
    heroes = list(heroes)
    prefetch_related_objects(heroes, "campaign")
    catalogue = STORE.current_cache().catalogue
    owed = cache(lambda: owed_by_each(heroes))
    return {
        hero.pk: PrintedBlock.of(
            purchases_for(hero, load_block(hero.document_json), catalogue(hero.campaign_id)),
            partial(lambda pk: owed().get(pk, 0), hero.pk),
        )
        for hero in heroes
    }
