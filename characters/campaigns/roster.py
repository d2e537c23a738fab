"""A campaign's heroes, as a member may see them."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from characters.campaigns.approval import ApprovalStatus, standings
from characters.models import Hero, Membership
from characters.systems import plugin_of


@dataclass(frozen=True, slots=True)
class RosterRow:
    hero: Hero
    sheet: Any  # the game system's own
    standing: ApprovalStatus
    can_open: bool


def known_to(membership: Membership) -> QuerySet[Hero]:
    """The whole party; and for the GM alone, the GM's own characters."""
    heroes = Hero.objects.in_play().filter(campaign=membership.campaign).select_related("owner", "campaign")
    return heroes if membership.is_gm else heroes.filter(gms_own=False)


def party(membership: Membership) -> QuerySet[Hero]:
    return plugin_of(membership.campaign).without_linked_sheets(known_to(membership).filter(gms_own=False))


def rows(membership: Membership, heroes: QuerySet[Hero]) -> list[RosterRow]:
    sheets, standing = plugin_of(membership.campaign).sheets_of(heroes), standings(heroes)
    return [
        RosterRow(hero, sheets[hero.pk], standing[hero.pk], can_open(membership, hero)) for hero in heroes
    ]


def can_open(membership: Membership, hero: Hero) -> bool:
    return membership.is_gm or hero.owner_id == membership.user_id
