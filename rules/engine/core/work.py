"""The bound on how much work one question about odds may take.

Work is counted, before it is done and whether or not a cache holds the answer, so a question gets the same
answer on any machine. A unit is about a microsecond on a laptop.
"""

from collections.abc import Hashable

from rules.engine.core.refusal import Refused

QUICK_WORK = 150_000  # what a page may wait for
MAX_WORK = 2_000_000

_CALL = 4  # into NumPy, however small the arrays
_PRODUCTS_IN_A_UNIT = 3000


class TooMuchWork(Refused):
    def __init__(self) -> None:
        super().__init__("There are too many dice, shots or powers here to work out exact odds.")


class WorkBudget:
    def __init__(self, units: int = MAX_WORK) -> None:
        self.left = units
        self.fell_short = False
        self._paid: set[Hashable] = set()

    def spend(self, units: int) -> None:
        """Once the budget has fallen short, nothing more can be spent from it."""
        if units > self.left:
            self.left, self.fell_short, self._paid = 0, True, set()
            raise TooMuchWork
        self.left -= units

    def first_time(self, result: Hashable) -> bool:
        """A cached result is paid for once, however often the question needs it."""
        known = len(self._paid)
        self._paid.add(result)
        return len(self._paid) > known


def convolving(one: int, other: int) -> int:
    """The work of adding two amounts, whose chances are this long."""
    return _CALL + one * other // _PRODUCTS_IN_A_UNIT
