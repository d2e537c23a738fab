"""The tracker's views: the page, its live region, and the one way to change a fight."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from encounters.access import Visitor, encounter_or_404
from encounters.adventure.script import billing_of
from encounters.storage.polling import revision_or_404
from encounters.storage.reading import EncounterState, state_of
from encounters.systems import TRACKER_PLUGINS
from encounters.templatetags.jinja import parts_held
from encounters.tracker.context import InvalidInput, TrackerContext
from encounters.tracker.dialogs import dialog
from encounters.tracker.fight_menu import fight_menu
from encounters.tracker.page import page_values
from encounters.tracker.submitting import forms_of, submit
from encounters.tracker.updating import as_of_today
from encounters.views import player
from rules.engine.core.refusal import Refused
from weghero_site.accounts.signed_in import SignedInRequest
from weghero_site.common import live

Draw = Callable[[HttpRequest, TrackerContext], HttpResponse]


def context_of(state: EncounterState, visitor: Visitor, data: QueryDict) -> TrackerContext:
    """The context for drawing a page, where a fight that has not started shows today's sheets."""
    game = TRACKER_PLUGINS[state.encounter.system]
    today = replace(state, fight=as_of_today(game, state.encounter, state.fight))
    return TrackerContext.of(game, today, visitor, data)


def context_or_404(request: SignedInRequest, encounter_id: int, data: QueryDict) -> TrackerContext:
    encounter, visitor = encounter_or_404(request.user, encounter_id)
    return context_of(state_of(encounter), visitor, data)


def _draw(request: HttpRequest, context: TrackerContext, *, whole: bool = False) -> HttpResponse:
    if not context.visitor.gm:
        return player.draw(request, context, whole=whole)
    game, values = TRACKER_PLUGINS[context.encounter.system], page_values(context)
    billing = billing_of(context.encounter)
    values |= {
        "parts_held": parts_held(request),
        "dialog": dialog(game, context, values["sight"]),
        "dialog_for": (request.POST or request.GET).get("dialog", ""),
        "billing": billing,
        "menu": fight_menu(context, billing),
        "options_changed": game.rules_of(context.encounter.campaign) != context.fight.rules,
    }
    return render(request, f"encounters/tracker/{'page' if whole else 'gm'}.html", values)


@require_safe
@never_cache
@gzip_page
def page(request: SignedInRequest, encounter_id: int) -> HttpResponse:
    return _draw(request, context_or_404(request, encounter_id, QueryDict()), whole=True)


@require_safe
def region(request: SignedInRequest, encounter_id: int) -> HttpResponse:
    """A poll, or with no revision a fresh look: at a changed plan, a dialog, or more of the log."""
    if "revision" in request.GET and live.already_shows(request, revision_or_404(request.user, encounter_id)):
        return HttpResponse(status=204)
    return _draw(request, context_or_404(request, encounter_id, request.GET))


@require_POST
def command(request: SignedInRequest, encounter_id: int) -> HttpResponse:
    return carry_out(request, encounter_id, _draw)


def carry_out(request: SignedInRequest, encounter_id: int, draw: Draw) -> HttpResponse:
    """Makes the change that the request asks for, and answers with the region that `draw` gives."""
    encounter, visitor = encounter_or_404(request.user, encounter_id)
    game = TRACKER_PLUGINS[encounter.system]
    data: QueryDict = copy(request.POST)  # which can be changed
    form = forms_of(game).get(data.get("do") or "press")
    if form is None:
        return HttpResponse("That control is out of date. Reload the page.", "text/plain", 400)
    if form.gm_only and not visitor.gm:
        raise PermissionDenied("Only the campaign's GM can do that.")
    try:
        state = submit(game, encounter, visitor, form, data, live.request_id(request))
    except Refused as refusal:
        return refused(request, replace(context_or_404(request, encounter_id, data), problem=refusal), draw)
    data.pop("log-length", None)
    if form.closes:
        data.pop("dialog", None)
    return draw(request, context_of(state, visitor, data))


def refused(request: HttpRequest, context: TrackerContext, draw: Draw) -> HttpResponse:
    response = draw(request, context)
    response.status_code = 422 if isinstance(context.problem, InvalidInput) else 409
    return response
