from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import Any

from django.db.models import QuerySet
from msgspec import Raw

from characters.catalogue import home_made
from characters.editing.state import EditorState
from characters.models import Campaign, Hero
from characters.packing.shapes import PackedCharacter, Rename
from characters.skills import ComparedSkill
from characters.systems.base import ArrivingEntries, CharacterPlugin
from characters.systems.weghero import (
    arrivals,
    files,
    move_notes,
    packing,
    sheets,
    skills,
    tags,
)
from characters.systems.weghero.builder.page import builder_context, price_stamp
from characters.systems.weghero.campaigns import ledger, review
from characters.systems.weghero.catalogue_users import WegHeroBuyers
from characters.systems.weghero.linked import choosing, payers, room
from characters.systems.weghero.linked.relinking import relinked
from characters.systems.weghero.stored import SYSTEM, document_of, options_of
from characters.systems.weghero.writing import HeroDraft, HeroWriter, SavedHero
from rules.data.starters.field import contender_of
from rules.engine.core.emblems import Looks
from rules.engine.core.entered import Entered
from rules.engine.fight.ties import Tie
from rules.engine.forecast.rating import Contender
from rules.engine.weghero.combat.system import WEG_HERO
from rules.engine.weghero.sheet.catalogue import Catalogue, Entry
from rules.engine.weghero.sheet.edits.undo import reverted
from rules.engine.weghero.sheet.edits.values import set_value, value_at
from rules.engine.weghero.sheet.hero import Hero as HeroFile
from rules.engine.weghero.sheet.options import PRESETS, Options
from rules.engine.weghero.sheet.sheet import Sheet
from rules.engine.weghero.text import writing as d6_writing
from rules.engine.weghero.ties import ties_of
from rules.formats.plugin import ImportSettings
from rules.systems.weghero.store import STORE, current_catalogue
from weghero_site.accounts.models import User


class WegHeroCharacters(CharacterPlugin[HeroFile, Options]):
    key = SYSTEM
    name = "WEG HERO"
    odds_url = "odds:attack"
    rules_url = "rules:index"
    editor_page = "characters/weghero/builder/page.html"
    editor_region = "characters/weghero/builder/sheet.html"
    urls = "characters.systems.weghero.urls"
    template_tags = tags.register
    writer = HeroWriter
    options_type = Options
    presets = {str(points): options for points, options in PRESETS.items()}

    def ready(self) -> None:
        STORE.users = WegHeroBuyers()

    def describe(self, options: Options) -> str:
        return f"{options.points} points"

    def contenders(self, heroes: Sequence[Hero]) -> dict[Hero, Contender]:
        priced = sheets.sheets_of(heroes)
        return {hero: contender_of(priced[hero.pk]) for hero in heroes}

    def needing_approval(self, document: HeroFile) -> HeroFile:
        return review.needing_approval(document)

    def review_context(self, hero: Hero, approved: HeroFile | None) -> dict[str, Any]:
        return review.review_context(hero, approved)

    def priced_by(self, heroes: QuerySet[Hero]) -> object:
        return sheets.priced_by(heroes)

    def reverted(self, document: HeroFile, before: HeroFile, after: HeroFile) -> HeroFile:
        return reverted(document, before, after)

    def move_notes(self, was: Hero, now: Hero) -> list[str]:
        return list(move_notes.notes(was, now))

    def linked_sheets_of(self, hero: Hero) -> list[Hero]:
        return payers.linked_sheets_of(hero)

    def size_of(self, hero: Hero) -> int:
        return room.whole_size(hero)

    def without_linked_sheets(self, heroes: QuerySet[Hero]) -> QuerySet[Hero]:
        return payers.without_linked_sheets(heroes)

    def relinked(self, document: HeroFile, rename: Rename) -> HeroFile:
        return relinked(document, rename)

    def cut_links(self, hero: Hero, kept: Container[str], by: User) -> None:
        choosing.cut_links(hero, kept, by)

    def exported(self, hero: Hero) -> bytes:
        return files.file_of(hero)

    def sheets_of(self, heroes: Iterable[Hero]) -> dict[int, Sheet]:
        return sheets.sheets_of(heroes)

    def skills_compared(self, sheets: Sequence[tuple[Sheet, bool]]) -> Iterable[ComparedSkill]:
        return skills.compared(sheets)

    def ties(self, sheet: Sheet) -> Iterable[Tie]:
        return ties_of(sheet)

    def looks(self, sheet: Sheet) -> Looks:
        return WEG_HERO.looks(sheet.fighter, powers=True)

    def as_text(self, hero: Hero) -> str:
        return d6_writing.write(sheets.exported(hero), current_catalogue(hero.campaign_id))

    def links_in(self, document: bytes) -> set[str]:
        return payers.links_in([self.read(Raw(document))])

    def packer(
        self, campaign: Campaign, links: Mapping[Hero, set[str]], rename: Rename
    ) -> Callable[[Hero, HeroFile], tuple[HeroFile, Sequence[Entry]]]:
        return packing.packer(links, rename)

    def unpacker(
        self, entries: Sequence[Any], options: Options, rename: Rename
    ) -> Callable[[Raw, bool], HeroFile]:
        return packing.unpacker(home_made.checked(STORE, entries), options, rename)

    def home_made_entries(self, campaign: Campaign) -> tuple[Entry, ...]:
        return home_made.offered_to(STORE, campaign)

    def arriving_entries(
        self, characters: Sequence[PackedCharacter], entries: Sequence[Any], user: User
    ) -> ArrivingEntries:
        return home_made.arriving(STORE, characters, entries, user)

    def campaign_imported(self, hero: Hero) -> None:
        ledger.account_for(hero)

    def catalogue_for(self, campaign: Campaign | None) -> Catalogue:
        return current_catalogue(campaign.pk if campaign else None).shown

    def without_rulings(self, document: HeroFile, campaign: Campaign) -> tuple[HeroFile, list[str]]:
        return arrivals.without_rulings(document, campaign)

    def within_limits(self, document: HeroFile, settings: ImportSettings) -> tuple[HeroFile, list[str]]:
        return arrivals.within_limits(document, settings)

    def sheets_to_store(self, document: HeroFile, reference: Rename) -> list[tuple[str, HeroFile]]:
        return list(arrivals.sheets_to_store(document, reference))

    def as_it_is(self, hero: Hero) -> SavedHero:
        document = document_of(hero)
        pricing = sheets.pricing_of(hero, document)
        return SavedHero(hero, [], pricing.appraise(document), pricing)

    def editor_context(self, state: SavedHero, view: EditorState) -> dict[str, Any]:
        return builder_context(state.hero, state.sheet, state.pricing, view)

    def price_stamp(self, state: SavedHero) -> str:
        return price_stamp(state.sheet)

    def value_at(self, document: HeroFile, address: str) -> object:
        return value_at(document, address)

    def set_value(self, draft: HeroDraft, address: str, entered: Entered, view: EditorState) -> None:
        match address.split("."):
            case ["item", id, "sheet", place] if place.isdecimal():
                view.question = choosing.link(draft, id, int(place[:3]), entered.text, view.user)
                view.toast = choosing.set_free(draft)
            case _:
                options = options_of(draft.hero)
                draft.document = set_value(draft.document, address, entered, draft.catalogue, options)
