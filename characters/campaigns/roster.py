"""A campaign's heroes, as a member may see them."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from characters.campaigns.approval import Standing, standings
from characters.models import Hero, Membership
from characters.systems import ruleset_of
from characters.weghero.bodies import without_linked_sheets


@dataclass(frozen=True, slots=True)
class Row:
    hero: Hero
    sheet: Any  # the game system's own
    standing: Standing
    can_open: bool


def known_to(membership: Membership) -> QuerySet[Hero]:
    """The whole party; and for the GM alone, the GM's own characters."""
    heroes = Hero.objects.in_play().filter(campaign=membership.campaign).select_related("owner", "campaign")
    return heroes if membership.is_gm else heroes.filter(gms_own=False)


def party(membership: Membership) -> QuerySet[Hero]:
    return without_linked_sheets(known_to(membership).filter(gms_own=False))


def rows(membership: Membership, heroes: QuerySet[Hero]) -> list[Row]:
    sheets, standing = ruleset_of(membership.campaign).sheets_of(heroes), standings(heroes)
    return [
        Row(hero, sheets[hero.pk], standing[hero.pk], membership.is_gm or hero.owner_id == membership.user_id)
        for hero in heroes
    ]
