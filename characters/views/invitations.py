from typing import Any

import segno
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from characters.access.campaigns import membership_or_404
from characters.campaigns import seats
from characters.models import Campaign, Invitation
from weghero_site.accounts.forms import SignUpForm
from weghero_site.accounts.signed_in import SignedInRequest
from weghero_site.common.errors import error_page
from weghero_site.common.lan import link_for_others, reachable_by_others


def invitation_context(request: HttpRequest, campaign: Campaign | None) -> dict[str, Any]:
    """What characters/campaigns/invitation.html shows."""
    invitation = Invitation.objects.open().filter(campaign=campaign).last()
    if not invitation:
        return {}
    link = link_for_others(request, invitation.get_absolute_url())
    qr_code = segno.make_qr(link).svg_data_uri(scale=6, light="#fff") if reachable_by_others(link) else None
    return {"invitation": invitation, "link": link, "qr_code": qr_code}


def _change_invitation(request: HttpRequest, campaign: Campaign | None) -> None:
    if "revoke" in request.POST:
        seats.revoke_invitations(campaign)
    else:
        seats.renew_invitation(campaign)


@require_POST
def campaign_invitation(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    campaign = membership_or_404(request.user, campaign_id, as_gm=True).campaign
    _change_invitation(request, campaign)
    return redirect(campaign)


def invite(request: SignedInRequest) -> HttpResponse:
    """The admin's invitation, which gives an account and no campaign."""
    if not request.user.is_superuser:
        raise PermissionDenied("Only the admin can invite someone without a campaign.")
    if request.method == "POST":
        _change_invitation(request, None)
        return redirect("characters:invite")
    return render(request, "characters/campaigns/invite.html", invitation_context(request, None))


@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = Invitation.objects.open().filter(token=token).first()
    if not invitation:
        advice = "It has expired or been withdrawn, or part of it is missing. Ask for a new link."
        return error_page(request, 404, "That invitation is closed", advice)
    campaign, posted = invitation.campaign, request.method == "POST"
    user = request.user if request.user.is_authenticated else None
    if user and (not campaign or campaign.memberships.filter(user=user).exists()):
        return redirect(campaign or "/")

    form = None if user else SignUpForm(request.POST if posted else None)
    if form and (user := form.create_user(request)):
        login(request, user)
    if not (user and posted):
        return render(request, "characters/campaigns/join.html", {"campaign": campaign, "form": form or ""})
    if campaign:
        campaign.memberships.get_or_create(user=user)
    messages.success(request, f"Welcome to {campaign or 'WEG HERO'}, {user}.")
    return redirect(campaign or "/")
