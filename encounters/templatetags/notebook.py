from typing import Any

from django import template
from django.db.models import QuerySet

from encounters.models import Handout, Screen
from encounters.notebook.markdown import as_html
from weghero_site.common.prepared import prepared

register = template.Library()
register.filter("markdown", as_html)


@register.inclusion_tag("encounters/notebook/on_screen.html")
def handout_on_screen(screen: Screen) -> dict[str, Any]:
    handout = Handout.objects.on_screen().filter(campaign=screen.campaign_id).first()
    return {"screen": screen, "handout": handout}


@register.inclusion_tag("encounters/notebook/cue.html")
def handout_cue(campaign_id: int) -> dict[str, Any]:
    """Tells a player's page which handout to open by itself."""
    return {"campaign_id": campaign_id, "shown": _on_screen(campaign_id)}


@prepared
def _on_screen(campaign_id: int) -> QuerySet[Any, Any]:
    return Handout.objects.on_screen().filter(campaign=campaign_id).values_list("key", "showing")[:1]
