"""All of a block that the log has shortened, a page at a time."""

from django.core.paginator import Paginator
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from encounters.tracker import log
from encounters.tracker.context import TrackerContext
from encounters.tracker.long_entries import key_of
from encounters.tracker.page import DEPTHS, known_entries
from encounters.views.tracker import context_or_404
from rules.engine.fight.sight import tell
from weghero_site.accounts.signed_in import SignedInRequest
from weghero_site.common.errors import error_page

LINES_A_PAGE = 500


@require_safe
@gzip_page
def page(request: SignedInRequest, encounter_id: int, key: str) -> HttpResponse:
    context = context_or_404(request, encounter_id, QueryDict())
    block = _find(context, key)
    if block is None:
        advice = "It has been undone, or it reads differently now. Open it again from the fight’s log."
        return error_page(request, 404, "That entry has changed", advice)
    values = {
        "encounter": context.encounter,
        "lead": log.lead_of(block.lines),
        "struck": block.struck,
        "lines": Paginator(block.lines, LINES_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "encounters/tracker/working.html", values)


def _find(context: TrackerContext, key: str) -> log.LogBlock | None:
    """It is most likely among the last few entries."""
    for depth in DEPTHS:
        entries = known_entries(context, depth)
        told = tell(context.game.engine, context.fight, context.seat, [*entries, *context.view.so_far])
        found = next((each for each in log.blocks(told) if key_of(each) == key), None)
        if found or len(entries) <= depth:
            break
    return found
