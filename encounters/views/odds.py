"""The turn panel's odds and advice, when they are too slow for the page to wait for."""

from dataclasses import replace

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from encounters.tracker.page import page_values
from encounters.views.tracker import context_or_404
from rules.odds.slow import turn_for_slow_odds
from weghero_site.accounts.signed_in import SignedInRequest


@require_safe
def slow_odds(request: SignedInRequest, encounter_id: int) -> HttpResponse:
    """Answers 204 while other slow odds are under way, and the page asks again."""
    context = context_or_404(request, encounter_id, request.GET)
    with turn_for_slow_odds() as mine:
        if not mine:
            return HttpResponse(status=204)
        values = page_values(replace(context, slow_odds=True)) | {"part": request.GET.get("part")}
    return render(request, "encounters/odds/answer.html", values)
