"""A MEGS party's Hero Points, between fights."""

from collections.abc import Iterable

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from characters.access.campaigns import membership_or_404
from characters.campaigns import roster
from characters.campaigns.announcing import announce_award
from characters.campaigns.ruling_forms import AwardForm
from characters.models import Hero, Membership
from encounters.access import Visitor, encounter_or_404
from encounters.systems.megs import hero_points
from rules.engine.core.limits import MAX_POINTS
from rules.engine.core.refusal import Refused
from rules.engine.core.words import counted
from weghero_site.accounts.signed_in import SignedInRequest
from weghero_site.common.live import request_id
from weghero_site.common.transactions import wide_change


class HeroPointsForm(AwardForm):
    """The sheet's history is the only record of an award, so it has no note, and another corrects it."""

    points = forms.IntegerField(
        label="Points each",
        min_value=-MAX_POINTS,
        max_value=MAX_POINTS,
        initial=1,
        help_text="To take an award back, type it with a minus sign.",
    )
    note = None  # type: ignore[assignment]

    def clean_points(self) -> int:
        if not (points := int(self.cleaned_data["points"])):
            raise forms.ValidationError("Type a number other than 0.")
        return points


def award(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    membership = membership_or_404(request.user, campaign_id, as_gm=True)
    campaign, party = membership.campaign, roster.party(membership)
    form = HeroPointsForm(request.POST if request.method == "POST" else None, party, request_id(request))
    if form.is_valid():
        try:
            heroes = _award(membership, **form.cleaned_data)
        except Refused as refusal:
            form.add_error("points", str(refusal))
        else:
            done = "Awarded" if form.cleaned_data["points"] > 0 else "Taken back"
            messages.success(request, f"{done}. Hero Points now: {hero_points.in_words(heroes)}.")
            return redirect("encounters:hero_points", campaign.pk)
    rows = hero_points.balances(list(party))
    context = {"membership": membership, "campaign": campaign, "form": form, "rows": rows}
    return render(request, "encounters/megs/hero_points.html", context)


@wide_change()
def _award(gm: Membership, heroes: Iterable[Hero], points: int, request_id: str) -> list[Hero]:
    awarded = hero_points.award(Visitor(gm.user, gm=True), heroes, points, request_id)
    what = counted(abs(points), "Hero Point")
    announce_award(gm, awarded, what, taken_back=points < 0, request_id=request_id)
    return awarded


@require_POST
def settle(request: SignedInRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    encounter, gm = encounter_or_404(request.user, encounter_id, as_gm=True)
    if encounter.campaign_id != campaign_id:
        raise Http404
    try:
        if "undo" in request.POST:
            done, heroes = "The fight is unpaid again", hero_points.unsettle(encounter, gm)
        elif "write_off" in request.POST:
            done, heroes = "Nothing is charged", hero_points.settle(encounter, gm, charge=False)
        else:
            done, heroes = "Paid", hero_points.settle(encounter, gm)
        if heroes:
            messages.success(request, f"{done}. Hero Points now: {hero_points.in_words(heroes)}.")
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("encounters:summary", encounter.pk)
