"""The turn panel's odds and advice, when they are too slow for the page to wait for."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from encounters.access import encounter_or_404
from encounters.tracker.page import board
from encounters.views.tracker import scene_of
from rules.odds.slow import turn_for_slow_odds
from weghero_site.accounts.signed_in import SignedInRequest


@require_safe
def slow_odds(request: SignedInRequest, encounter_id: int) -> HttpResponse:
    """It answers 204 while other slow odds are under way, and the page asks again."""
    scene = scene_of(*encounter_or_404(request.user, encounter_id), request.GET)
    with turn_for_slow_odds() as mine:
        if not mine:
            return HttpResponse(status=204)
        scene.slow_odds = True
        context = board(scene) | {"part": request.GET.get("part")}
    return render(request, "encounters/odds/answer.html", context)
