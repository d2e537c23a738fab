"""How a campaign's heroes fare against the field. It is the GM's alone, and asks again until it is done."""

from collections.abc import Iterable

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters.access.campaigns import membership_or_404
from characters.access.heroes import hero_in_campaign
from characters.campaigns import roster
from characters.models import Campaign, Hero
from characters.systems import plugin_of
from encounters.forecast.pool import NoAnswer
from encounters.forecast.ratings import RatedHero, next_to_play
from encounters.systems import TRACKER_PLUGINS
from rules.engine.forecast.rating import TOO_MUCH_TO_RATE
from weghero_site.accounts.signed_in import SignedInRequest


@require_safe
def of_party(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    membership = membership_or_404(request.user, campaign_id, as_gm=True)
    return _played_on(request, membership.campaign, roster.party(membership), "party")


@require_safe
def of_hero(request: SignedInRequest, hero_id: int) -> HttpResponse:
    hero, membership = hero_in_campaign(request.user, hero_id, as_gm=True)
    return _played_on(request, membership.campaign, [hero], "hero")


def _played_on(
    request: SignedInRequest, campaign: Campaign, heroes: Iterable[Hero], layout: str
) -> HttpResponse:
    contenders = plugin_of(campaign).contenders(list(heroes))
    if contenders is None:
        raise Http404
    rated = [RatedHero.of(hero, contender) for hero, contender in contenders.items()]
    due = next_to_play(rated)
    busy = no_answer = False
    try:
        busy = due is not None and not due.advance(TRACKER_PLUGINS[campaign.system].playbook)
    except NoAnswer:
        no_answer = True
    context = {
        "busy": busy,
        "no_answer": no_answer,
        "more": next_to_play(rated) is not None,
        "rated": rated,
        "too_much": TOO_MUCH_TO_RATE,
    }
    return render(request, f"encounters/ratings/{layout}.html", context)
