"""MEGS's ready-made heroes against each other, by the forecast. docs/odds.md has its last figures.

python -m benchmarks.megs_balance [--fights 100] [--seed 1] [--apart METRES]
"""

import argparse
from collections import defaultdict
from itertools import permutations
from statistics import mean

from rules.data.megs import built_in_catalogue
from rules.data.megs.heroes import ready_made_heroes
from rules.engine.fight.state import Side
from rules.engine.forecast.lineup import line_up, set_apart
from rules.engine.forecast.runner import ForecastPlan, Runner
from rules.engine.megs.methods import MegsOptions
from rules.engine.megs.sheet.resolving import fight_sheet
from rules.engine.megs.tactics.playbook import MEGS_PLAYBOOK


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=100, help="for each pair, half of them on each side")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--apart", type=int)
    args = parser.parse_args()
    heroes = [fight_sheet(each.block, built_in_catalogue()) for each in ready_made_heroes().values()]
    scores: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    # Each pair plays both ways round, as the heroes' side wins ties for initiative.
    for place, (one, other) in enumerate(permutations(heroes, 2)):
        fight = line_up(MEGS_PLAYBOOK.system, MegsOptions(), [[one], [other]])
        fight = fight if args.apart is None else set_apart(fight, args.apart)
        tally = Runner(MEGS_PLAYBOOK, fight, ForecastPlan(seed=args.seed)).run(
            args.fights // 2, place * args.fights
        )
        score = tally.win(Side.HEROES).value + tally.draw.value / 2
        scores[one.name][other.name].append(score)
        scores[other.name][one.name].append(1 - score)
    for name, against in scores.items():
        pairs = ", ".join(f"{foe} {mean(each):.0%}" for foe, each in against.items())
        print(f"{name}: {mean(map(mean, against.values())):.0%} ({pairs})")


if __name__ == "__main__":
    main()
