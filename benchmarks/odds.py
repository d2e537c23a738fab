"""The same exact odds from this engine and from icepool, side by side, with both caches cold.

Run `python -m benchmarks.odds`. It exits with 1 if the two disagree, or the engine misses its goal.
"""

import gc
import sys
from collections.abc import Callable
from importlib import import_module
from math import isclose
from statistics import median
from time import process_time

import weghero_site  # noqa: F401 - for the server's own NumPy settings
from rules.engine.weghero.combat import chart
from rules.engine.weghero.dice import PIPS_PER_DIE
from rules.engine.weghero.fighter import FightRules
from rules.engine.weghero.odds.attack import odds_of
from rules.engine.weghero.odds.inputs import plain_attack

GOAL = 10
DICE = (3, 4, 6, 8, 12, 20, 30)
RUNS = 21
RULES = FightRules()
WOUNDS = sorted(wound for _, wound in chart.WOUND_MARGINS)
LEVELS = range(1, chart.TOP_RUNG + 1)


def ours(dice: int) -> list[float]:
    pips = dice * PIPS_PER_DIE
    odds = odds_of(plain_attack(pips, pips - 1, pips, pips - 2, RULES))
    harm = odds.harm
    return [odds.hit, harm.mean_stun, *harm.shaken[1:], *(harm.wound[wound] for wound in WOUNDS)]


def theirs(dice: int) -> list[float]:
    """Icepool's own operators do all that they can, as they are faster than its `map`."""
    icepool = sys.modules["icepool"]
    ocv = damage = dice @ icepool.d6
    one_less = (dice - 1) @ icepool.d6
    dcv, defense = one_less + 2, one_less + 1
    shaken = icepool.map(chart.chart_level, damage, defense)
    wound_margin = damage - defense * 2
    figures = [
        (ocv >= dcv).probability(True),
        (damage - defense).clip(0, None).mean(),
        *(shaken.probability(">=", level) for level in LEVELS),
        *(wound_margin.probability(">=", least) for least, _ in sorted(chart.WOUND_MARGINS)),
    ]
    return [float(figure) for figure in figures]


def forget_ours() -> None:
    for name, module in list(sys.modules.items()):
        if name.startswith("rules.engine"):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()


def forget_theirs() -> None:
    """Icepool keeps sums on its dice and in its modules, so it is imported afresh, off the clock."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "icepool"]:
        del sys.modules[name]
    icepool = import_module("icepool")
    icepool.map(chart.margin, icepool.d2, icepool.d2).mean()  # so that nothing is left to import


def cold(forget: Callable[[], None], work: Callable[[int], list[float]], dice: int) -> float:
    forget()
    started = process_time()
    work(dice)
    return process_time() - started


def main() -> int:
    gc.disable()
    met = True
    print(f"{'dice':>5} {'engine ms':>10} {'icepool ms':>11} {'ratio':>6}")
    for dice in DICE:
        forget_theirs()
        if not all(isclose(a, b, abs_tol=1e-9) for a, b in zip(ours(dice), theirs(dice), strict=True)):
            sys.exit(f"The two disagree at {dice}d6.")
        mine = median(cold(forget_ours, ours, dice) for _ in range(RUNS))
        other = median(cold(forget_theirs, theirs, dice) for _ in range(RUNS))
        gc.collect()
        met &= other / mine >= GOAL
        print(f"{dice:>3}d6 {mine * 1000:>10.2f} {other * 1000:>11.2f} {other / mine:>6.1f}")
    print(f"The goal of {GOAL} times is {'met' if met else 'missed'}.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
