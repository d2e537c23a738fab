"""WEG HERO's steps in storing a sheet, which is priced before and after each change."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from typing import cast

from msgspec.structs import replace

from characters.heroes import revisions
from characters.heroes.revisions import CharacterDraft, Kind, SavedCharacter
from characters.heroes.writing import CharacterWriter
from characters.models import Campaign, Hero
from characters.systems.weghero.campaigns import ledger
from characters.systems.weghero.linked.payers import links_in
from characters.systems.weghero.linked.room import require_room
from characters.systems.weghero.sheets import PricingContext, pricing_of
from characters.systems.weghero.stored import SYSTEM, options_of
from rules.engine.core.sheet_changes import SheetChange
from rules.engine.weghero.sheet.catalogue import Catalogue
from rules.engine.weghero.sheet.edits.difference import differences, prices_of, repricings
from rules.engine.weghero.sheet.hero import Hero as HeroFile
from rules.engine.weghero.sheet.hero import with_ids
from rules.engine.weghero.sheet.herofile import load_hero
from rules.engine.weghero.sheet.memory import PriceMemory
from rules.engine.weghero.sheet.options import PRESETS, Options
from rules.engine.weghero.sheet.sheet import Sheet
from weghero_site.accounts.models import User


@dataclass
class HeroDraft(CharacterDraft[HeroFile]):
    catalogue: Catalogue
    memory: PriceMemory  # for a change that tries several versions


@dataclass(frozen=True)
class SavedHero(SavedCharacter):
    sheet: Sheet
    pricing: PricingContext


class HeroWriter(CharacterWriter[HeroFile]):
    system = SYSTEM
    load = staticmethod(load_hero)

    def __init__(self, hero: Hero, document: HeroFile) -> None:
        super().__init__(hero, document)
        self.campaign_id = hero.campaign_id
        self.pricing = pricing_of(hero, document)
        self.sheet = self.pricing.appraise(document)

    @classmethod
    def first_version(cls, hero: Hero, document: HeroFile, author: User) -> HeroFile:
        return ledger.arriving(hero, with_ids(replace(document, campaign=None)), author)

    def begin(self) -> HeroDraft:
        self.record_repricings(repricings(self.hero.prices, self.sheet))
        catalogue = self.pricing.catalogue.carrying(self.document.entries)
        return HeroDraft(self.hero, self.document, catalogue, copy(self.pricing.memory))

    def corrected(self, edited: HeroFile, kind: Kind, author: User) -> HeroFile:
        edited, was = with_ids(edited), self.document
        if self.hero.campaign_id != self.campaign_id:
            return ledger.arriving(self.hero, edited, author)
        if kind is Kind.EDIT and (edited.experience, edited.waivers) == (was.experience, was.waivers):
            return edited  # an ordinary edit moves neither, so it is spared the queries
        return ledger.applied(self.hero, edited)

    def changes_to(self, after: HeroFile, kind: Kind) -> list[SheetChange]:
        had = self.pricing.linked
        if kind is Kind.MOVED:
            self.pricing = pricing_of(self.hero, after)
        elif links_in([after]) != links_in([self.document]):
            self.pricing = pricing_of(self.hero, after, catalogue=self.pricing.catalogue)
        if kind is Kind.EDIT:
            require_room(self.hero, self.document, had, after, self.pricing.linked)
        before, self.sheet = self.sheet, self.pricing.appraise(after)
        return list(differences(before, self.sheet))

    def place(self) -> dict[str, str]:
        return revisions.place_of(self.hero, f"none ({options_of(self.hero).points} points)")

    def record(
        self, kind: Kind, author: User | None, changes: list[SheetChange], request_id: str = ""
    ) -> None:
        self.hero.prices = prices_of(self.sheet)
        revisions.record(self.hero, self.sheet.hero, kind, author, changes, request_id, self.sheet.total)

    def saved(self, changes: list[SheetChange]) -> SavedHero:
        return SavedHero(self.hero, changes, self.sheet, self.pricing)


def create_hero(
    owner: User,
    document: HeroFile,
    campaign: Campaign | None = None,
    *,
    preset: Options | None = None,
    gms_own: bool = False,
    by: User | None = None,
    request_id: str = "",
) -> Hero:
    """Stores a checked document. Only a GM (`by`, or else the owner) brings experience into a campaign."""
    options = preset or document.campaign or PRESETS[min(PRESETS)]
    return HeroWriter.create(
        owner, document, campaign, options, gms_own=gms_own, by=by, request_id=request_id
    )


def write_hero(
    hero_id: int,
    author: User,
    change: Callable[[HeroDraft], None],
    *,
    kind: Kind = Kind.EDIT,
    request_id: str = "",
    notes: Sequence[SheetChange] = (),
) -> SavedHero:
    return cast(SavedHero, HeroWriter.write(hero_id, author, change, kind, request_id, notes))
