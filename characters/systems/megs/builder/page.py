"""The whole builder, as the parts that its template lays out."""

import zlib
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import msgspec
from django.utils.safestring import SafeString
from msgspec import Struct

from characters.editing.controls import Control
from characters.editing.controls import Kind as ControlKind
from characters.editing.partials import PartialRenderer, joined
from characters.editing.repricing import price_note
from characters.editing.state import EditorState, undo_state
from characters.faces import emblem_of
from characters.heroes.flags import checklist
from characters.systems.megs.builder.changes import types_hero_points
from characters.systems.megs.builder.rows import BlockRows
from characters.systems.megs.builder.totals import owed_in_words, play_so_far, score_of
from characters.systems.megs.printed import PrintedBlock
from characters.systems.megs.purchases import campaign_budget, in_a_party, owed_to_fights
from characters.systems.megs.writing import SavedBlock
from rules.engine.megs.combat.system import MEGS
from rules.engine.megs.real_units import stat_in_real_units
from rules.engine.megs.sheet.adding import newly_working
from rules.engine.megs.sheet.block import STORIES, AttackKind, Item
from rules.engine.megs.sheet.catalogue import Catalogue
from rules.engine.megs.sheet.difference import LABELS, repricings

_PROMPTS = {
    "powers": ("Add a power or gear", "Flight 8"),
    "skills": ("Add a skill", "Acrobatics 6"),
    "attacks": ("Name a new attack", "Flying kick"),
    "defenses": ("Name a new defense", "Shield"),
}
_UNPRICED_STORIES = ("advantages", "drawbacks")  # a bought character lists these instead


class Figure(Struct, frozen=True, gc=False):
    """An attribute, or another number of the character's own."""

    id: str
    control: Control
    cost: str
    explain: str
    note: str
    fixed: bool = False


def price_stamp(state: SavedBlock, owed: int | None = None) -> str:
    """Changes when the catalogue, the options or a fight change what the sheet shows."""
    sheet = state.purchases.sheet
    shown = _catalogue_stamp(state.purchases.catalogue), sheet.budget, _owed(state) if owed is None else owed
    return str(zlib.crc32(msgspec.json.encode(shown)))


@lru_cache(maxsize=8)
def _catalogue_stamp(catalogue: Catalogue) -> int:
    return zlib.crc32(msgspec.json.encode(list(catalogue)))


def _owed(state: SavedBlock) -> int:
    return owed_to_fights(state.hero) if state.purchases.start else 0


def builder_context(state: SavedBlock, view: EditorState) -> dict[str, Any]:
    page = _BuilderPage(state, view)
    parts = {**page.overview(), **page.figures(), **page.lists(), **page.story()}
    view.say_if_unplaced()
    sheet = state.purchases.sheet
    return {
        "hero": state.hero,
        "view": view,
        "part": parts,
        "bought": sheet.is_bought,
        "in_play": bool(state.purchases.start),
        "points": sheet.subtotals if sheet.is_bought and not state.purchases.start else None,
        "priced": price_stamp(state, page.owed),
    }


