from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from characters.access.campaigns import membership_or_404
from characters.models import Hero, Membership
from weghero_site.accounts.models import User
from weghero_site.common.prepared import MAX_ID, prepared


def hero_or_404(user: User, hero_id: int) -> Hero:
    """A hero that the user may see and edit, with its campaign. To anyone else it does not exist."""
    return get_object_or_404(Hero.objects.visible_to(user).select_related("campaign"), pk=hero_id)


def system_or_404(user: User, hero_id: int) -> str:
    """The same check, for a change that will read the row under its lock."""
    found = _visible_system(user.pk, hero_id) if hero_id <= MAX_ID else []
    if not found:
        raise Http404
    return str(found[0][0])


@prepared
def _visible_system(user_id: int, hero_id: int) -> QuerySet[Any, Any]:
    return Hero.objects.visible_to(user_id).filter(pk=hero_id).order_by().values_list("system")


def runs(user: User, campaign_id: int | None) -> bool:
    """Whether the user is that campaign's GM."""
    seats = Membership.objects.filter(user=user, role=Membership.Role.GM)
    return campaign_id is not None and seats.filter(campaign_id=campaign_id).exists()


def hero_in_campaign(user: User, hero_id: int, *, as_gm: bool = False) -> tuple[Hero, Membership]:
    hero = hero_or_404(user, hero_id)
    if hero.campaign_id is None:
        raise Http404
    return hero, membership_or_404(user, hero.campaign_id, as_gm=as_gm)
