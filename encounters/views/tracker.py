"""The tracker's three doors: the page, its live region, and the one way to change a fight."""

from functools import cache

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from encounters.access import Visitor, encounter_or_404, revision_or_404
from encounters.cast.preparing import as_of_today, bring_up_to_date
from encounters.models import Encounter
from encounters.storage import journal
from encounters.storage.reading import fight_of, pause_of
from encounters.systems import TRACKER_PLUGINS
from encounters.tracker.choices import keep_plan
from encounters.tracker.context import InvalidInput, TrackerContext
from encounters.tracker.dialogs import dialog
from encounters.tracker.forms import adding, one, playing, several, table
from encounters.tracker.forms.base import CommandForm
from encounters.tracker.page import board
from encounters.views import player
from rules.engine.core.refusal import Refused
from weghero_site.accounts.signed_in import SignedInRequest
from weghero_site.common import live


@cache
def _forms(system: str) -> dict[str, type[CommandForm]]:
    shared: tuple[type[CommandForm], ...] = (
        *playing.FORMS,
        adding.AddCombatantsForm,
        *one.FORMS,
        *several.FORMS,
        *table.FORMS,
    )
    return {form.do: form for form in (*shared, *TRACKER_PLUGINS[system].forms)}


def scene_of(encounter: Encounter, visitor: Visitor, data: QueryDict) -> TrackerContext:
    fight = as_of_today(encounter, fight_of(encounter))
    return TrackerContext(
        TRACKER_PLUGINS[encounter.system], encounter, visitor, fight, pause_of(encounter), data
    )


def _draw(request: HttpRequest, scene: TrackerContext, *, whole: bool = False) -> HttpResponse:
    if not scene.visitor.gm:
        return player.draw(request, scene, whole=whole)
    context = board(scene)
    context["dialog"] = dialog(scene, context["sight"])
    context["dialog_for"] = (request.POST or request.GET).get("dialog", "")
    context["options_changed"] = scene.game.rules_of(scene.encounter.campaign) != scene.fight.rules
    return render(request, f"encounters/tracker/{'page' if whole else 'gm'}.html", context)


@require_safe
@never_cache
@gzip_page
def page(request: SignedInRequest, encounter_id: int) -> HttpResponse:
    return _draw(request, scene_of(*encounter_or_404(request.user, encounter_id), QueryDict()), whole=True)


@require_safe
def region(request: SignedInRequest, encounter_id: int) -> HttpResponse:
    """A poll, or with no revision a fresh look: at a changed plan, a dialog, or more of the log."""
    if "revision" in request.GET and live.already_shows(request, revision_or_404(request.user, encounter_id)):
        return HttpResponse(status=204)
    return _draw(request, scene_of(*encounter_or_404(request.user, encounter_id), request.GET))


@require_POST
def command(request: SignedInRequest, encounter_id: int) -> HttpResponse:
    encounter, visitor = encounter_or_404(request.user, encounter_id)
    game, data = TRACKER_PLUGINS[encounter.system], request.POST.copy()
    form = _forms(encounter.system).get(data.get("do") or "press")
    if form is None:
        return HttpResponse("That control is out of date. Reload the page.", "text/plain", 400)
    if form.gm_only and not visitor.gm:
        raise PermissionDenied("Only the campaign's GM can do that.")
    held: list[journal.Journal] = []

    def change(locked: journal.Journal) -> None:
        held.append(locked)
        locked.encounter.campaign = encounter.campaign
        if form not in (playing.UndoForm, playing.RedoForm):
            bring_up_to_date(locked)
        scene = TrackerContext(game, locked.encounter, visitor, locked.fight, locked.pause, data)
        keep_plan(scene)
        form(scene, data).submit(locked)

    try:
        journal.write(encounter_id, visitor, change, request_id=live.request_id(request))
    except Refused as refusal:
        scene = scene_of(*encounter_or_404(request.user, encounter_id), data)
        scene.problem = refusal
        response = _draw(request, scene)
        response.status_code = 422 if isinstance(refusal, InvalidInput) else 409
        return response
    data.pop("depth", None)
    if form.closes:
        data.pop("dialog", None)
    if not held:  # a retry of a change already made
        return _draw(request, scene_of(*encounter_or_404(request.user, encounter_id), data))
    fight = as_of_today(held[0].encounter, held[0].fight)
    return _draw(request, TrackerContext(game, held[0].encounter, visitor, fight, held[0].pause, data))
