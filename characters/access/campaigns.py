from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from characters.models import Membership
from weghero_site.accounts.models import User


def membership_or_404(user: User, campaign_id: int, *, as_gm: bool = False) -> Membership:
    """The user's place in a campaign, with the campaign loaded. The site's admin gets no way round it."""
    members = Membership.objects.select_related("campaign")
    membership = get_object_or_404(members, user=user, campaign_id=campaign_id)
    if as_gm and not membership.is_gm:
        raise PermissionDenied("Only the campaign's GM can do that.")
    return membership
