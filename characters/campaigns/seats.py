"""Starting, joining and leaving a campaign."""

import re
from itertools import chain, count

from django.db import transaction
from msgspec import Struct

from characters.heroes.placing import take_out
from characters.models import Campaign, Invitation, Membership
from characters.models.campaign import MAX_CAMPAIGN_NAME
from characters.systems import DEFAULT
from weghero_site.accounts.models import User
from weghero_site.common.transactions import wide_change


@transaction.atomic
def start_campaign(gm: User, name: str, options: Struct, system: str = DEFAULT) -> Campaign:
    campaign = Campaign(name=name, system=system)
    campaign.set_options(options)
    campaign.save()
    campaign.memberships.create(user=gm, role=Membership.Role.GM)
    campaign.invitations.create()
    return campaign


def unused_name(user: User, name: str) -> str:
    """The name, numbered if the user is already in a campaign that has it."""
    taken = set(Campaign.objects.filter(memberships__user=user).values_list("name", flat=True))
    stem, endings = re.sub(r" \(\d\d?\)$", "", name), (f" ({number})" for number in count(2))
    numbered = (stem[: MAX_CAMPAIGN_NAME - len(ending)] + ending for ending in endings)
    return next(each for each in chain([name], numbered) if each not in taken)


def revoke_invitations(campaign: Campaign | None) -> None:
    Invitation.objects.filter(campaign=campaign).update(revoked=True)


@transaction.atomic
def renew_invitation(campaign: Campaign | None) -> None:
    Invitation.objects.filter(campaign=campaign).delete()
    Invitation.objects.create(campaign=campaign)


@transaction.atomic
def set_archived(campaign: Campaign, archived: bool) -> None:
    """No link opens an archived campaign, and none that has said so opens again."""
    if campaign.archived != archived:
        campaign.archived = archived
        campaign.save(update_fields=["archived"])
        revoke_invitations(campaign)


@wide_change()
def leave(membership: Membership, by: User) -> None:
    """Takes a player out. Their heroes go with them, priced as they were."""
    # Taking one out takes its linked sheets too.
    while hero := membership.campaign.heroes.filter(owner=membership.user).order_by("pk").first():
        take_out(hero, by)
    membership.delete()


@wide_change()
def remove(membership: Membership, by: User) -> None:
    leave(membership, by)
    revoke_invitations(membership.campaign)  # or they could walk back in by the link they hold
