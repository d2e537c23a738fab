"""The only code that stores a stat block."""

from collections.abc import Callable

import msgspec
from django.db import transaction
from msgspec.structs import replace

from characters.heroes import revisions
from characters.heroes.revisions import CharacterDraft, Kind, SavedCharacter
from characters.models import Campaign, Hero
from rules.engine.megs.methods import MegsOptions
from rules.engine.megs.sheet.block import StatBlock, with_ids
from rules.engine.megs.sheet.blockfile import dump_block, load_block
from rules.engine.megs.sheet.difference import differences
from weghero_site.accounts.models import User

SYSTEM = "megs"


@transaction.atomic
def create_block(
    owner: User,
    block: StatBlock,
    campaign: Campaign | None = None,
    *,
    preset: MegsOptions | None = None,
    gms_own: bool = False,
) -> Hero:
    options = msgspec.to_builtins(preset or block.campaign or MegsOptions())
    block = with_ids(revisions.read_back(replace(block, campaign=None)))
    hero = Hero.objects.create(
        owner=owner, campaign=campaign, system=SYSTEM, document={}, preset=options, gms_own=gms_own
    )
    revisions.record(hero, dump_block(block), Kind.CREATED, owner, [])
    return hero


@transaction.atomic
def write_block(
    hero_id: int,
    author: User,
    change: Callable[[CharacterDraft[StatBlock]], None],
    kind: Kind,
    request_id: str = "",
) -> SavedCharacter:
    """Applies `change` to the block as it is now. The caller has checked access."""
    hero = revisions.locked(hero_id)
    if revisions.is_retry(hero, request_id):
        return SavedCharacter(hero, [])
    before, place = load_block(hero.document), revisions.place_of(hero)
    portrait = hero.portrait_tag
    change(draft := CharacterDraft(hero, before))
    pictured = revisions.portrait_changes(portrait, hero)
    after = revisions.read_back(draft.document)
    if kind is Kind.RESTORE and hero.campaign_id and not hero.gms_own:
        after = replace(after, hero_points=before.hero_points)  # or it would undo awards and payments
    if revisions.needs_no_revision(kind, altered=after != before or bool(pictured)):
        return SavedCharacter(hero, [])
    changes = [*revisions.moves(place, revisions.place_of(hero)), *pictured, *differences(before, after)]
    revisions.record(hero, dump_block(after), kind, author, changes, request_id)
    return SavedCharacter(hero, changes)
