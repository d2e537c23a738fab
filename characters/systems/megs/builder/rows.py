"""Each line of the sheet as the page shows it."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from characters.editing.rows import MOST_CHIPS, Chip, ClassTag, Fold, SheetRow
from characters.editing.state import EditorState
from characters.systems.megs.builder.changes import MEANT, WORKS_AS
from characters.systems.megs.builder.editors import BlockEditor, BlockEditors
from characters.systems.megs.builder.quotes import Quotes
from characters.systems.megs.printed import gadget_remarks
from rules.engine.core.appraising import Problem
from rules.engine.core.words import counted
from rules.engine.megs.action import signed
from rules.engine.megs.real_units import ability_in_real_units
from rules.engine.megs.sheet.block import (
    STAND_INS,
    Ability,
    Feature,
    Gadget,
    Item,
    Listed,
    Modifier,
    items_in,
)
from rules.engine.megs.sheet.difference import LABELS
from rules.engine.megs.sheet.play import Kind, Play
from rules.engine.megs.sheet.pricing import DIVISORS, factor_change_of
from rules.engine.megs.sheet.purchases import Purchases
from rules.engine.megs.sheet.resolving import owners_in, sections_of, subskills_kept
from rules.engine.megs.sheet.search import nearest
from rules.systems.megs.play_words import play_in_words

MOST_PARTS = 60  # of gadgets, on one page. With more, only the open gadget shows its own


class BlockRow(SheetRow, frozen=True, kw_only=True):
    modifier_word = "Bonus or Limitation"

    idle: bool = False
    matches: tuple[tuple[str, str], ...] | None = None  # for a name that the catalogue lacks: keys and names

    @property
    def foot(self) -> str:
        return "" if self.matches is None else "characters/megs/builder/unmatched.jinja"


class BlockRows:
    def __init__(self, purchases: Purchases, view: EditorState) -> None:
        self.purchases, self.sheet, self.view, self.control = purchases, purchases.sheet, view, view.control
        abilities = (each for owner in owners_in(self.sheet.block) for each in owner.abilities)
        self.crowded = sum(len(each.modifiers) for each in abilities) > MOST_CHIPS
        self.many_parts = sum(len(_parts(each)) for each in self.sheet.block.gadgets) > MOST_PARTS
        self.quotes, self.idle = Quotes(purchases), purchases.sheet.idle
        self.problems: dict[str, tuple[Problem, ...]] = defaultdict(tuple)
        for problem in self.sheet.problems:
            self.problems[problem.item] += (problem,)

    def of(self, item: Item) -> BlockRow:
        if isinstance(item, Ability):
            return self._ability(item)
        if isinstance(item, Feature):
            return self._feature(item)
        return self._gadget(item) if isinstance(item, Gadget) else self._saved(item)

    def parts_shown(self, gadget: Gadget) -> tuple[Item, ...]:
        return () if self._gadget_fold(gadget) else _parts(gadget)

    def _gadget_fold(self, gadget: Gadget) -> Fold | None:
        return self._fold(gadget, counted(len(_parts(gadget)), "part")) if self.many_parts else None

    def _fold(self, holder: Item, words: str) -> Fold | None:
        ids = [each.id for each in items_in(holder)]
        return None if len(ids) < 2 or self.view.looks_at(holder.id, *ids) else Fold(words, " ".join(ids))

    def _ability(self, ability: Ability) -> BlockRow:
        entry, catalogue = self.sheet.entries.get(ability.id), self.purchases.catalogue
        link = entry.link.upper() if entry and ability.linked else ""
        stepper = (
            None if link else self.control("count", f"{ability.id}.aps", f"{ability.name} APs", ability.aps)
        )
        cost, explain = self.quotes.beside(ability.id, stepper)
        kept = (
            subskills_kept(ability, catalogue)
            if entry and (ability.subskills or ability.key != entry.key)
            else ()
        )
        real = ability_in_real_units(self.sheet.block, ability, ability.aps)
        price = self.sheet.prices.get(ability.id) if entry else None
        words = f"{len(ability.modifiers)} Bonuses and Limitations"
        fold = self._fold(ability, words) if self.crowded else None
        remarks = (
            self._entry_name(ability),
            link and f"{counted(ability.aps, 'AP')}, linked to {link}",
            real,
            ", ".join(each.name for each in kept) + " only" if kept else "",
            ability.notes,
        )
        return BlockRow(
            id=ability.id,
            name=ability.name,
            term=ability.key,
            summary=_joined(remarks),
            does=entry.description if entry else "",
            tag=_tag(ability.play) if ability.play else None,
            stepper=stepper,
            cost=cost,
            explain=explain,
            working=f"Base Cost {price.base}, Factor Cost {price.factor}" if price else "",
            chips=tuple(map(self._chip, ability.modifiers))
            if (entry or ability.modifiers) and not fold
            else None,
            fold=fold,
            problems=tuple(
                one for each in (ability, *ability.modifiers) for one in self.problems.get(each.id, ())
            ),
            editor=self._editor(ability, *ability.modifiers),
            idle=ability.id in self.idle,
            matches=None if entry else self._matches(ability),
        )

    def _chip(self, modifier: Modifier) -> Chip:
        entry = self.sheet.entries.get(modifier.id)
        change = factor_change_of(modifier, entry) if self.sheet.is_bought else 0
        explain = _joined([modifier.notes, self.quotes.removal(modifier.id) if self.purchases.start else ""])
        custom = entry is None or entry.variable
        value = signed(change, plus=True) if change else ""
        return Chip(modifier.id, modifier.name, value, explain, custom, True, modifier.key)

    def _feature(self, feature: Feature) -> BlockRow:
        entry = self.sheet.entries.get(feature.id)
        cost, explain = self.quotes.beside(feature.id)
        return BlockRow(
            id=feature.id,
            name=feature.name,
            term=feature.key,
            summary=_joined([self._entry_name(feature), feature.only, feature.notes]),
            does=entry.description if entry else "",
            tag=_tag(feature.play) if feature.play else None,
            cost=cost,
            explain=explain,
            custom=bool(entry and entry.variable and self.sheet.is_bought),
            problems=self.problems[feature.id],
            editor=self._editor(feature),
            matches=None if entry else self._matches(feature),
        )

    def _gadget(self, gadget: Gadget) -> BlockRow:
        cost, explain = self.quotes.beside(gadget.id)
        return BlockRow(
            id=gadget.id,
            name=gadget.name,
            term="gadget",
            summary=f"its parts ÷ {DIVISORS[gadget.can_be_taken]}"
            if cost and not self.purchases.start
            else "",
            does=gadget_remarks(gadget),
            cost=cost,
            explain=explain,
            fold=self._gadget_fold(gadget),
            problems=self.problems[gadget.id],
            editor=self._editor(gadget),
        )

    def _saved(self, saved: Item) -> BlockRow:
        uses = [
            f"{LABELS[field]} {trait[0]}"
            for field in STAND_INS
            if (key := getattr(saved, field, "")) and (trait := self.sheet.block.trait(key))
        ]
        remarks = [getattr(saved, "kind", ""), *uses, "killing" * getattr(saved, "killing", False)]
        return BlockRow(
            id=saved.id, name=saved.name, term="", summary=_joined(remarks), editor=self._editor(saved)
        )

    def _editor(self, *items: Item) -> BlockEditor | None:
        for item in items if self.view.opened else ():
            if item.id == self.view.opened:
                return BlockEditors(self.purchases, self.control).of(item)
        return None

    def _entry_name(self, item: Listed) -> str:
        entry = self.sheet.entries.get(item.id)
        if entry and self.purchases.catalogue.ignored_remark(item.name, entry):
            return f"works as plain {entry.name}"
        return entry.name if entry and entry.name.casefold() not in item.name.casefold() else ""

    def _matches(self, item: Listed) -> tuple[tuple[str, str], ...] | None:
        if not (self.sheet.is_bought or item.id in self.idle):
            return None
        found = nearest(self.purchases.catalogue, item.name, *sections_of(item))
        return tuple(((MEANT if misspelt else WORKS_AS) + entry.key, entry.name) for entry, misspelt in found)


def _parts(gadget: Gadget) -> tuple[Item, ...]:
    return (*gadget.abilities, *gadget.features)


@lru_cache(maxsize=1024)
def _tag(play: Play) -> ClassTag:
    words = " ".join(each.words for each in play_in_words(play))
    if not play.kinds:
        return ClassTag("story", "Story: it has no part in a fight, so the tracker does nothing with it.")
    if play.kinds == (Kind.CHECK,):
        return ClassTag("check", f"The tracker rolls it, and the GM says what follows. {words}")
    return ClassTag("played", f"The tracker plays it. {words}")


def _joined(remarks: Iterable[str]) -> str:
    return " · ".join(filter(None, remarks))
