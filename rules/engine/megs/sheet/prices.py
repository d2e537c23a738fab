"""The chart of what APs cost, and a price that can show its working."""

from collections.abc import Iterable

from msgspec import Struct

from rules.engine.core.appraising import PriceStep
from rules.engine.core.words import counted
from rules.engine.megs.action import signed
from rules.engine.megs.sheet.block import ATTRIBUTES, AttackKind

ATTRIBUTE_FACTORS = dict.fromkeys(ATTRIBUTES, 6) | {kind.attributes[0]: 7 for kind in AttackKind}
WEALTH_FACTOR = 2
LINKING = -2
LEAST_FACTOR = 1
LAST_COLUMN = 10

# From 0 APs. Each later column is the second's, in proportion and rounded up.
_FIRST_COLUMN = (0, 1, 2, 3, 4, 5, 6)  # from there on it is in proportion too
_SECOND_COLUMN = (
    *(0, 1, 2, 4, 6, 8, 12, 16, 20, 24, 32, 40, 48, 56, 64, 80, 90, 100, 110, 120, 130),
    *(
        140,
        160,
        180,
        200,
        220,
        240,
        260,
        300,
        350,
        400,
        500,
        600,
        700,
        800,
        900,
        1000,
        1100,
        1200,
        1300,
        1400,
    ),
)
_PAST_THE_CHART = 50  # for each further AP, times the Factor Cost

Term = tuple[str, int]


class Price(Struct, frozen=True, gc=False):
    cost: int  # a drawback's is negative
    steps: tuple[PriceStep, ...] = ()
    factor: int = 0  # the Factor Cost after every change, if it has APs
    aps: int = 0
    base: int = 0

    @property
    def working(self) -> str:
        return "; ".join(f"{step.label} {step.working}".strip() + f" = {step.result}" for step in self.steps)


def chart_cost(aps: int, factor: int) -> int:
    """A Factor Cost beyond the last column is that column as often as it fits, and the remainder's."""
    whole, rest = divmod(factor, LAST_COLUMN)
    return whole * _cell(aps, LAST_COLUMN) + _cell(aps, rest)


def _cell(aps: int, column: int) -> int:
    if column == 1 and aps < len(_FIRST_COLUMN):
        return _FIRST_COLUMN[aps]
    row = min(aps, len(_SECOND_COLUMN) - 1)
    return -(-_SECOND_COLUMN[row] * column // 2) + (aps - row) * _PAST_THE_CHART * column


def price_of_aps(aps: int, factor: int, changes: Iterable[Term] = (), bases: Iterable[Term] = ()) -> Price:
    """Every change to the Factor Cost is summed before its minimum applies."""
    changes = [(name, amount) for name, amount in changes if amount]
    changed = factor + sum(amount for _, amount in changes)
    steps = []
    if changes:
        terms = [str(factor), *(f"{name} {signed(amount, plus=True)}" for name, amount in changes)]
        least = [f"but no less than {LEAST_FACTOR}"] if changed < LEAST_FACTOR else []
        changed = max(changed, LEAST_FACTOR)
        steps.append(PriceStep("Factor Cost", ", ".join(terms + least), str(changed)))
    cost = charted = chart_cost(aps, changed)
    steps.append(PriceStep(counted(aps, "AP"), f"at Factor Cost {changed}", str(cost)))
    for name, amount in bases:
        if amount:
            steps.append(PriceStep(f"With {name}", f"{cost} + {amount}", str(cost + amount)))
            cost += amount
    return Price(cost, tuple(steps), changed, aps, cost - charted)
