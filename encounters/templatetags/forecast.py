from django import template

from rules.engine.core.percentages import percent
from rules.engine.forecast.report import interval

register = template.Library()
register.filter("share", percent)
register.filter("interval", interval)


@register.filter
def width(share: float) -> str:
    return f"{share:.1%}"
