"""How a shared page asks which game it is showing."""

from typing import Any

from django import template

from characters.models import Campaign, Hero
from characters.systems import DEFAULT, RULESETS, ruleset_of, usual_ruleset
from characters.systems.base import AnyRuleset

register = template.Library()


@register.filter
def part(played: Campaign | Hero | str, name: str) -> str:
    """The template of a system's own piece of a page."""
    return f"characters/{played if isinstance(played, str) else played.system}/{name}.html"


@register.filter
def played_as(campaign: Campaign) -> str:
    ruleset = ruleset_of(campaign)
    return ruleset.describe(ruleset.options_of(campaign))


@register.simple_tag(takes_context=True)
def page_ruleset(context: template.Context) -> AnyRuleset:
    """The game of whatever the page is about, or else the visitor's usual one."""
    for name in ("campaign", "encounter", "hero", "page_game"):
        about: Any = context.get(name)
        if ruleset := RULESETS.get(about if isinstance(about, str) else getattr(about, "system", "")):
            return ruleset
    user = context.get("user")
    return usual_ruleset(user) if user and user.is_authenticated else RULESETS[DEFAULT]


@register.inclusion_tag("characters/campaigns/system_choice.html")
def system_choice(chosen: str) -> dict[str, Any]:
    return {"rulesets": RULESETS.values(), "chosen": chosen}
