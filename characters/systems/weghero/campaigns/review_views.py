"""One hero's page in a campaign: approval, waivers and whose it is."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from characters.access.heroes import hero_in_campaign, hero_or_404
from characters.campaigns.ruling_forms import KeeperForm
from characters.models import Review
from characters.systems.weghero.campaigns import approval, rulings
from characters.systems.weghero.campaigns.forms import VerdictForm
from characters.systems.weghero.sheets import sheet_of
from characters.systems.weghero.tags import approval_control
from rules.engine.weghero.sheet.options import WAIVERS
from weghero_site.accounts.signed_in import SignedInRequest
from weghero_site.common.live import request_id


def _page(request: SignedInRequest, hero_id: int, verdict: VerdictForm | None = None) -> HttpResponse:
    hero, membership = hero_in_campaign(request.user, hero_id)
    sheet, approved = sheet_of(hero), approval.last_approval(hero)
    context = {
        "membership": membership,
        "campaign": membership.campaign,
        "hero": hero,
        "sheet": sheet,
        "gauges": (*sheet.gauges, *sheet.mental_gauges),
        "standing": approval.standing_of(hero),
        "approved": approved,
        "changes": approval.changes_since(approved, hero, sheet),
        "custom_lines": approval.custom_lines(sheet),
        "reviews": hero.reviews.filter(campaign=membership.campaign).select_related("by").reverse(),
        "verdict": verdict or VerdictForm(),
        "keeper": KeeperForm(None, hero, membership),
        "waivers": WAIVERS,
    }
    return render(
        request, f"characters/weghero/campaigns/{'review_region' if request.htmx else 'review'}.html", context
    )


@require_safe
def review(request: SignedInRequest, hero_id: int) -> HttpResponse:
    return _page(request, hero_id)


def send_to_gm(request: SignedInRequest, hero_id: int) -> HttpResponse:
    """The builder's control. A POST sends the hero as it is now."""
    hero = hero_or_404(request.user, hero_id)
    if request.method == "POST" and hero.campaign_id:
        approval.record(hero, Review.Step.SENT, request.user, hero.revisions.get(number=hero.revision))
    if not request.htmx:
        return redirect("characters:review", hero.pk)
    return render(
        request, "characters/weghero/campaigns/approval_control.html", approval_control(hero, request.user)
    )


@require_POST
def give_verdict(request: SignedInRequest, hero_id: int) -> HttpResponse:
    hero, membership = hero_in_campaign(request.user, hero_id, as_gm=True)
    form = VerdictForm(request.POST)
    if not form.is_valid():
        return _page(request, hero_id, form)
    # The verdict is on the sheet that the GM was looking at, whatever the player has done since.
    seen = get_object_or_404(hero.revisions, number=form.cleaned_data["revision"])
    approval.record(hero, form.cleaned_data["step"], request.user, seen, form.cleaned_data["note"])
    standing = approval.standing_of(hero)
    if standing is approval.ApprovalStatus.CHANGED:
        messages.warning(request, f"You approved {hero} as you saw it, but it has changed since.")
        return redirect("characters:review", hero.pk)
    messages.success(request, f"{hero} is {standing.words.lower()}.")
    return redirect(membership.campaign)


@require_POST
def waive(request: SignedInRequest, hero_id: int, waiver: str) -> HttpResponse:
    hero, _ = hero_in_campaign(request.user, hero_id, as_gm=True)
    known = next((each for each in WAIVERS if each == waiver), None)
    if not known:
        raise Http404
    rulings.set_waiver(hero, known, "waived" in request.POST, by=request.user, request_id=request_id(request))
    return _page(request, hero_id)
