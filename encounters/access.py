"""Who has a seat at an encounter: 404 for an outsider, 403 for a player where only the GM may."""

from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import F, Q, QuerySet
from django.http import Http404

from characters.models import Membership
from encounters.models import Encounter
from rules.engine.fight.seat import Seat
from weghero_site.accounts.models import User
from weghero_site.common.prepared import MAX_ID, prepared_models


@dataclass(frozen=True, slots=True)
class Visitor:
    user: User
    gm: bool

    @property
    def seat(self) -> Seat:
        return Seat(self.gm, frozenset({self.user.pk}))


def closed_to(encounter: Encounter, visitor: Visitor) -> str:
    """Why the visitor can only watch, if that is so. The GM can play on in any fight."""
    if visitor.gm:
        return ""
    if encounter.shelf == Encounter.Shelf.PAUSED:
        return "This fight is paused until the GM resumes it."
    if encounter.shelf or encounter.campaign.archived:
        return "This fight is in the archive until the GM brings it back."
    return ""


def encounters_of(user: User) -> QuerySet[Encounter]:
    """Each with the user's `role`. What is in preparation or in the bin does not exist for players."""
    seated = Encounter.objects.filter(campaign__memberships__user=user)
    seated = seated.annotate(role=F("campaign__memberships__role"))
    unseen = Q(phase=Encounter.Phase.PREPARED) | Q(shelf=Encounter.Shelf.BIN)
    return seated.filter(Q(role=Membership.Role.GM) | ~unseen)


@prepared_models
def _seated(user: Any, encounter_id: int) -> QuerySet[Encounter]:
    return encounters_of(user).filter(pk=encounter_id).select_related("campaign").order_by()


def encounter_or_404(user: User, encounter_id: int, *, as_gm: bool = False) -> tuple[Encounter, Visitor]:
    encounter = next(iter(_seated(user.pk, min(encounter_id, MAX_ID))), None)
    if encounter is None:
        raise Http404
    visitor = Visitor(user, encounter.role == Membership.Role.GM)  # type: ignore[attr-defined]
    if as_gm and not visitor.gm:
        raise PermissionDenied("Only the campaign's GM can do that.")
    return encounter, visitor
