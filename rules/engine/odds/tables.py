"""The chart's rules laid out over every pair of totals, without asking it about each pair.

A table has a row for each total of the defense, and a column for each total of the roll.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from rules.engine.combat import chart
from rules.engine.fighter import FightRules
from rules.engine.odds.totals import Chances

Rule = Callable[[int, int], int]
Table = NDArray[np.intp]
Shape = tuple[int, int]

_WOUNDS = sorted(wound for _, wound in chart.WOUND_MARGINS)


def graded(rule: Rule, grades: Iterable[int], shape: Shape) -> Table:
    """For a rule that climbs through `grades` with the roll, and never gains by a better defense.

    The least roll for a grade then only rises from row to row, so it is enough to walk that edge.
    """
    defenses, rolls = shape
    rises = np.zeros((defenses, rolls), np.intp)
    below = 0
    for grade in grades:
        roll, edge = 0, []
        for defense in range(defenses):
            while roll < rolls and rule(roll, defense) < grade:
                roll += 1
            if roll == rolls:
                break
            edge.append(defense * rolls + roll)
        if not edge:
            break
        rises.ravel()[edge] += grade - below
        below = grade
    return rises.cumsum(axis=1)


def _by_difference(rule: Rule, shape: Shape) -> list[int]:
    """A rule that reads only how far apart the totals are, from the worst difference to the best."""
    defenses, rolls = shape
    return [rule(0, short) for short in range(defenses - 1, 0, -1)] + [rule(over, 0) for over in range(rolls)]


def contest(rule: Rule, roll: Chances, defense: Chances) -> Chances:
    """The chance of each outcome of a rule that reads only the difference."""
    outcomes = _by_difference(rule, (len(defense), len(roll)))
    return np.bincount(outcomes, np.convolve(roll, defense[::-1])).astype(np.float64, copy=False)


def weighed(table: Table, roll: Chances, defense: Chances, outcomes: int = 0) -> Chances:
    """The chance of each outcome in a table."""
    pairs = defense[:, None] * roll
    return np.bincount(table.ravel(), pairs.ravel(), outcomes).astype(np.float64, copy=False)


# The largest table is 3 MB, and those of real fights are a few kilobytes.
@lru_cache(maxsize=16)
def margins(shape: Shape) -> Table:
    defenses, rolls = shape
    places = np.arange(rolls) + np.arange(defenses - 1, -1, -1)[:, None]
    table: Table = np.array(_by_difference(chart.margin, shape))[places]
    return table


@lru_cache(maxsize=16)
def rungs(shape: Shape) -> Table:
    """A ladder's rung, and also the shaken level as far as 4."""
    return graded(chart.chart_level, range(1, chart.TOP_RUNG + 1), shape)


@lru_cache(maxsize=16)
def wounds(shape: Shape, rules: FightRules) -> Table:
    return graded(lambda damage, defense: chart.wound_dealt(damage, defense, rules), _WOUNDS, shape)
