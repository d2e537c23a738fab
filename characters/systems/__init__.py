"""The game systems that a campaign can play. Code that serves them all asks a `CharacterPlugin`."""

from characters.models import Campaign, Hero
from characters.systems.base import AnyCharacterPlugin
from characters.systems.megs.plugin import MegsCharacters
from characters.systems.weghero.plugin import WegHeroCharacters
from weghero_site.accounts.models import User

CHARACTER_PLUGINS: dict[str, AnyCharacterPlugin] = {
    each.key: each for each in (WegHeroCharacters(), MegsCharacters())
}
DEFAULT = WegHeroCharacters.key


def plugin_of(played: Campaign | Hero) -> AnyCharacterPlugin:
    return CHARACTER_PLUGINS[played.system]


def usual_plugin(user: User) -> AnyCharacterPlugin:
    """The game of their newest campaign. Pages that belong to no campaign begin with it."""
    seats = user.memberships.filter(campaign__archived=False).order_by("-pk")
    return CHARACTER_PLUGINS[seats.values_list("campaign__system", flat=True).first() or DEFAULT]
