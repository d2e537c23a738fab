from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from characters.builder.page import View, new_item_id
from characters.heroes.portraits import portrait_of
from characters.heroes.revisions import Drafted, Kind, Saved
from characters.megs import page
from characters.megs.writing import create_block, write_block
from characters.models import Campaign, Hero
from characters.packing.shapes import Rename
from characters.systems.base import Ruleset
from characters.text_blocks import megs as text_block
from rules.engine.megs import edits
from rules.engine.megs.block import LISTS, Block
from rules.engine.megs.blockfile import check_block, load_block
from rules.engine.megs.methods import Rules
from rules.engine.sheet.catalogue import Entry
from rules.engine.sheet.edits.entered import Entered
from weghero_site.accounts.models import User


class MegsRuleset(Ruleset[Block, Rules]):
    key = "megs"
    name = "MEGS (DC Heroes)"
    odds_url = "odds:megs"
    rules_url = "rules:megs"
    editor_page = "characters/megs/page.html"
    editor_region = "characters/megs/sheet.html"
    options_type = Rules
    presets = {"megs": Rules()}

    def describe(self, options: Rules) -> str:
        return f"MEGS · {options.method.label}"

    def describe_place(self, options: Rules) -> str:
        return "a player’s character"

    def read(self, stored: Mapping[str, Any]) -> Block:
        return load_block(stored)

    def create(
        self,
        owner: User,
        document: Block,
        campaign: Campaign | None = None,
        *,
        preset: Rules | None = None,
        gms_own: bool = False,
    ) -> Hero:
        return create_block(owner, document, campaign, preset=preset, gms_own=gms_own)

    def write(
        self,
        hero_id: int,
        author: User,
        change: Callable[[Drafted[Block]], None],
        kind: Kind,
        request_id: str = "",
    ) -> Saved:
        return write_block(hero_id, author, change, kind, request_id)

    def reverted(self, document: Block, before: Block, after: Block) -> Block:
        return edits.reverted(document, before, after)

    def exported(self, hero: Hero) -> bytes:
        block = replace(load_block(hero.document), campaign=self.options_of(hero), portrait=portrait_of(hero))
        return msgspec.json.format(msgspec.json.encode(block), indent=2) + b"\n"

    def sheets_of(self, heroes: Iterable[Hero]) -> dict[int, page.Glance]:
        return {hero.pk: page.Glance(load_block(hero.document)) for hero in heroes}

    def as_text(self, hero: Hero) -> str:
        return text_block.write(load_block(hero.document))

    def packed(
        self, hero: Hero, documents: Sequence[Block], rename: Rename
    ) -> tuple[list[Raw], tuple[Entry, ...]]:
        return [Raw(msgspec.json.encode(block)) for block in documents], ()

    def unpacked(
        self, versions: Iterable[Raw], entries: Sequence[Entry], options: Rules, rename: Rename
    ) -> Iterable[Block]:
        blocks = (check_block(msgspec.json.decode(version)) for version in versions)
        return (replace(block, campaign=None, portrait=b"") for block in blocks)

    def editor_context(self, state: Saved, view: View) -> dict[str, Any]:
        return page.block_context(state.hero, load_block(state.hero.document), view)

    def value_at(self, document: Block, address: str) -> object:
        owner, _, field = address.partition(".")
        items = {item.id: item for holder in LISTS for item in getattr(document, holder)}
        return getattr(document if owner == "hero" else items.get(owner), field, None)

    def set_value(self, draft: Drafted[Block], address: str, entered: Entered, view: View) -> None:
        new_id = new_item_id()
        draft.document = edits.set_value(draft.document, address, entered, new_id)
        if address in ("new.attacks", "new.defenses"):
            view.opened = new_id
