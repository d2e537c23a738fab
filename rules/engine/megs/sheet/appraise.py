"""A block's sheet: what each part costs and why, what it does in a fight, and what is wrong with it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from msgspec import Struct

from rules.engine.core.appraising import Problem
from rules.engine.core.words import counted
from rules.engine.megs.methods import MegsOptions
from rules.engine.megs.sheet import pricing
from rules.engine.megs.sheet.block import ATTRIBUTES, STAND_INS, StatBlock
from rules.engine.megs.sheet.catalogue import Catalogue
from rules.engine.megs.sheet.entry import Entry
from rules.engine.megs.sheet.legality import problems_of
from rules.engine.megs.sheet.prices import Price
from rules.engine.megs.sheet.resolving import entries_in, owners_in, resolved
from rules.engine.megs.sheet.usable import play_of, usable


class Sheet(Struct, frozen=True, kw_only=True, dict=True):
    block: StatBlock  # resolved, so it is for showing and for fights, never for storing
    entries: Mapping[str, Entry]  # by item's id, for those that the catalogue has
    prices: Mapping[str, Price]  # by attribute, "wealth", item's id or `Gadget.id_of`. A typed one has none
    budget: int | None  # a typed character has none, and nor has a GM's own
    problems: Sequence[Problem]

    @property
    def is_bought(self) -> bool:
        return self.block.is_bought

    @cached_property
    def subtotals(self) -> dict[str, int]:
        block = self.block
        features = [self.cost_of(each.id) for each in block.features]
        return {
            "Attributes": self.cost_of(*ATTRIBUTES),
            "Powers": self.cost_of(*(each.id for each in block.powers)),
            "Skills": self.cost_of(*(each.id for each in block.skills)),
            "Gadgets": self.cost_of(*(each.id for each in block.gadgets)),
            "Advantages": sum(cost for cost in features if cost > 0),
            "Drawbacks": sum(cost for cost in features if cost < 0),
            "Wealth": self.cost_of(pricing.WEALTH),
        }

    @property
    def total(self) -> int:
        return sum(self.subtotals.values())

    @property
    def left(self) -> int | None:
        return None if self.budget is None else self.budget - self.total

    @property
    def errors(self) -> list[str]:
        return sorted({each.code for each in self.problems if each.level == "error"})

    @property
    def legal(self) -> bool:
        return not self.errors

    @property
    def fighter(self) -> StatBlock:
        return self.block.for_a_fight()

    @property
    def idle(self) -> set[str]:
        """The ids of the powers and skills that do nothing yet: not in the catalogue, nor put to use."""
        saved = (*self.block.attacks, *self.block.defenses)
        used = {getattr(each, field, "") for each in saved for field in STAND_INS}
        unknown = {each.id for owner in owners_in(self.block) for each in owner.abilities if not each.play}
        by_name = {each.id for each in usable(self.block) if play_of(each).kinds}
        return unknown - used - by_name

    def price_of(self, id: str) -> Price:
        return self.prices.get(id) or Price(0)

    def cost_of(self, *ids: str) -> int:
        return sum(self.prices[id].cost for id in ids if id in self.prices)


def appraise(
    block: StatBlock, catalogue: Catalogue, options: MegsOptions | None = None, *, gms_own: bool = False
) -> Sheet:
    """A campaign's budget counts before the character's own. With no `options`, those in the block do."""
    catalogue = catalogue.carrying(block.entries)
    block, options = resolved(block, catalogue), options or block.campaign or MegsOptions()
    problems = list(problems_of(block, catalogue))
    sheet = Sheet(
        block=block,
        entries=entries_in(block, catalogue),
        prices=pricing.prices_of(block, catalogue) if block.is_bought else {},
        budget=options.budget or block.budget if block.is_bought and not gms_own else None,
        problems=problems,
    )
    problems[:0] = _overspending(sheet)
    return sheet


def _overspending(sheet: Sheet) -> Iterator[Problem]:
    if (left := sheet.left) is not None and left < 0 and not sheet.block.in_play:
        words = f"This is {counted(-left, 'Hero Point')} over the budget of {sheet.budget}."
        yield Problem("warning", "over-budget", words)
