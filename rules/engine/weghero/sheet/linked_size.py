"""How much a hero's linked sheets hold between them, since each is priced whenever the hero is.

The limit stops only additions. A stored hero that is past it is still priced whole.
"""

from collections.abc import Mapping

from rules.engine.weghero.fighter import STATS
from rules.engine.weghero.sheet.hero import Hero

MAX_LINKED_ITEMS = 5_000


def size_of(hero: Hero) -> int:
    """Its stats, skills and items. A framework's modifiers are priced again on each slot."""
    shared = sum(len(each.modifiers) * len(each.slots) for each in hero.frameworks)
    return len(STATS) + len(hero.skills) + len(list(hero.all_items())) + shared


def linked_size(hero: Hero, linked: Mapping[str, Hero]) -> int:
    """A sheet counts once for each link to it, because a fight keeps a copy for each."""
    sheets, sizes, family, total = {**hero.sheets, **linked}, dict[str, int](), [hero], 0
    for member in family:
        for key in (key for power in member.all_powers() for key in power.linked_sheets if key in sheets):
            if key not in sizes:
                sizes[key] = size_of(sheets[key])
                family.append(sheets[key])
            total += sizes[key]
    return total
