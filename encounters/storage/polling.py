"""The one query of a poll that finds nothing changed."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404

from characters.models import Membership
from encounters.access import encounters_of
from encounters.storage.seats import shown_revision
from weghero_site.accounts.models import User
from weghero_site.common.prepared import MAX_ID, prepared


@prepared
def _revisions(user: Any, encounter_id: int) -> QuerySet[Any, Any]:
    seated: QuerySet[Any] = encounters_of(user).filter(pk=encounter_id).order_by()
    return seated.values_list("role", "revision", "views", "handovers")


def revision_or_404(user: User, encounter_id: int) -> int:
    """The revision of the user's seat."""
    for role, revision, views, handovers in _revisions(user.pk, min(encounter_id, MAX_ID)):
        return int(revision if role == Membership.Role.GM else shown_revision(views, handovers, user.pk))
    raise Http404
