"""How a shared page asks which game it is showing, and each game's own tags."""

from typing import Any

from django import template

from characters.models import Campaign, Hero
from characters.systems import CHARACTER_PLUGINS, DEFAULT, plugin_of, usual_plugin
from characters.systems.base import AnyCharacterPlugin

register = template.Library()
for _plugin in CHARACTER_PLUGINS.values():
    register.tags |= _plugin.template_tags.tags
    register.filters |= _plugin.template_tags.filters


@register.filter
def part(played: Campaign | Hero | str, name: str) -> str:
    """The template of a system's own piece of a page."""
    return f"characters/{played if isinstance(played, str) else played.system}/{name}.html"


@register.filter
def part_or(played: Campaign | Hero, shared: str) -> list[str]:
    """The templates for an include to try: the system's own of that name, then the shared one."""
    return [part(played, shared.rpartition("/")[2]), f"characters/{shared}.html"]


@register.filter
def played_as(campaign: Campaign) -> str:
    plugin = plugin_of(campaign)
    return plugin.describe(plugin.options_of(campaign))


@register.simple_tag(takes_context=True)
def page_plugin(context: template.Context) -> AnyCharacterPlugin:
    """The game of whatever the page is about, or else the visitor's usual one."""
    for name in ("campaign", "encounter", "hero", "page_game"):
        about: Any = context.get(name)
        if plugin := CHARACTER_PLUGINS.get(about if isinstance(about, str) else getattr(about, "system", "")):
            return plugin
    user = context.get("user")
    return usual_plugin(user) if user and user.is_authenticated else CHARACTER_PLUGINS[DEFAULT]


@register.inclusion_tag("characters/campaigns/system_choice.html")
def system_choice(chosen: str) -> dict[str, Any]:
    return {"plugins": CHARACTER_PLUGINS.values(), "chosen": chosen}
