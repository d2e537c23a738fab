"""MEGS's steps in storing a stat block."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from characters.access.heroes import runs
from characters.campaigns import referrals
from characters.heroes import revisions
from characters.heroes.revisions import CharacterDraft, Kind, SavedCharacter
from characters.heroes.writing import CharacterWriter
from characters.models import Campaign, Hero
from characters.systems.megs.purchases import in_a_party, owed_to_fights, purchases_for
from rules.engine.core.sheet_changes import SheetChange
from rules.engine.core.words import counted
from rules.engine.megs.methods import MegsOptions
from rules.engine.megs.sheet.block import StatBlock, with_ids
from rules.engine.megs.sheet.blockfile import load_block
from rules.engine.megs.sheet.difference import differences, prices_shown, repricings
from rules.engine.megs.sheet.purchases import Purchases, settled
from rules.engine.megs.sheet.resolving import completed, unresolved
from rules.systems.megs.store import current_catalogue
from weghero_site.accounts.models import User

SYSTEM = "megs"


@dataclass
class BlockDraft(CharacterDraft[StatBlock]):
    purchases: Purchases  # as they were before the change


@dataclass(frozen=True)
class SavedBlock(SavedCharacter):
    purchases: Purchases


class BlockWriter(CharacterWriter[StatBlock]):
    system = SYSTEM
    load = staticmethod(load_block)

    def __init__(self, hero: Hero, document: StatBlock) -> None:
        super().__init__(hero, document)
        self.catalogue = current_catalogue(hero.campaign_id)
        self.purchases = purchases_for(hero, document, self.catalogue)
        self._campaign_id, self._all_points = hero.campaign_id, self.purchases.all_points

    @classmethod
    def first_version(cls, hero: Hero, document: StatBlock, author: User) -> StatBlock:
        block = with_ids(revisions.read_back(unresolved(replace(document, campaign=None))))
        return completed(block, current_catalogue(hero.campaign_id))

    def begin(self) -> BlockDraft:
        self.record_repricings(repricings(self.hero.prices, self.purchases.sheet))
        return BlockDraft(self.hero, self.document, self.purchases)

    def corrected(self, edited: StatBlock, kind: Kind, author: User) -> StatBlock:
        was, edited = self.document, completed(edited, self.catalogue)
        if kind is Kind.RESTORE and (in_a_party(self.hero) or was.in_play or edited.in_play):
            edited = replace(edited, hero_points=was.hero_points)  # or it would undo awards and payments
        if not (was.in_play or edited.in_play):
            return edited
        now = purchases_for(self.hero, edited, self.catalogue)
        return settled(now, self.purchases, lambda: owed_to_fights(self.hero))

    def changes_to(self, after: StatBlock, kind: Kind) -> list[SheetChange]:
        if kind is Kind.MOVED:
            self.catalogue = current_catalogue(self.hero.campaign_id)
        before, self.purchases = self.purchases, purchases_for(self.hero, after, self.catalogue)
        return differences(before, self.purchases)

    def record(
        self, kind: Kind, author: User | None, changes: list[SheetChange], request_id: str = ""
    ) -> None:
        sheet = self.purchases.sheet
        self.hero.prices = prices_shown(sheet)
        revisions.record(self.hero, self.document, kind, author, changes, request_id, sheet.total)
        if author and (why := self._unawarded_points(kind)) and not runs(author, self.hero.campaign_id):
            referrals.refer(self.hero, author, why)

    def _unawarded_points(self, kind: Kind) -> str:
        """An approval stands while Hero Points come and go, so the GM is told of any that they never gave."""
        hero, has = self.hero, self.document.hero_points
        if kind is Kind.RULING or not in_a_party(hero):
            return ""
        if kind is Kind.MOVED:
            is_back = has and hero.campaign_id != self._campaign_id and referrals.was_approved(hero)
            return f"Came back to the campaign with {counted(has, 'Hero Point')}." if is_back else ""
        gained = self.purchases.all_points - self._all_points
        return f"Raised its Hero Points by hand, from {has - gained:,}." if gained > 0 else ""

    def saved(self, changes: list[SheetChange]) -> SavedBlock:
        return SavedBlock(self.hero, changes, self.purchases)


def as_it_is(hero: Hero) -> SavedBlock:
    return BlockWriter(hero, load_block(hero.document_json)).saved([])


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
