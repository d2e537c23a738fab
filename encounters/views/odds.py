"""The turn panel's odds and advice, when they are too slow for the page to wait for."""

from dataclasses import replace

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from encounters.tracker.next_step import next_step
from encounters.tracker.panel import turn_panel
from encounters.views.tracker import context_or_404
from rules.engine.fight.sight import see
from rules.odds.slow import turn_for_slow_odds
from weghero_site.accounts.signed_in import SignedInRequest


@require_safe
def slow_odds(request: SignedInRequest, encounter_id: int) -> HttpResponse:
    """Answers 204 while other slow odds are under way, and the page asks again."""
    context = context_or_404(request, encounter_id, request.GET)
    with turn_for_slow_odds() as mine:
        if not mine:
            return HttpResponse(status=204)
        context = replace(context, slow_part="advice" if request.GET.get("part") == "advice" else "odds")
        step = next_step(context)
        panel = turn_panel(context, step, see(context.game.engine, context.fight, context.seat, ()))
        values = {
            "panel": panel,
            "part": context.slow_part,
            "urls": {"command": reverse("encounters:command", args=[encounter_id])},
        }
    return render(request, "encounters/odds/answer.html", values)
