from typing import Any

from django import template

from characters.models import Campaign
from encounters.adventure.running import current, staged_in
from encounters.adventure.script import ADVENTURES

register = template.Library()


@register.inclusion_tag("encounters/adventure/offer.html", takes_context=True)
def adventure_offer(context: template.Context, campaign: Campaign) -> dict[str, Any]:
    if campaign.archived or campaign.system not in ADVENTURES:
        return {}
    staged = staged_in(campaign)
    return {
        "campaign": campaign,
        "script": ADVENTURES[campaign.system].script,
        "staged": staged,
        "now": current(staged),
        "csrf_token": context.get("csrf_token"),
    }


@register.inclusion_tag("encounters/adventure/hints.html")
def hints(system: str, gm: bool) -> dict[str, Any]:
    written = ADVENTURES[system].hints if system in ADVENTURES else ()
    return {
        "hints": [(each, words) for each in written if (words := each.gm if gm else each.player)],
        "gm": gm,
    }


@register.filter
def has_adventure(campaign: Campaign) -> bool:
    return bool(staged_in(campaign))
