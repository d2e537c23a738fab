"""The experience that an adventure's ending gives, and whether it has been given."""

from typing import NamedTuple

from django.db.models import Q

from characters.models import Award
from characters.systems.weghero.campaigns.ledger import BROUGHT
from encounters.adventure.script import Script
from encounters.models import CampaignEntry, Encounter

MOST_LISTED = 6


class EndingAward(NamedTuple):
    script: Script
    given: list[Award]


def ending_award(script: Script, last: Encounter) -> EndingAward:
    """An award counts if its note names the adventure, or if it was made once the last fight had begun."""
    for_it = Q(note__icontains=script.title)
    if begun := CampaignEntry.objects.filter(encounter=last).order_by("number").first():
        for_it |= Q(made__gte=begun.made)
    standing = Award.objects.filter(for_it, campaign=last.campaign_id, taken_back=False).exclude(note=BROUGHT)
    return EndingAward(script, list(standing.order_by("pk").prefetch_related("heroes")[:MOST_LISTED]))
