"""The game systems that a campaign can play. Code that serves them all asks a `Ruleset`."""

from characters.models import Campaign, Hero
from characters.systems.base import AnyRuleset
from characters.systems.megs import MegsRuleset
from characters.systems.weghero import WegHeroRuleset
from weghero_site.accounts.models import User

RULESETS: dict[str, AnyRuleset] = {each.key: each for each in (WegHeroRuleset(), MegsRuleset())}
DEFAULT = WegHeroRuleset.key


def ruleset_of(played: Campaign | Hero) -> AnyRuleset:
    return RULESETS[played.system]


def usual_ruleset(user: User) -> AnyRuleset:
    """That of the campaign they joined last. It decides where pages that belong to no campaign begin."""
    seats = user.memberships.filter(campaign__archived=False).order_by("-pk")
    return RULESETS[seats.values_list("campaign__system", flat=True).first() or DEFAULT]
