"""The archetypes against each other, by the forecast. It prints the tables in docs/forecast.md.

python -m benchmarks.balance [--points 250] [--fights 200]
"""

import argparse
from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random
from statistics import mean

from rules.data import built_in_catalogue
from rules.data.starters import archetypes
from rules.engine.fight.play import apply
from rules.engine.fight.rolls import Dice
from rules.engine.fight.state import AnyFight, Side
from rules.engine.fight.turns import Place
from rules.engine.fighter import Fighter
from rules.engine.forecast.lineup import line_up
from rules.engine.forecast.playbook import PLAIN
from rules.engine.forecast.runner import Plan, Runner
from rules.engine.forecast.tally import Tally
from rules.engine.forecast.weghero.playbook import WEG_HERO_PLAYBOOK as PLAYBOOK
from rules.engine.sheet.appraise import appraise
from rules.engine.sheet.options import PRESETS


def fighters(points: int) -> list[Fighter]:
    return [appraise(each.hero, built_in_catalogue(), PRESETS[points]).fighter for each in archetypes(points)]


def duel(one: Fighter, other: Fighter, points: int) -> AnyFight:
    return line_up(PLAYBOOK.system, PRESETS[points].fight_rules, [[one], [other]])


def heroes_first(fight: AnyFight) -> AnyFight:
    for initiative, who in zip((2, 1), fight.order, strict=True):
        fight = apply(PLAYBOOK.system, fight, Place(who=who, initiative=initiative), Dice(Random(0))).fight
    return fight


def score(tally: Tally) -> float:
    """The first side's, with a draw as half a win."""
    return tally.win(Side.HEROES).value + tally.draw.value / 2


def table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for row in (heading, ["---", *["--:"] * (len(heading) - 1)], *rows):
        print(f"| {' | '.join(row)} |")
    print(flush=True)


def round_robin(points: int, fights: int) -> None:
    cast, scores, rounds = fighters(points), {}, []
    for seed, (one, other) in enumerate(combinations(cast, 2)):
        tally = Runner(PLAYBOOK, duel(one, other, points), Plan(seed=seed)).run(fights)
        scores[one.name, other.name], scores[other.name, one.name] = score(tally), 1 - score(tally)
        rounds.append(tally.mean_rounds.value)
    names, rows = [each.name for each in cast], []
    for name in names:
        cells = [f"{100 * scores[name, other]:.0f}" if other != name else "" for other in names]
        overall = mean(scores[name, other] for other in names if other != name)
        rows.append([name, *cells, f"**{100 * overall:.0f}**"])
    table([f"{points} points", *(name[:4] for name in names), "All"], rows)
    print(f"A duel takes {mean(rounds):.1f} rounds on average.\n")


def mirrors(points: int, fights: int) -> None:
    cast = fighters(points)
    fights_of = [duel(each, each, points) for each in cast]
    first = [score(Runner(PLAYBOOK, heroes_first(each), Plan()).run(fights)) for each in fights_of]
    plain = [score(Runner(PLAYBOOK, heroes_first(each), Plan(PLAIN)).run(fights)) for each in fights_of]
    wiser = [
        score(Runner(PLAYBOOK, each, Plan(by_side={Side.FOES: PLAIN})).run(fights)) for each in fights_of
    ]
    rows = {"Acting first, sensible": first, "Acting first, plain": plain, "Sensible against plain": wiser}
    table(
        [f"Mirror matches, {points} points", *(each.name[:4] for each in cast)],
        ([name, *(f"{100 * share:.0f}" for share in shares)] for name, shares in rows.items()),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--points", type=int, nargs="+", choices=list(PRESETS), default=list(PRESETS))
    parser.add_argument("--fights", type=int, default=200, help="for each figure")
    args = parser.parse_args()
    for points in args.points:
        round_robin(points, args.fights)
        mirrors(points, args.fights)


if __name__ == "__main__":
    main()
