"""Where a hero plays, and whose it is."""

from collections.abc import Callable
from typing import Any

import msgspec
from django.db import transaction

from characters.access.heroes import runs
from characters.heroes.bodies import bodies_of
from characters.heroes.revisions import Drafted, Kind, Saved
from characters.models import Campaign, Hero
from characters.quotas import require_room_in
from characters.systems import ruleset_of
from weghero_site.accounts.models import User
from weghero_site.transactions import wide_change


@wide_change()
def bring_in(hero: Hero, campaign: Campaign, by: User, *, gms_own: bool = False) -> Saved:
    def change(draft: Drafted[Any]) -> None:
        if draft.hero.campaign_id != campaign.pk:
            require_room_in(campaign)
            if not runs(by, campaign.pk):
                draft.document = ruleset_of(hero).arriving(draft.document)
        draft.hero.campaign, draft.hero.gms_own = campaign, gms_own

    return _move(hero, by, change)


@wide_change()
def take_out(hero: Hero, by: User, preset: msgspec.Struct | None = None) -> Saved:
    """Out of any campaign. With no `preset` it keeps the options that it had."""

    def change(draft: Drafted[Any]) -> None:
        draft.hero.preset = msgspec.to_builtins(preset or ruleset_of(hero).options_of(draft.hero))
        draft.hero.campaign = None
        draft.hero.gms_own = draft.hero.gms_own and preset is None

    return _move(hero, by, change)


@wide_change()
def assign(hero: Hero, owner: User, by: User, *, gms_own: bool = False) -> Saved:
    """Gives the hero to a player, or makes it the GM's own."""

    def change(draft: Drafted[Any]) -> None:
        if draft.hero.gms_own and draft.hero.owner != owner:
            draft.hero.handed_over = draft.hero.revision + 1
        draft.hero.owner, draft.hero.gms_own = owner, gms_own

    return _move(hero, by, change)


@transaction.atomic
def _move(hero: Hero, by: User, change: Callable[[Drafted[Any]], None]) -> Saved:
    """Its forms and followers go with it, or its GM or new owner could not open them."""
    bodies = bodies_of(hero)

    def together(draft: Drafted[Any]) -> None:
        change(draft)
        for body in bodies:
            ruleset_of(body).write(body.pk, by, change, Kind.MOVED)

    return ruleset_of(hero).write(hero.pk, by, together, Kind.MOVED)
