"""Keeping one request from pricing more characters than it has time for."""

from django.db.models import QuerySet

from characters.models import Hero
from characters.systems import plugin_of
from rules.engine.core.refusal import Refused

MAX_ITEMS_AT_ONCE = 8_000


def require_small_enough(heroes: QuerySet[Hero]) -> None:
    """One character alone is never refused. No more are read than it takes to tell."""
    items = 0
    for hero in heroes.iterator(1) if heroes.count() > 1 else ():
        items += plugin_of(hero).size_of(hero)
        if items > MAX_ITEMS_AT_ONCE:
            raise Refused("Those sheets are too large to add at once. Add fewer, and then the rest.")
