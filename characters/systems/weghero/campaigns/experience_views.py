"""The page where a GM awards experience."""

from django.contrib import messages
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from characters.access.campaigns import membership_or_404
from characters.campaigns import roster
from characters.campaigns.announcing import announce_award
from characters.campaigns.ruling_forms import AwardForm
from characters.models import Award, Hero, Membership, Share
from characters.systems.weghero.campaigns import rulings
from rules.engine.core.refusal import Refused
from weghero_site.accounts.signed_in import SignedInRequest
from weghero_site.common.live import request_id
from weghero_site.common.transactions import wide_change


def experience(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    posted = request.method == "POST"
    membership = membership_or_404(request.user, campaign_id, as_gm=posted)
    campaign, party = membership.campaign, roster.party(membership)
    form = AwardForm(request.POST if posted else None, party, request_id(request))
    suggested = {name: request.GET[name] for name in ("points", "note") if name in request.GET}
    form.initial = {**form.initial, **suggested}
    if form.is_valid():
        try:
            _award(membership, **form.cleaned_data)
        except Refused as refusal:
            form.add_error("points", str(refusal))
        else:
            return redirect("characters:experience", campaign.pk)
    context = {
        "membership": membership,
        "campaign": campaign,
        "form": form,
        "rows": roster.rows(membership, party),
        "awards": _awards(membership),
    }
    return render(request, "characters/weghero/campaigns/experience.html", context)


@require_POST
def take_back_award(request: SignedInRequest, campaign_id: int, award_id: int) -> HttpResponse:
    gm = membership_or_404(request.user, campaign_id, as_gm=True)
    campaign = gm.campaign
    given = get_object_or_404(campaign.awards, pk=award_id)
    with wide_change():
        if rulings.take_back(given, request.user):
            heroes = given.heroes.filter(campaign=campaign)
            announce_award(gm, heroes, f"{given.points} experience", taken_back=True)
    messages.success(request, "That award is taken back.")
    return redirect("characters:experience", campaign.pk)


@wide_change()
def _award(gm: Membership, heroes: QuerySet[Hero], points: int, note: str, request_id: str) -> None:
    rulings.award(gm.campaign, heroes, points, note, by=gm.user, request_id=request_id)
    announce_award(gm, heroes, f"{points} experience", note, taken_back=False, request_id=request_id)


def _awards(membership: Membership) -> QuerySet[Award]:
    """Each with the shares of heroes who are `known`. What only a hidden character has is not listed."""
    shares = (
        Share.objects.filter(hero__in=roster.known_to(membership)).select_related("hero").order_by("hero")
    )
    listed = membership.campaign.awards.filter(Q(heroes=None) | Q(heroes__gms_own=False)).distinct()
    return listed.prefetch_related(Prefetch("shares", shares, "known"))
