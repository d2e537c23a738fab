"""What one appraisal leaves for the next, so that an edit prices only what it changed.

Each answer is kept with all that it was worked out from, and counts only while those are equal. So any
memory gives the right sheet for any hero, and threads may share one.
"""

from collections.abc import Mapping

from msgspec import Struct

from rules.engine.weghero.sheet.hero import Hero
from rules.engine.weghero.sheet.pricing import Price
from rules.engine.weghero.sheet.sheet import ModifierLine, PowerLine, Problem, Sheet


class PricedPower(Struct, frozen=True, gc=False):
    shared: tuple[ModifierLine, ...]
    line: PowerLine
    price: Price
    problems: tuple[Problem, ...]


class PricedSheet(Struct, frozen=True):
    terms: object  # what any power's price depends on, besides the power
    hero: Hero
    sheet: Sheet
    powers: Mapping[str, PricedPower]


class PriceMemory(Struct):
    """To try a change without disturbing it, pass a copy."""

    answer: tuple[object, Sheet] | None = None  # the last arguments, and what they came to
    sheets: Mapping[str | None, PricedSheet] = {}  # by a linked sheet's reference. The hero's own has none
