"""How a shared page asks which game it is showing."""

from typing import Any

from django import template

from characters.models import Campaign, Hero
from characters.systems import CHARACTER_PLUGINS, DEFAULT, plugin_of, usual_plugin
from characters.systems.base import AnyCharacterPlugin

register = template.Library()


@register.filter
def part(played: Campaign | Hero | str, name: str) -> str:
    """The template of a system's own piece of a page."""
    return f"characters/{played if isinstance(played, str) else played.system}/{name}.html"


@register.filter
def played_as(campaign: Campaign) -> str:
    ruleset = plugin_of(campaign)
    return ruleset.describe(ruleset.options_of(campaign))


@register.simple_tag(takes_context=True)
def page_ruleset(context: template.Context) -> AnyCharacterPlugin:
    """The game of whatever the page is about, or else the visitor's usual one."""
    for name in ("campaign", "encounter", "hero", "page_game"):
        about: Any = context.get(name)
        if ruleset := CHARACTER_PLUGINS.get(
            about if isinstance(about, str) else getattr(about, "system", "")
        ):
            return ruleset
    user = context.get("user")
    return usual_plugin(user) if user and user.is_authenticated else CHARACTER_PLUGINS[DEFAULT]


@register.inclusion_tag("characters/campaigns/system_choice.html")
def system_choice(chosen: str) -> dict[str, Any]:
    return {"rulesets": CHARACTER_PLUGINS.values(), "chosen": chosen}
