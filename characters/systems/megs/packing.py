"""A MEGS character's documents, on their way into a file and out of one, with its home-made entries."""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from characters.catalogue.home_made import checked
from characters.models import Campaign, Hero
from rules.data.megs import built_in_catalogue
from rules.engine.core.catalogue_keys import require_shown
from rules.engine.megs.sheet.block import StatBlock
from rules.engine.megs.sheet.blockfile import check_block
from rules.engine.megs.sheet.carrying import keys_used, with_home_made
from rules.engine.megs.sheet.entry import Entry
from rules.systems.megs.store import STORE, current_catalogue


def for_export(hero: Hero, block: StatBlock) -> StatBlock:
    return with_home_made(block, current_catalogue(hero.campaign_id), built_in_catalogue())


def packer(campaign: Campaign) -> Callable[[Hero, StatBlock], tuple[StatBlock, Sequence[Entry]]]:
    catalogue, built_in = current_catalogue(campaign.pk), built_in_catalogue()
    return lambda hero, block: (
        replace(block, entries=()),
        with_home_made(block, catalogue, built_in).entries,
    )


def unpacker(entries: Sequence[Any]) -> Callable[[Raw, bool], StatBlock]:
    """Of the entries that this catalogue lacks, the last version holds all, and any other those it needs."""
    catalogue = current_catalogue(None)
    lacking = tuple(entry for entry in checked(STORE, entries) if entry.key not in catalogue.shown)
    together = catalogue.carrying(lacking)

    def unpack(version: Raw, last: bool) -> StatBlock:
        block = replace(_read(version), entries=())
        keys = keys_used(block, together) if lacking or together.withheld else set()
        require_shown(keys, together.withheld)
        return replace(block, entries=tuple(entry for entry in lacking if last or entry.key in keys))

    return unpack


def _read(version: Raw) -> StatBlock:
    return replace(check_block(msgspec.json.decode(version)), campaign=None, portrait=b"")