class _BuilderPage:
    def __init__(self, state: SavedBlock, view: EditorState) -> None:
        self.hero, self.purchases, self.view, self.owed = state.hero, state.purchases, view, _owed(state)
        self.sheet, self.block = state.purchases.sheet, state.purchases.sheet.block
        self.printed = PrintedBlock(self.block)
        self.rows = BlockRows(self.purchases, view)
        self.shared = PartialRenderer("characters/editing", view.shown).part
        self.part = PartialRenderer("characters/megs/builder", view.shown).part

    def own(self, kind: ControlKind, field: str) -> Control:
        return self.view.control(kind, f"hero.{field}", LABELS[field], getattr(self.block, field))

    def overview(self) -> dict[str, SafeString]:
        hero, sheet, part, shared = self.hero, self.sheet, self.part, self.shared
        stack, score = undo_state(hero, self.view.user), score_of(self.purchases, self.owed)
        sets_budget = sheet.budget is not None and not campaign_budget(hero)
        # The total already says that it is over the budget.
        problems = [each for each in sheet.problems if each.item]
        return {
            "title": shared("title", name=self.own("text", "name")),
            "undo": shared("undo", **stack),
            "bar": part("bar", **score, **stack),
            "total": part(
                "total",
                **score,
                **play_so_far(self.purchases),
                fields=[self.own("count", "budget")] if sets_budget else [],
            ),
            "fight": part("fight", attacks=self.printed.attacks, defenses=self.printed.defenses),
            "problems": shared(
                "problems",
                rule="megs-prices",
                errors=[each for each in problems if each.level == "error"],
                warnings=[each for each in problems if each.level == "warning"],
            ),
            "imported": shared("imported", **checklist(hero)),
            "imported_note": shared("imported_note", left=hero.flags_left),
            "repriced": shared(
                "repriced", **price_note(hero, repricings(hero.prices, sheet), "the catalogue")
            ),
            "working": part("working", names=newly_working(self.purchases.block, self.block)),
        }

    def figures(self) -> dict[str, SafeString]:
        def figure(id: str, control: Control, aps: int) -> Figure:
            return Figure(id, control, *self.rows.quotes.beside(id, control), stat_in_real_units(id, aps))

        block, control = self.block, self.view.control
        rows = {
            kind.title(): [
                figure(key, control("count", f"stat.{key}", key.upper(), block.stat(key)), block.stat(key))
                for key in kind.attributes
            ]
            for kind in AttackKind
        }
        rows["Other"] = [
            figure("wealth", self.own("count", "wealth"), block.wealth),
            figure("weight", self.own("count", "weight"), block.weight),
            self.hero_points(),
        ]
        initiative = self.printed.initiative
        return {
            "figures": joined(
                self.part("figures", title, title=title, figures=row) for title, row in rows.items()
            ),
            "initiative": self.part(
                "initiative",
                aps=initiative.aps,
                working=initiative.working,
                controls=[self.own("signed", "initiative_bonus")],
            ),
        }

    def hero_points(self) -> Figure:
        """Only a character in play asks what its fights have spent. Any other says that it has not."""
        own, fixed = self.own("count", "hero_points"), not types_hero_points(self.hero, self.block)
        if not self.purchases.start:
            notes = ["Begin play adds what is left"] * (fixed and (self.sheet.left or 0) > 0)
            notes += ["before any unpaid fight"] * (in_a_party(self.hero) and self.block.hero_points > 0)
            note = "; ".join(notes)
        else:
            note = owed_in_words(self.owed)
        if fixed:
            own = self.view.control("count", own.at, own.label, self.purchases.to_spend(self.owed))
        return Figure("hero_points", own, "", "", note or "the GM awards more" * fixed, fixed)

    def lists(self) -> dict[str, Any]:
        def drawn(items: Iterable[Item]) -> SafeString:
            return joined(self.shared("row", item.id, row=self.rows.of(item)) for item in items)

        block = self.block
        adders = {
            f"new_{holder}": self.part(
                "adder", holder, c=self.view.control("text", f"new.{holder}", label, "", hint)
            )
            for holder, (label, hint) in _PROMPTS.items()
            if not (block.is_bought and holder in ("powers", "skills"))
        }
        return {
            **{
                name: drawn(getattr(block, name))
                for name in ("powers", "skills", "features", "attacks", "defenses")
            },
            "gadgets": [(each, drawn([each]), drawn(self.rows.parts_shown(each))) for each in block.gadgets],
            **adders,
            "gadget_price": self.rows.quotes.new_gadget(),
        }

    def story(self) -> dict[str, SafeString]:
        hero, block = self.hero, self.block
        told = [
            each
            for each in STORIES
            if getattr(block, each) or not (block.is_bought and each in _UNPRICED_STORIES)
        ]
        emblem = emblem_of(hero, MEGS.looks(block, powers=True))
        return {
            "who": self.shared(
                "who",
                portrait=hero.portrait_tag,
                emblem=emblem,
                background=block.background,
                notes=block.notes,
            ),
            "story": self.shared(
                "story",
                fields=[self.own("story", each) for each in told],
                portrait=hero.portrait_tag,
                upload=self.view.control("text", "hero.portrait", "Portrait", ""),
                emblem=self.own("select", "emblem"),
                emblem_shown=emblem,
            ),
        }
