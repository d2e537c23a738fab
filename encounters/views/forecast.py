"""The forecast, which is the GM's alone: it shows hidden foes, and every foe's chances."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from encounters.access import encounter_or_404
from encounters.forecast.forms import NumberForm, PlanForm
from encounters.forecast.panels import panel
from encounters.forecast.runs import ForecastRun, kind_of
from encounters.storage import journal
from encounters.systems import TRACKER_PLUGINS
from rules.engine.core.refusal import Refused
from rules.engine.forecast.inquiry import OutcomeInquiry, kinds_of_thug, to_number
from rules.engine.forecast.runner import ForecastPlan, require_a_contest
from weghero_site.accounts.signed_in import SignedInRequest


@require_safe
def page(request: SignedInRequest, encounter_id: int) -> HttpResponse:
    encounter, _ = encounter_or_404(request.user, encounter_id, as_gm=True)
    form = PlanForm(TRACKER_PLUGINS[encounter.system].playbook, request.GET.dict())
    run, obstacle = ForecastRun.begin(encounter, form.plan() if form.is_valid() else ForecastPlan()), ""
    try:
        require_a_contest(run.playbook, run.fight)
    except Refused as refusal:
        obstacle = str(refusal)
    context = {"encounter": encounter, "form": form, "run": run, "obstacle": obstacle}
    context["cautions"] = TRACKER_PLUGINS[encounter.system].cautions(run.fight)
    return render(request, "encounters/forecast/page.html", context, status=422 if form.errors else 200)


@require_POST
def batch(request: SignedInRequest, encounter_id: int) -> HttpResponse:
    """Plays a little more, and answers with the panel. It is a POST only for its size, and stores nothing."""
    encounter, _ = encounter_or_404(request.user, encounter_id, as_gm=True)
    try:
        run = ForecastRun.resume(encounter, request.POST.get("run", ""))
        inquiry, played = run.advance(request.POST.get("sealed", ""), request.POST.get("thug", ""))
    except Refused as refusal:
        return HttpResponse(str(refusal), status=409, content_type="text/plain; charset=utf-8")
    context = panel(run, inquiry) | {
        "encounter": encounter,
        "plan": run.plan,
        "moved_on": encounter.revision != run.revision,
        "busy": not played,
    }
    name = "outcome" if isinstance(inquiry, OutcomeInquiry) else "fair_fight"
    return render(request, f"encounters/forecast/{name}.html", context)


@require_POST
def set_number(request: SignedInRequest, encounter_id: int) -> HttpResponse:
    """Add or remove thugs until there are so many. Sent twice, it does nothing more."""
    encounter, visitor = encounter_or_404(request.user, encounter_id, as_gm=True)
    form = NumberForm(request.POST)
    if not form.is_valid():
        raise BadRequest

    def change(locked: journal.Journal) -> None:
        kind = kind_of(kinds_of_thug(locked.system, locked.fight), form.cleaned_data["thug"])
        for command in to_number(locked.fight, kind, form.cleaned_data["count"]):
            locked.play(command)

    try:
        journal.write(encounter.pk, visitor, change)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(encounter)
