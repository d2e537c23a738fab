"""Template tags for links that know when they are the current one."""

from django import template
from django.urls import reverse
from django.utils.html import format_html

register = template.Library()


@register.simple_tag(takes_context=True)
def nav_link(context: template.RequestContext, url_name: str, label: str) -> str:
    """Current on every page under its address."""
    url = reverse(url_name)
    request = context.get("request")  # the page for a crash is drawn without one
    return _link(url, label, bool(request and request.path.startswith(url)))


@register.simple_tag(takes_context=True)
def tab_link(context: template.RequestContext, url_name: str, label: str, *args: object) -> str:
    """Current on its own page alone."""
    url = reverse(url_name, args=args)
    return _link(url, label, context["request"].path == url)


def _link(url: str, label: str, current: bool) -> str:
    markup = '<a href="{}" aria-current="true">{}</a>' if current else '<a href="{}">{}</a>'
    return format_html(markup, url, label)
