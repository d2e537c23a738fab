"""One hero's page in a campaign: its approval, and whose it is."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from characters.access.heroes import hero_in_campaign, hero_or_404
from characters.campaigns import approval, referrals
from characters.campaigns.ruling_forms import KeeperForm, VerdictForm
from characters.models import Review
from characters.models.revision import DamagedVersion
from characters.systems import plugin_of
from characters.templatetags.approval import approval_control
from characters.templatetags.systems import part_or
from weghero_site.accounts.signed_in import SignedInRequest


def review_page(request: SignedInRequest, hero_id: int, verdict: VerdictForm | None = None) -> HttpResponse:
    hero, membership = hero_in_campaign(request.user, hero_id)
    approved, plugin = approval.last_approval(hero), plugin_of(hero)
    try:
        then = plugin.read(approved.revision.document_json) if approved else None
    except DamagedVersion as damage:
        messages.error(request, str(damage))
        approved = then = None
    context = {
        "membership": membership,
        "campaign": membership.campaign,
        "hero": hero,
        "standing": approval.standing_of(hero),
        "approved": approved,
        "reviews": hero.reviews.filter(campaign=membership.campaign).select_related("by").reverse(),
        "verdict": verdict or VerdictForm(),
        "keeper": KeeperForm(None, hero, membership),
        **plugin.review_context(hero, then),
    }
    template = (
        part_or(hero, "campaigns/review_region") if request.htmx else "characters/campaigns/review.html"
    )
    return render(request, template, context)


@require_safe
def review(request: SignedInRequest, hero_id: int) -> HttpResponse:
    return review_page(request, hero_id)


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
    hero, membership = hero_in_campaign(request.user, hero_id, as_gm=True)
    form = VerdictForm(request.POST)
    if not form.is_valid():
        return review_page(request, hero_id, form)
    # The verdict is on the sheet that the GM was looking at, whatever the player has done since.
    seen = get_object_or_404(hero.revisions, number=form.cleaned_data["revision"])
    approval.record(hero, form.cleaned_data["step"], request.user, seen, form.cleaned_data["note"])
    referred = form.cleaned_data["step"] == Review.Step.APPROVED and referrals.refer_again(hero, seen)
    standing = approval.standing_of(hero)
    if referred or standing is approval.ApprovalStatus.CHANGED:
        messages.warning(request, f"You approved {hero} as you saw it, but it has changed since.")
        return redirect("characters:review", hero.pk)
    messages.success(request, f"{hero} is {standing.words.lower()}.")
    return redirect(membership.campaign)
