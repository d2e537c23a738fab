"""What a character has paid for, from the budget before play begins and from earned Hero Points after.

`hero_points` is the one balance. Each write moves it by the change in `Purchases.paid`, which is worked out
from the block alone. So undoing a purchase returns its price, and nothing is paid twice.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.core.refusal import Refused
from rules.engine.core.words import counted
from rules.engine.megs.methods import MAX_BUDGET, USUAL_BUDGET, MegsOptions
from rules.engine.megs.sheet.appraise import Sheet, appraise
from rules.engine.megs.sheet.block import FORMAT, InPlay, Item, StatBlock, items_in
from rules.engine.megs.sheet.catalogue import Catalogue
from rules.engine.megs.sheet.edits import with_hero_points_added
from rules.engine.megs.sheet.entry import Entry
from rules.engine.megs.sheet.growth import growth, next_ap
from rules.engine.megs.sheet.items import own_items
from rules.engine.megs.sheet.prices import Price

_PRICED_LISTS = ("powers", "skills", "features", "gadgets")


class Stage(StrEnum):
    TYPED = "typed"
    BUILDING = "building"
    IN_PLAY = "in play"


class Purchases(Struct, frozen=True, dict=True):
    block: StatBlock  # as it is stored
    catalogue: Catalogue
    sheet: Sheet
    start: Sheet | None = None  # as play began
    grown: Mapping[str, Price] = {}

    @property
    def growth_cost(self) -> int:
        return sum(price.cost for price in self.grown.values())

    @property
    def paid(self) -> int:
        """What play has taken from the character's Hero Points, less what the budget left to them."""
        return self.growth_cost - self.block.in_play.kept if self.start and self.block.in_play else 0

    @property
    def all_points(self) -> int:
        """In hand and paid out. No purchase, refund or change of stage moves it."""
        return self.block.hero_points + self.paid

    def to_spend(self, owed_to_fights: int) -> int:
        return points_left(self.block.hero_points, owed_to_fights)

    def charged_for(self, id: str) -> int:
        """What a line has cost in the present stage: of the budget, or of earned Hero Points."""
        price = (self.grown if self.start else self.sheet.prices).get(id)
        return price.cost if price else 0

    def next_ap(self, id: str, raised: Callable[[StatBlock], StatBlock]) -> int:
        """What the edit `raised`, which adds an AP to `id`, would cost in play. Most need no trial."""
        was, now = self.start.prices.get(id) if self.start else None, self.sheet.prices[id]
        if was and was.aps <= now.aps and id not in self._in_gadgets and id not in self.linked_to:
            return next_ap(now)
        return self.quote(raised, id)

    @cached_property
    def _versions(self) -> list[StatBlock]:
        return [self.block, self.block.in_play.start] if self.block.in_play else [self.block]

    @cached_property
    def _in_gadgets(self) -> set[str]:
        return {each.id for block in self._versions for gadget in block.gadgets for each in gadget.abilities}

    @cached_property
    def _holders(self) -> Mapping[str, set[str]]:
        """For each id, the ids of the character's own lines that have it, now or as play began."""
        holders = defaultdict(set)
        for block in self._versions:
            for line in own_items(block):
                for item in (line, *items_in(line)):
                    holders[item.id].add(line.id)
        return holders

    @cached_property
    def _entries(self) -> Mapping[str, Entry]:
        return {**(self.start.entries if self.start else {}), **self.sheet.entries}

    @cached_property
    def linked_to(self) -> set[str]:
        """The attributes that take a power or a skill up with them."""
        entries = self.sheet.entries
        return {entries[each.id].link for each in self.block.abilities if each.linked and each.id in entries}

    def quote(self, change: Callable[[StatBlock], StatBlock], id: str = "", key: str = "") -> int:
        """What a change to the line `id`, or a new one with this `key`, would cost. A refund is negative.

        Only what it can touch is priced, so that every choice on a page can have its price.
        """
        entries, holders = self._entries, self._holders.get(id, ()) if id else ()
        key = key or (entries[id].key if id in entries else "")

        def touched(item: Item) -> bool:
            entry = entries.get(item.id)
            return item.id in holders or (entry is not None and (entry.key == key or entry.link == id != ""))

        before = _purchases_only(self.block, touched)
        if began := self.block.in_play:
            before = replace(before, in_play=InPlay(start=_purchases_only(began.start, touched)))
        was, now = (purchases_of(each, self.catalogue) for each in (before, change(before)))
        return now.paid - was.paid if self.start else now.sheet.total - was.sheet.total


