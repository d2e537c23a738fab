"""MEGS's steps in storing a stat block."""

from collections.abc import Callable

from msgspec.structs import replace

from characters.heroes import revisions
from characters.heroes.revisions import CharacterDraft, Kind, SavedCharacter
from characters.heroes.writing import CharacterWriter
from characters.models import Campaign, Hero
from rules.engine.core.sheet_changes import SheetChange
from rules.engine.megs.methods import MegsOptions
from rules.engine.megs.sheet.block import StatBlock, with_ids
from rules.engine.megs.sheet.blockfile import dump_block, load_block
from rules.engine.megs.sheet.difference import differences
from weghero_site.accounts.models import User

SYSTEM = "megs"


class BlockWriter(CharacterWriter[StatBlock]):
    system = SYSTEM
    load = staticmethod(load_block)
    dump = staticmethod(dump_block)

    @classmethod
    def first_version(cls, hero: Hero, document: StatBlock, author: User) -> StatBlock:
        return with_ids(revisions.read_back(replace(document, campaign=None)))

    def corrected(self, edited: StatBlock, kind: Kind, author: User) -> StatBlock:
        if kind is Kind.RESTORE and self.hero.campaign_id and not self.hero.gms_own:
            return replace(
                edited, hero_points=self.document.hero_points
            )  # or it would undo awards and payments
        return edited

    def changes_to(self, after: StatBlock, kind: Kind) -> list[SheetChange]:
        return list(differences(self.document, after))


def create_block(
    owner: User,
    block: StatBlock,
    campaign: Campaign | None = None,
    *,
    preset: MegsOptions | None = None,
    gms_own: bool = False,
) -> Hero:
    return BlockWriter.create(
        owner, block, campaign, preset or block.campaign or MegsOptions(), gms_own=gms_own
    )


def write_block(
    hero_id: int,
    author: User,
    change: Callable[[CharacterDraft[StatBlock]], None],
    kind: Kind,
    request_id: str = "",
) -> SavedCharacter:
    return BlockWriter.write(hero_id, author, change, kind, request_id)
