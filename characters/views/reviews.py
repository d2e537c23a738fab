"""One hero's page in a campaign: approval, waivers and whose it is."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from characters.access.campaigns import membership_or_404
from characters.access.heroes import hero_or_404
from characters.campaigns import approval, rulings
from characters.campaigns.ruling_forms import KeeperForm, VerdictForm
from characters.heroes.placing import assign
from characters.models import Hero, Membership, Review
from characters.systems.weghero.sheets import sheet_of
from characters.templatetags.campaigns import approval_control
from rules.engine.weghero.sheet.options import WAIVERS
from weghero_site.accounts.signed_in import SignedInRequest
from weghero_site.common.live import request_id


def hero_in_campaign(
    request: SignedInRequest, hero_id: int, *, as_gm: bool = False
) -> tuple[Hero, Membership]:
    hero = hero_or_404(request.user, hero_id)
    if hero.campaign_id is None:
        raise Http404
    return hero, membership_or_404(request.user, hero.campaign_id, as_gm=as_gm)


def _page(request: SignedInRequest, hero_id: int, verdict: VerdictForm | None = None) -> HttpResponse:
    hero, membership = hero_in_campaign(request, hero_id)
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
        request, f"characters/campaigns/{'review_region' if request.htmx else 'review'}.html", context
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
    return render(request, "characters/campaigns/approval_control.html", approval_control(hero, request.user))


@require_POST
def give_verdict(request: SignedInRequest, hero_id: int) -> HttpResponse:
    hero, membership = hero_in_campaign(request, hero_id, as_gm=True)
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
    hero, _ = hero_in_campaign(request, hero_id, as_gm=True)
    known = next((each for each in WAIVERS if each == waiver), None)
    if not known:
        raise Http404
    rulings.set_waiver(hero, known, "waived" in request.POST, by=request.user, request_id=request_id(request))
    return _page(request, hero_id)


@require_POST
def assign_hero(request: SignedInRequest, hero_id: int) -> HttpResponse:
    hero, membership = hero_in_campaign(request, hero_id, as_gm=True)
    form = KeeperForm(request.POST, hero, membership)
    if not form.is_valid():
        messages.error(request, "That player is no longer in the campaign.")
    elif "keeper" in form.changed_data:
        with_hidden = form.cleaned_data.get("with_hidden", False)
        assign(hero, form.owner(), request.user, gms_own=form.gms_own(), with_hidden=with_hidden)
        messages.success(
            request,
            f"{hero} is now {'hidden from the players' if form.gms_own() else f'played by {form.owner()}'}.",
        )
    return redirect("characters:review", hero.pk)