def points_left(on_the_sheet: int, owed_to_fights: int) -> int:
    """A fight is owed less than nothing if it has paid for spending that was then undone."""
    return max(0, on_the_sheet - owed_to_fights)


def purchases_of(
    block: StatBlock,
    catalogue: Catalogue,
    options: MegsOptions | None = None,
    *,
    gms_own: bool = False,
    earlier: Purchases | None = None,
) -> Purchases:
    """`earlier` is another version, priced on the same terms, whose start of play may serve again."""
    catalogue = catalogue.carrying(block.entries)
    sheet = appraise(block, catalogue, options, gms_own=gms_own)
    if not (block.is_bought and block.in_play):
        return Purchases(block, catalogue, sheet)
    start = earlier.start if earlier and _beginning(earlier.block) == _beginning(block) else None
    start = start or appraise(
        replace(block.in_play.start, budget=block.budget), catalogue, options, gms_own=gms_own
    )
    return Purchases(block, catalogue, sheet, start, growth(start, sheet))


def _beginning(block: StatBlock) -> object:
    return block.budget, block.entries, block.in_play


def settled(edited: Purchases, before: Purchases, owed_to_fights: Callable[[], int]) -> StatBlock:
    """The edited block, with its Hero Points moved by what the edit costs or returns."""
    block, cost = edited.block, edited.paid - before.paid
    if cost > 0 and cost > (has := edited.to_spend(owed_to_fights())):
        takes = "That takes" if edited.start else "Going back to building takes back"
        words = f"{takes} {counted(cost, 'Hero Point')}, and {block.name} has {has:,} to spend."
        if edited.start and not before.growth_cost and has == -before.paid:  # nothing has happened in play
            words += " To change how they were built, press Back to building."
        raise Refused(words)
    return with_hero_points_added(block, -cost) if cost else block


def at_stage(now: Purchases, stage: Stage, campaign_budget: int | None) -> StatBlock:
    block = now.block
    if stage == stage_of(block):
        return block
    if stage is Stage.BUILDING:
        budget = block.budget if block.is_bought else campaign_budget or USUAL_BUDGET
        return replace(block, budget=budget, in_play=None)
    if stage is Stage.TYPED:
        if now.start:
            raise Refused("Go back to building first.")
        return replace(block, budget=None, in_play=None)
    if (left := now.sheet.left) is None:
        raise Refused("Only a character with a budget pays to grow.")
    return replace(
        block,
        in_play=InPlay(start=_purchases_only(block, lambda item: True), kept=max(0, min(left, MAX_BUDGET))),
    )


def ready_to_play(
    block: StatBlock, catalogue: Catalogue, options: MegsOptions, *, gms_own: bool
) -> StatBlock:
    """A finished character with the rest of its budget in hand. Under another budget it is still to build."""
    built = purchases_of(block, catalogue)
    if (left := built.sheet.left) is None or left <= 0:
        return block
    if gms_own:
        return with_hero_points_added(block, left)
    if options.budget not in (None, block.budget):
        return block
    return with_hero_points_added(at_stage(built, Stage.IN_PLAY, None), left)


def stage_of(block: StatBlock) -> Stage:
    return Stage.TYPED if not block.is_bought else Stage.IN_PLAY if block.in_play else Stage.BUILDING


def _purchases_only(block: StatBlock, kept: Callable[[Item], bool]) -> StatBlock:
    lists: dict[str, Any] = {name: tuple(filter(kept, getattr(block, name))) for name in _PRICED_LISTS}
    return StatBlock(
        format=FORMAT, name=block.name, budget=block.budget, stats=block.stats, wealth=block.wealth, **lists
    )
