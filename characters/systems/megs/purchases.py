"""What a stored character has paid for, and what its fights have yet to take."""

from collections.abc import Iterable
from typing import Any

import msgspec
from django.dispatch import Signal

from characters.models import Hero
from rules.engine.core.caches import MB, SizedCache, priced_size
from rules.engine.megs.methods import MegsOptions
from rules.engine.megs.sheet.block import StatBlock
from rules.engine.megs.sheet.catalogue import Catalogue
from rules.engine.megs.sheet.purchases import Purchases, purchases_of

# Each receiver counts the Hero Points that `hero_ids` have spent and not paid. Fights are in a later app.
unpaid_asked = Signal()
# A hero's last two answers, with their terms. Each edit begins with the sheet that the last ended with.
_recent = SizedCache[tuple[object, tuple[Purchases, ...]]](32, 100 * MB)


def purchases_for(hero: Hero, block: StatBlock, catalogue: Catalogue) -> Purchases:
    options = msgspec.convert(hero.stored_options, MegsOptions)
    terms, kept = (catalogue, options, hero.gms_own), _recent.get(hero.pk)
    recent = kept[1] if kept and kept[0] == terms else ()
    for answer in recent:
        if answer.block == block:
            return answer
    answer = purchases_of(
        block, catalogue, options, gms_own=hero.gms_own, earlier=recent[0] if recent else None
    )
    _recent.put(hero.pk, (terms, (answer, *recent[:1])), priced_size(block))
    return answer


def campaign_budget(hero: Hero) -> int | None:
    return msgspec.convert(hero.stored_options, MegsOptions).budget


def in_a_party(hero: Hero) -> bool:
    return bool(hero.campaign_id) and not hero.gms_own


def owed_to_fights(hero: Hero) -> int:
    return owed_by_each([hero]).get(hero.pk, 0)


def owed_by_each(heroes: Iterable[Hero]) -> dict[int, int]:
    """By the hero's id, in one query."""
    party = {hero.pk for hero in heroes if in_a_party(hero)}
    answers: list[tuple[Any, Any]] = unpaid_asked.send(Hero, hero_ids=party) if party else []
    return {pk: sum(owed[pk] for _, owed in answers) for pk in party}
