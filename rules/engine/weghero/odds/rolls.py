"""The odds of one roll against a number or another roll."""

from functools import cache, lru_cache

from rules.engine.weghero.combat import chart
from rules.engine.weghero.combat.d6 import plain_dice
from rules.engine.weghero.odds import tables
from rules.engine.weghero.odds.inputs import ToHit
from rules.engine.weghero.odds.totals import Chances, certainly, fixed, span, totals


@lru_cache(maxsize=4096)
def chance_to_reach(pips: int, number: int, wild: bool = False) -> float:
    return min(1.0, float(totals(pips, wild)[max(0, number) :].sum()))


@cache
def chance_to_activate(activation: int | None) -> float:
    if activation is None:
        return 1.0
    return chance_to_reach(plain_dice(3).pool.pips, chart.activation_needs(activation))


def lose_tie_win(pips: int, against: int, wild: bool = False) -> tuple[float, float, float]:
    """The chances that one pool rolls under, the same as, and over another."""
    signs = tables.contest(
        lambda mine, theirs: (mine >= theirs) + (mine > theirs), totals(pips, wild), totals(against, wild)
    )
    lose, tie, win = [*signs.tolist(), 0.0][:3]
    return lose, tie, win


def to_hit_work(to_hit: ToHit | None, wild: bool) -> int:
    return (span(to_hit.ocv, wild) + span(to_hit.dcv, wild)) // 3 if to_hit else 0


@lru_cache(maxsize=4096)
def hits_scored(to_hit: ToHit, wild: bool = False) -> Chances:
    """The chance of each number of hits, from none."""
    if not to_hit.ocv:
        return fixed(certainly(0))
    ocv, shots = totals(to_hit.ocv, wild), to_hit.shots
    # Every number past the best roll is as far out of reach as the first.
    number = None if to_hit.number is None else min(max(0, to_hit.number), len(ocv))
    to_beat = totals(to_hit.dcv, wild) if number is None else certainly(number)
    return fixed(tables.contest(lambda mine, theirs: chart.hits_scored(mine, theirs, shots), ocv, to_beat))


@lru_cache(maxsize=4096)
def chance_to_hit(ocv: int, dcv: int, wild: bool = False) -> float:
    return min(1.0, float(hits_scored(ToHit(ocv, dcv), wild)[1:].sum()))
