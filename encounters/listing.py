"""Which encounters to list, and which one a campaign is playing now."""

import zlib
from typing import Any

from django.db.models import QuerySet

from characters.models import Membership
from encounters.access import encounters_of
from encounters.models import Encounter
from weghero_site.accounts.models import User

Phase, Shelf = Encounter.Phase, Encounter.Shelf
CALLS = 2
_PHASES = [Phase.RUNNING, Phase.PREPARED, Phase.OVER]


def listed(encounters: QuerySet[Encounter]) -> list[Encounter]:
    """The encounters by phase: running, paused, prepared, then over, each with the last played first."""
    latest_first = encounters.defer("snapshot", "pause", "undone")
    return sorted(latest_first, key=lambda each: (_PHASES.index(Phase(each.phase)), each.shelf))


def fights_calling(user: User) -> dict[str, Any]:
    """What encounters/table/call.html shows: the fights that the user is a player in just now."""
    running = encounters_of(user).filter(phase=Phase.RUNNING, shelf=Shelf.NONE, campaign__archived=False)
    theirs = running.filter(role=Membership.Role.PLAYER)  # type: ignore[misc]
    fights = list(theirs.only("name")[:CALLS])
    return {
        "fights": fights,
        "revision": zlib.crc32(repr([(each.pk, each.name) for each in fights]).encode()),
    }


def latest_played(encounters: QuerySet[Encounter]) -> QuerySet[Encounter]:
    """The first of these is the one on the table. A paused fight stays so, or an older one would show."""
    return encounters.filter(shelf__in=[Shelf.NONE, Shelf.PAUSED]).exclude(phase=Phase.PREPARED)
