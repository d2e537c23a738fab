"""Where a hero plays, and whose it is."""

import msgspec
from msgspec.structs import replace

from characters.access.heroes import runs
from characters.heroes.writing import Draft, Kind, Written, write_hero
from characters.models import Campaign, Hero
from rules.engine.sheet.options import Options
from weghero_site.accounts.models import User


def bring_in(hero: Hero, campaign: Campaign, by: User, *, gms_own: bool = False) -> Written:
    """Experience and waivers are this campaign's GM's to give, so a player's hero arrives with none."""

    def change(draft: Draft) -> None:
        if draft.hero.campaign_id != campaign.pk and not runs(by, campaign.pk):
            draft.document = replace(draft.document, experience=0, waivers=())
        draft.hero.campaign, draft.hero.gms_own = campaign, gms_own

    return write_hero(hero.pk, by, change, kind=Kind.MOVED)


def take_out(hero: Hero, by: User, preset: Options | None = None) -> Written:
    """Out of any campaign. With no `preset` it keeps the options that it had."""

    def change(draft: Draft) -> None:
        draft.hero.preset = msgspec.to_builtins(preset or draft.hero.read_options())
        draft.hero.campaign = None
        draft.hero.gms_own = draft.hero.gms_own and preset is None

    return write_hero(hero.pk, by, change, kind=Kind.MOVED)


def assign(hero: Hero, owner: User, by: User, *, gms_own: bool = False) -> Written:
    """Gives the hero to a player, or makes it the GM's own."""

    def change(draft: Draft) -> None:
        if draft.hero.gms_own and draft.hero.owner != owner:
            draft.hero.handed_over = draft.hero.revision + 1
        draft.hero.owner, draft.hero.gms_own = owner, gms_own

    return write_hero(hero.pk, by, change, kind=Kind.MOVED)
