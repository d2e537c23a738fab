"""What printed sheets and cards ask for."""

from typing import Any

from django import template

register = template.Library()

_BOX_WORTH = (1, 2, 5, 10, 25, 100, 500)


@register.inclusion_tag("characters/paper/track.html")
def track(points: int, most_boxes: int = 60) -> dict[str, Any]:
    """Boxes that count down. Where there would be too many, each stands for several points."""
    worth = next((each for each in _BOX_WORTH if points <= each * most_boxes), points)
    return {"boxes": [points, *range((points - 1) // worth * worth, 0, -worth)] if points > 0 else []}
