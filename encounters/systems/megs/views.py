"""A MEGS party's Hero Points, between fights."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from characters.access.campaigns import membership_or_404
from characters.campaigns import roster
from characters.campaigns.ruling_forms import AwardForm
from encounters.access import Visitor, encounter_or_404
from encounters.systems.megs import hero_points
from rules.engine.core.refusal import Refused
from weghero_site.accounts.signed_in import SignedInRequest
from weghero_site.common.live import request_id


def award(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    membership = membership_or_404(request.user, campaign_id, as_gm=True)
    campaign, party = membership.campaign, roster.party(membership)
    form = AwardForm(request.POST if request.method == "POST" else None, party, request_id(request))
    del form.fields["note"]  # the sheet's history is the only record
    if form.is_valid():
        try:
            heroes = hero_points.award(Visitor(request.user, gm=True), **form.cleaned_data)
        except Refused as refusal:
            form.add_error("points", str(refusal))
        else:
            messages.success(request, f"Awarded. Hero Points now: {hero_points.in_words(heroes)}.")
            return redirect("encounters:hero_points", campaign.pk)
    rows = hero_points.balances(list(party))
    context = {"membership": membership, "campaign": campaign, "form": form, "rows": rows}
    return render(request, "encounters/megs/hero_points.html", context)


@require_POST
def settle(request: SignedInRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    encounter, gm = encounter_or_404(request.user, encounter_id, as_gm=True)
    if encounter.campaign_id != campaign_id:
        raise Http404
    try:
        if heroes := hero_points.settle(encounter, gm, charge="write_off" not in request.POST):
            messages.success(request, f"Hero Points on the sheets now: {hero_points.in_words(heroes)}.")
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("encounters:summary", encounter.pk)
