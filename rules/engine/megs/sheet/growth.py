"""What it costs in earned Hero Points to go from one sheet to another. Giving something up returns none."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from rules.engine.core.appraising import PriceStep
from rules.engine.megs.sheet.appraise import Sheet
from rules.engine.megs.sheet.block import ATTRIBUTES, Item
from rules.engine.megs.sheet.entry import Section
from rules.engine.megs.sheet.prices import Price
from rules.engine.megs.sheet.pricing import WEALTH

RATES = {8: 10, 15: 15, 24: 20, 35: 25, 40: 30, 45: 35, 50: 40, 55: 45}  # up to so many APs
LAST_RATE = 50
BASE_COST_TIMES = {Section.POWER: 10, Section.SKILL: 5}
FLAT_PRICE_TIMES = 5

_ItemT = TypeVar("_ItemT", bound=Item)
_Charge = tuple[str, str, int]  # its label, its working and its cost


def rate_at(aps: int) -> int:
    return next((rate for most, rate in RATES.items() if aps <= most), LAST_RATE)


def next_ap(price: Price) -> int:
    """What one more AP of this attribute, power or skill costs."""
    return price.factor * rate_at(price.aps + 1)


def growth(start: Sheet, sheet: Sheet) -> dict[str, Price]:
    """Whatever costs something, by attribute, "wealth" or id. A shed drawback has its id in `start`."""
    was, now = start.price_of, sheet.price_of
    charges = {str(key): _raised(was(key), now(key)) for key in (*ATTRIBUTES, WEALTH)}
    for old, new in _paired(start, sheet, start.block.abilities, sheet.block.abilities):
        if entry := sheet.entries.get(new):
            charges[new] = _raised(was(old), now(new), BASE_COST_TIMES.get(entry.section, 0))
    before, after = ((*each.block.features, *each.block.gadgets) for each in (start, sheet))
    for old, new in _paired(start, sheet, before, after):
        label = "Raised" if old and new else "New" if new else "Shed"
        charges[new or old] = _flat(label, now(new).cost - was(old).cost)
    prices = {id: _summed(each) for id, each in charges.items()}
    return {id: price for id, price in prices.items() if price.cost}


def _paired(
    start: Sheet, sheet: Sheet, before: Sequence[_ItemT], after: Sequence[_ItemT]
) -> Iterator[tuple[str, str]]:
    """Each item's ids then and now, or a blank. What was removed and bought again is not new."""
    old = {each.id: _what(start, each) for each in before}
    new = {each.id: _what(sheet, each) for each in after}
    same = {id for id in new if old.get(id) == new[id]}
    gone = [id for id in old if id not in same]
    for id, what in new.items():
        earlier = id if id in same else next((each for each in gone if old[each] == what), "")
        if earlier in gone:
            gone.remove(earlier)
        yield earlier, id
    yield from ((id, "") for id in gone)


def _what(sheet: Sheet, item: Item) -> object:
    entry = sheet.entries.get(item.id)
    return entry.key if entry else type(item)


def _raised(was: Price, now: Price, base_times: int = 0) -> Iterator[_Charge]:
    """A dearer Factor Cost is paid on the APs already held, so the order of two purchases never matters."""
    if now.base > was.base:
        yield "Base Cost", f"{now.base - was.base} × {base_times}", (now.base - was.base) * base_times
    if now.factor > was.factor:
        held = range(1, min(was.aps, now.aps) + 1)
        yield from _aps(held, now.factor - was.factor, " at a higher Factor Cost")
    yield from _aps(range(was.aps + 1, now.aps + 1), now.factor)


def _aps(reached: range, factor: int, why: str = "") -> Iterator[_Charge]:
    for rate, group in groupby(reached, rate_at):
        aps = list(group)
        label = f"APs {aps[0]} to {aps[-1]}" if len(aps) > 1 else f"AP {aps[0]}"
        working = f"{len(aps)} × {factor} × {rate}" if len(aps) > 1 else f"{factor} × {rate}"
        yield label + why, working, len(aps) * factor * rate


def _flat(label: str, rise: int) -> Iterator[_Charge]:
    if rise > 0:
        yield label, f"{rise} × {FLAT_PRICE_TIMES}", rise * FLAT_PRICE_TIMES


def _summed(charges: Iterable[_Charge]) -> Price:
    charges = list(charges)
    steps = tuple(PriceStep(label, working, str(cost)) for label, working, cost in charges)
    return Price(sum(cost for *_, cost in charges), steps)
