"""The chart's rules laid out over every pair of totals, without asking it about each pair.

A table has a row for each total of the defense, and a column for each total of the roll. The short
cuts lean on the shape of each rule, so the tests compare every cell with the chart itself.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import cast

import numpy as np
from numpy.typing import NDArray

from rules.engine.weghero.combat import chart
from rules.engine.weghero.fighter import FightRules
from rules.engine.weghero.odds.totals import Chances

Rule = Callable[[int, int], int]
Table = NDArray[np.intp]
Shape = tuple[int, int]
Edge = tuple[int, int, int]  # the least roll that reaches a grade, against a defense of 0, 1 and 2

DEALT = (chart.Wound.UNHURT, *sorted(wound for _, wound in chart.WOUND_MARGINS))


def _edges(rule: Rule, grades: Sequence[int]) -> list[Edge]:
    edges, roll = [], 0
    for grade in grades:
        least = []
        for defense in range(3):
            while rule(roll, defense) < grade:
                roll += 1
            least.append(roll)
        edges.append((least[0], least[1], least[2]))
        roll = least[0]
    return edges


def _grades_reached(edges: list[Edge], shape: Shape) -> Table:
    """From a defense of 1 up, each point of it raises the roll that a grade needs by the same amount."""
    defenses, rolls = shape
    least = [[none, *range(one, one + (two - one) * (defenses - 1), two - one)] for none, one, two in edges]
    return cast(Table, (np.array(least)[:, :, None] <= np.arange(rolls)).sum(axis=0))


def _by_difference(rule: Rule, shape: Shape) -> list[int]:
    """A rule that reads only how far the roll is ahead, from the worst difference to the best."""
    defenses, rolls = shape
    return [rule(0, 1)] * (defenses - 1) + [rule(ahead, 0) for ahead in range(rolls)]


def contest(rule: Rule, roll: Chances, defense: Chances) -> Chances:
    """The chance of each outcome of a rule that reads only how far the roll is ahead."""
    outcomes = _by_difference(rule, (len(defense), len(roll)))
    return cast(Chances, np.bincount(outcomes, np.convolve(roll, defense[::-1])))


def pairs(roll: Chances, defense: Chances) -> Chances:
    """The chance of each cell of a table, row after row."""
    return (defense[:, None] * roll).ravel()


def weighed(table: Table, cells: Chances, outcomes: int = 0) -> Chances:
    """The chance of each outcome in a table."""
    return cast(Chances, np.bincount(table.ravel(), cells, outcomes))


# The largest table is 3 MB, and those of real fights are a few kilobytes.
@lru_cache(maxsize=8)
def margins(shape: Shape) -> Table:
    defenses, rolls = shape
    places = np.arange(rolls) + np.arange(defenses - 1, -1, -1)[:, None]
    return cast(Table, np.array(_by_difference(chart.margin, shape))[places])


@cache
def _step_edges(rule: Rule, most: int) -> list[Edge]:
    return _edges(rule, range(1, most + 1))


def steps(rule: Rule, most: int, shape: Shape) -> Table:
    """The table of a rule that reads how many times over the roll beats the defense, as far as `most`."""
    return _grades_reached(_step_edges(rule, most), shape)


def rungs(shape: Shape) -> Table:
    """The shaken level, as far as 4."""
    return steps(chart.chart_level, chart.TOP_RUNG, shape)


@cache
def _wound_edges(rules: FightRules) -> list[Edge]:
    return _edges(lambda damage, defense: chart.wound_dealt(damage, defense, rules), DEALT[1:])


def wounds(shape: Shape, rules: FightRules) -> Table:
    """Each cell is a place in `DEALT`."""
    return _grades_reached(_wound_edges(rules), shape)
