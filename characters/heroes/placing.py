"""Where a hero plays, and whose it is."""

from collections.abc import Callable
from typing import Any

import msgspec
from django.db import transaction

from characters.heroes.revisions import CharacterDraft, Kind, SavedCharacter
from characters.models import Campaign, Hero, ShareLink
from characters.quotas import require_room_in
from characters.systems import plugin_of
from weghero_site.accounts.models import User
from weghero_site.common.transactions import wide_change


@wide_change()
def bring_in(hero: Hero, campaign: Campaign, by: User, *, gms_own: bool = False) -> SavedCharacter:
    if hero.gms_own and not gms_own:  # it may be a player's next, so its secrets stay behind
        hero = assign(hero, hero.owner, by).hero

    def change(draft: CharacterDraft[Any]) -> None:
        if draft.hero.campaign_id != campaign.pk:
            require_room_in(campaign)
        draft.hero.campaign, draft.hero.gms_own = campaign, gms_own

    return _move(hero, plugin_of(hero).linked_sheets_of(hero), by, change)


@wide_change()
def take_out(hero: Hero, by: User, preset: msgspec.Struct | None = None) -> SavedCharacter:
    """Takes the hero out of its campaign. With no `preset` it keeps the options that it had."""

    def change(draft: CharacterDraft[Any]) -> None:
        draft.hero.preset = msgspec.to_builtins(preset or plugin_of(hero).options_of(draft.hero))
        draft.hero.campaign = None
        draft.hero.gms_own = draft.hero.gms_own and preset is None

    return _move(hero, plugin_of(hero).linked_sheets_of(hero), by, change)


@wide_change()
def assign(
    hero: Hero, owner: User, by: User, *, gms_own: bool = False, with_hidden: bool = False
) -> SavedCharacter:
    """Gives the hero to a player, or makes it the GM's own. Hidden sheets come out only `with_hidden`."""
    plugin, revealed = plugin_of(hero), hero.gms_own and not gms_own
    linked = [] if revealed and not with_hidden else plugin.linked_sheets_of(hero)
    if revealed:
        # First, while the history is still the GM's secret: the change names each sheet that it unlinks.
        known = Hero.objects.visible_to(owner).filter(gms_own=False).values_list("reference", flat=True)
        kept = {*known, *(each.reference for each in (hero, *linked))}
        for each in (hero, *linked):
            plugin.cut_links(each, kept, by)

    def change(draft: CharacterDraft[Any]) -> None:
        if draft.hero.gms_own and not gms_own:
            draft.hero.handed_over = draft.hero.revision + 1
        if draft.hero.owner_id != owner.pk:
            ShareLink.objects.filter(hero=draft.hero).delete()  # or a hand-back would revive it
        draft.hero.owner, draft.hero.gms_own = owner, gms_own

    return _move(hero, linked, by, change)


def kept_with(hero: Hero) -> list[Hero]:
    """The sheets that are copied and shelved with it. A GM's thugs serve others too, so they are not."""
    return [] if hero.gms_own else plugin_of(hero).linked_sheets_of(hero)


@transaction.atomic
def _move(
    hero: Hero, linked: list[Hero], by: User, change: Callable[[CharacterDraft[Any]], None]
) -> SavedCharacter:
    """Moves the hero with its forms and followers, which its GM or new owner could not otherwise open."""

    def together(draft: CharacterDraft[Any]) -> None:
        change(draft)
        for other in linked:
            plugin_of(other).write(other.pk, by, change, Kind.MOVED)

    return plugin_of(hero).write(hero.pk, by, together, Kind.MOVED)
