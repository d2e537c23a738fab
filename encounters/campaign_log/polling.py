"""The one query of a Table page's poll that finds nothing changed."""

import json
import zlib
from typing import Any

from django.db.models import F, Func, OuterRef, QuerySet, Subquery
from django.http import Http404

from characters.models import Hero, Membership
from encounters.models import Encounter
from weghero_site.common.prepared import MAX_ID, prepared

_CHECK_BITS = 24


def _sum(rows: QuerySet[Any], column: Any) -> Subquery:
    return Subquery(rows.order_by().values(total=Func(column, function="SUM")))


@prepared
def _states(user: Any, campaign_id: int) -> QuerySet[Any, Any]:
    heroes = Hero.objects.filter(campaign=OuterRef("campaign"), archived=False, binned=False)
    running = Encounter.objects.filter(
        campaign=OuterRef("campaign"), phase=Encounter.Phase.RUNNING, shelf=Encounter.Shelf.NONE
    )
    return Membership.objects.filter(user=user, campaign=campaign_id).values_list(
        "role",
        "campaign__log__revision",
        "campaign__log__open_revision",
        "campaign__log__own_revisions",
        _sum(heroes, F("revision") + F("pk")),
        _sum(heroes.filter(owner=OuterRef("user")), F("revision") + F("pk")),
        _sum(running, F("pk")),
        "campaign__archived",
    )


def changes_seen_by(player: int, open_revision: int | None, own_revisions: str | None) -> int:
    """From the columns of a `CampaignLog`, which are None until its first write."""
    return int((open_revision or 0) + json.loads(own_revisions or "{}").get(str(player), 0))


def revision_or_404(user: int, campaign_id: int) -> int:
    """A count of the seat's changes to the log, then a checksum of what else its page shows."""
    for role, gms, open_to_all, own, heroes, own_heroes, *rest in _states(user, min(campaign_id, MAX_ID)):
        gm = role == Membership.Role.GM
        count = (gms or 0) if gm else changes_seen_by(user, open_to_all, own)
        # An edit to a sheet must raise it, since the page drops a reply whose revision is lower than its own.
        check = zlib.crc32(repr((gm, rest)).encode()) + int((heroes if gm else own_heroes) or 0)
        return int(count << _CHECK_BITS | check % (1 << _CHECK_BITS))
    raise Http404
