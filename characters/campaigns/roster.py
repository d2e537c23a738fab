"""A campaign's heroes, as a member may see them."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Prefetch, Q, QuerySet

from characters.campaigns.approval import ApprovalStatus, standings
from characters.models import Award, Hero, Membership, Share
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
        RosterRow(
            hero, sheets[hero.pk], standing[hero.pk], membership.is_gm or hero.owner_id == membership.user_id
        )
        for hero in heroes
    ]


def awards(membership: Membership) -> QuerySet[Award]:
    """Each with the shares of heroes who are `known`. What only a hidden character has is not listed."""
    shares = Share.objects.filter(hero__in=known_to(membership)).select_related("hero").order_by("hero")
    listed = membership.campaign.awards.filter(Q(heroes=None) | Q(heroes__gms_own=False)).distinct()
    return listed.prefetch_related(Prefetch("shares", shares, "known"))
