"""The one query of a poll that finds nothing changed."""

from django.db import connection
from django.http import Http404

from characters.models import Membership
from encounters.models import Encounter
from encounters.storage.seats import revision_of
from weghero_site.accounts.models import User

# Written out, because building this query costs more than all the rest of a poll.
_POLL = f"""
    SELECT role, phase, shelf, revision, views, handovers
    FROM {Encounter._meta.db_table} AS encounter JOIN {Membership._meta.db_table} USING (campaign_id)
    WHERE encounter.id = %s AND user_id = %s
"""
_MAX_ID = 2**63 - 1


def revision_or_404(user: User, encounter_id: int) -> int:
    """The revision of the user's seat. It admits the same people as `encounters_of`."""
    with connection.cursor() as cursor:
        cursor.execute(_POLL, [min(encounter_id, _MAX_ID), user.pk])
        for role, phase, shelf, revision, views, handovers in cursor.fetchall():
            if role == Membership.Role.GM:
                return int(revision)
            if phase != Encounter.Phase.PREPARED and shelf != Encounter.Shelf.BIN:
                return revision_of(views, user.pk).revision + int(handovers)
    raise Http404
