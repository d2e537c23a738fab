from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import Any

from django.db.models import QuerySet
from msgspec import Raw
from msgspec.structs import replace

from characters.heroes.revisions import Kind
from characters.models import WEG_HERO, Campaign, Hero
from characters.packing.shapes import PackedCharacter, Rename
from characters.systems.base import ArrivingEntries, CharacterPlugin
from characters.systems.weghero import arrivals, bodies, files, home_made, links, moving, sheets, travelling
from characters.systems.weghero.builder.page import BuilderView, builder_context
from characters.systems.weghero.relinking import relinked
from characters.systems.weghero.writing import HeroDraft, SavedHero, create_hero, write_hero
from rules.engine.core.entered import Entered
from rules.engine.weghero.sheet import herofile
from rules.engine.weghero.sheet.catalogue import Catalogue, Entry
from rules.engine.weghero.sheet.edits.undo import reverted
from rules.engine.weghero.sheet.edits.values import set_value, value_at
from rules.engine.weghero.sheet.hero import Hero as HeroFile
from rules.engine.weghero.sheet.options import PRESETS, Options
from rules.engine.weghero.sheet.sheet import Sheet
from rules.engine.weghero.text import writing as d6_writing
from rules.systems.weghero.store import current_catalogue
from weghero_site.accounts.models import User


class WegHeroCharacters(CharacterPlugin[HeroFile, Options]):
    key = WEG_HERO
    name = "WEG HERO"
    odds_url = "odds:attack"
    rules_url = "rules:index"
    editor_page = "characters/builder/page.html"
    editor_region = "characters/builder/sheet.html"
    options_type = Options
    presets = {str(points): options for points, options in PRESETS.items()}

    def describe(self, options: Options) -> str:
        return f"{options.points} points"

    def read(self, stored: Mapping[str, Any]) -> HeroFile:
        return herofile.load_hero(stored)

    def create(
        self,
        owner: User,
        document: HeroFile,
        campaign: Campaign | None = None,
        *,
        preset: Options | None = None,
        gms_own: bool = False,
    ) -> Hero:
        return create_hero(owner, document, campaign, preset=preset, gms_own=gms_own)

    def write(
        self,
        hero_id: int,
        author: User,
        change: Callable[[HeroDraft], None],
        kind: Kind,
        request_id: str = "",
    ) -> SavedHero:
        return write_hero(hero_id, author, change, kind=kind, request_id=request_id)

    def reverted(self, document: HeroFile, before: HeroFile, after: HeroFile) -> HeroFile:
        return reverted(document, before, after)

    def arriving(self, document: HeroFile) -> HeroFile:
        return replace(document, experience=0, waivers=())

    def move_notes(self, was: Hero, now: Hero) -> list[str]:
        return list(moving.notes(was, now))

    def bodies_of(self, hero: Hero) -> list[Hero]:
        return bodies.bodies_of(hero)

    def without_linked_sheets(self, heroes: QuerySet[Hero]) -> QuerySet[Hero]:
        return bodies.without_linked_sheets(heroes)

    def relinked(self, document: HeroFile, rename: Rename) -> HeroFile:
        return relinked(document, rename)

    def cut_links(self, hero: Hero, kept: Container[str], by: User) -> None:
        links.cut_links(hero, kept, by)

    def exported(self, hero: Hero) -> bytes:
        return files.file_of(hero)

    def sheets_of(self, heroes: Iterable[Hero]) -> dict[int, Sheet]:
        return sheets.sheets_of(heroes)

    def as_text(self, hero: Hero) -> str:
        return d6_writing.write(sheets.exported(hero), current_catalogue(hero.campaign_id))

    def packed(
        self, hero: Hero, documents: Sequence[HeroFile], rename: Rename
    ) -> tuple[list[Raw], tuple[Any, ...]]:
        return travelling.packed(hero, documents, rename)

    def unpacked(
        self, versions: Iterable[Raw], entries: Sequence[Any], options: Options, rename: Rename
    ) -> Iterable[HeroFile]:
        return travelling.unpacked(versions, home_made.checked(entries), options, rename)

    def home_made_entries(self, campaign: Campaign) -> tuple[Entry, ...]:
        return home_made.offered_to(campaign)

    def arriving_entries(
        self, characters: Sequence[PackedCharacter], entries: Sequence[Any], user: User
    ) -> ArrivingEntries:
        return home_made.arriving(characters, entries, user)

    def catalogue_for(self, campaign: Campaign | None) -> Catalogue:
        return current_catalogue(campaign.pk if campaign else None)

    def without_rulings(self, document: HeroFile, campaign: Campaign) -> tuple[HeroFile, list[str]]:
        return arrivals.without_rulings(document, campaign)

    def import_preview(
        self, document: HeroFile, catalogue: Catalogue, options: Options | None, gms_own: bool
    ) -> tuple[Sheet, list[str]]:
        return arrivals.preview(document, catalogue, options, gms_own)

    def sheets_to_store(self, document: HeroFile, reference: Rename) -> list[tuple[str, HeroFile]]:
        return list(arrivals.sheets_to_store(document, reference))

    def as_it_is(self, hero: Hero) -> SavedHero:
        document = hero.read()
        terms = sheets.terms_of(hero, document)
        return SavedHero(hero, [], terms.appraise(document), terms)

    def editor_context(self, state: SavedHero, view: BuilderView) -> dict[str, Any]:
        return builder_context(state.hero, state.sheet, state.terms, view)

    def value_at(self, document: HeroFile, address: str) -> object:
        return value_at(document, address)

    def set_value(self, draft: HeroDraft, address: str, entered: Entered, view: BuilderView) -> None:
        match address.split("."):
            case ["item", id, "sheet", place] if place.isdecimal():
                view.takeover = links.link(draft, id, int(place[:3]), entered.text, view.user)
                view.toast = links.set_free(draft)
            case _:
                options = draft.hero.read_options()
                draft.document = set_value(draft.document, address, entered, draft.catalogue, options)
