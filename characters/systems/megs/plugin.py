from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import msgspec
from django.db.models import QuerySet
from msgspec import Raw
from msgspec.structs import replace

from characters.catalogue import home_made
from characters.editing.state import EditorState
from characters.heroes.portraits import portrait_of
from characters.models import Campaign, Hero
from characters.packing.shapes import PackedCharacter, Rename
from characters.skills import ComparedSkill
from characters.systems.base import ArrivingEntries, CharacterPlugin
from characters.systems.megs import packing, review, sheets, skills, tags
from characters.systems.megs.builder.changes import set_value
from characters.systems.megs.builder.page import builder_context, price_stamp
from characters.systems.megs.catalogue_users import MegsBuyers
from characters.systems.megs.printed import PrintedBlock
from characters.systems.megs.purchases import owed_to_fights
from characters.systems.megs.writing import SYSTEM, BlockDraft, BlockWriter, SavedBlock, as_it_is
from rules.catalogue.store import current_version
from rules.engine.core.emblems import Looks
from rules.engine.core.entered import Entered
from rules.engine.fight.ties import Tie
from rules.engine.megs.combat.system import MEGS
from rules.engine.megs.methods import MegsOptions
from rules.engine.megs.sheet import edits
from rules.engine.megs.sheet.block import StatBlock
from rules.engine.megs.sheet.blockfile import load_block
from rules.engine.megs.sheet.catalogue import Catalogue
from rules.engine.megs.sheet.purchases import points_left
from rules.engine.megs.text import writing as text_block
from rules.engine.megs.ties import ties_of
from rules.systems.megs.store import STORE, current_catalogue
from weghero_site.accounts.models import User


class MegsCharacters(CharacterPlugin[StatBlock, MegsOptions]):
    key = SYSTEM
    name = "MEGS (DC Heroes)"
    odds_url = "odds:megs"
    rules_url = "rules:megs"
    editor_page = "characters/megs/page.html"
    editor_region = "characters/megs/sheet.html"
    urls = "characters.systems.megs.urls"
    template_tags = tags.register
    writer = BlockWriter
    options_type = MegsOptions
    presets = {"megs": MegsOptions()}

    def ready(self) -> None:
        STORE.users = MegsBuyers()

    def describe(self, options: MegsOptions) -> str:
        budget = f" · {options.budget} points" if options.budget else ""
        return f"MEGS · {options.method.label}{budget}"

    def describe_place(self, options: MegsOptions) -> str:
        return "a player’s character"

    def needing_approval(self, document: StatBlock) -> StatBlock:
        return review.needing_approval(document)

    def review_context(self, hero: Hero, approved: StatBlock | None) -> dict[str, Any]:
        return review.review_context(hero, approved)

    def priced_by(self, heroes: QuerySet[Hero]) -> object:
        return current_version()

    def reverted(self, document: StatBlock, before: StatBlock, after: StatBlock) -> StatBlock:
        return edits.reverted(document, before, after)

    def size_of(self, hero: Hero) -> int:
        return len(list(load_block(hero.document_json).all_items()))

    def exported(self, hero: Hero) -> bytes:
        block = packing.for_export(hero, load_block(hero.document_json))
        block = replace(block, campaign=self.options_of(hero), portrait=portrait_of(hero))
        return msgspec.json.format(msgspec.json.encode(block), indent=2) + b"\n"

    def sheets_of(self, heroes: Iterable[Hero]) -> dict[int, PrintedBlock]:
        return sheets.sheets_of(heroes)

    def skills_compared(self, sheets: Sequence[tuple[PrintedBlock, bool]]) -> Iterable[ComparedSkill]:
        return skills.compared([sheet.block for sheet, _ in sheets])

    def ties(self, sheet: PrintedBlock) -> Iterable[Tie]:
        return ties_of(sheet.block)

    def looks(self, sheet: PrintedBlock) -> Looks:
        return MEGS.looks(sheet.block, powers=True)

    def as_text(self, hero: Hero) -> str:
        catalogue = current_catalogue(hero.campaign_id)
        block = load_block(hero.document_json)
        block = replace(block, hero_points=points_left(block.hero_points, owed_to_fights(hero)))
        return text_block.write(block, catalogue, self.options_of(hero))

    def packer(
        self, campaign: Campaign, links: Mapping[Hero, set[str]], rename: Rename
    ) -> Callable[[Hero, StatBlock], tuple[StatBlock, Sequence[Any]]]:
        return packing.packer(campaign)

    def unpacker(
        self, entries: Sequence[Any], options: MegsOptions, rename: Rename
    ) -> Callable[[Raw, bool], StatBlock]:
        return packing.unpacker(entries)

    def home_made_entries(self, campaign: Campaign) -> tuple[Any, ...]:
        return home_made.offered_to(STORE, campaign)

    def arriving_entries(
        self, characters: Sequence[PackedCharacter], entries: Sequence[Any], user: User
    ) -> ArrivingEntries:
        return home_made.arriving(STORE, characters, entries, user)

    def catalogue_for(self, campaign: Campaign | None) -> Catalogue:
        return current_catalogue(campaign.pk if campaign else None)

    def as_it_is(self, hero: Hero) -> SavedBlock:
        return as_it_is(hero)

    def editor_context(self, state: SavedBlock, view: EditorState) -> dict[str, Any]:
        return builder_context(state, view)

    def price_stamp(self, state: SavedBlock) -> str:
        return price_stamp(state)

    def value_at(self, document: StatBlock, address: str) -> object:
        owner, _, field = address.partition(".")
        items = {item.id: item for item in document.all_items()}
        return getattr(document if owner == "hero" else items.get(owner), field, None)

    def set_value(self, draft: BlockDraft, address: str, entered: Entered, view: EditorState) -> None:
        set_value(draft, address, entered, view)
