"""The party as a whole: its pools side by side, and its experience."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from characters.access.campaigns import membership_or_404
from characters.campaigns import roster, rulings
from characters.campaigns.ruling_forms import AwardForm
from characters.templatetags.systems import part
from rules.engine.core.refusal import Refused
from weghero_site.accounts.signed_in import SignedInRequest
from weghero_site.common.live import request_id


@require_safe
def party_page(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    membership = membership_or_404(request.user, campaign_id)
    rows = roster.rows(membership, roster.party(membership))
    context = {"membership": membership, "campaign": membership.campaign, "rows": rows}
    return render(request, part(membership.campaign, "party"), context)


def experience(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    posted = request.method == "POST"
    membership = membership_or_404(request.user, campaign_id, as_gm=posted)
    campaign, party = membership.campaign, roster.party(membership)
    form = AwardForm(request.POST if posted else None, party, request_id(request))
    if form.is_valid():
        try:
            rulings.award(campaign, by=request.user, **form.cleaned_data)
        except Refused as refusal:
            form.add_error("points", str(refusal))
        else:
            return redirect("characters:experience", campaign.pk)
    context = {
        "membership": membership,
        "campaign": campaign,
        "form": form,
        "rows": roster.rows(membership, party),
        "awards": roster.awards(membership),
    }
    return render(request, "characters/campaigns/experience.html", context)


@require_POST
def take_back_award(request: SignedInRequest, campaign_id: int, award_id: int) -> HttpResponse:
    campaign = membership_or_404(request.user, campaign_id, as_gm=True).campaign
    rulings.take_back(get_object_or_404(campaign.awards, pk=award_id), request.user)
    messages.success(request, "That award is taken back.")
    return redirect("characters:experience", campaign.pk)
