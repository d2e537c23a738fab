"""The archetypes against each other, by the forecast. docs/odds.md has its last figures.

python -m benchmarks.balance [--points 250] [--modifiers classic] [--fights 100] [--seed 1] [--mirrors]
"""

import argparse
import os
import tempfile
from collections.abc import Iterable
from itertools import combinations
from random import Random
from statistics import mean

from msgspec.structs import replace

from benchmarks.tables import table
from rules.data import built_in_catalogue
from rules.data.starters.field import field_for
from rules.engine.fight.play import apply
from rules.engine.fight.rolls import Dice
from rules.engine.fight.roster import Join
from rules.engine.fight.state import AnyFight, Side
from rules.engine.fight.turns import Reorder
from rules.engine.forecast.lineup import line_up
from rules.engine.forecast.playbook import PLAIN
from rules.engine.forecast.report import interval
from rules.engine.forecast.runner import ForecastPlan, Runner
from rules.engine.forecast.tally import Tally
from rules.engine.weghero.fighter import Fighter
from rules.engine.weghero.sheet.appraise import appraise
from rules.engine.weghero.sheet.hero import Hero
from rules.engine.weghero.sheet.options import PRESETS, Options
from rules.engine.weghero.tactics.playbook import WEG_HERO_PLAYBOOK as PLAYBOOK
from weghero_site.cli import set_up_django

PRICINGS = ("classic", "pip-shift")


def duel(one: Fighter, other: Fighter, options: Options) -> AnyFight:
    return line_up(PLAYBOOK.system, options.fight_rules, [[one], [other]])


def heroes_first(fight: AnyFight) -> AnyFight:
    for initiative, who in zip((2, 1), fight.order, strict=True):
        fight = apply(PLAYBOOK.system, fight, Reorder(who=who, initiative=initiative), Dice(Random(0))).fight
    return fight


def score(tally: Tally) -> float:
    """The first side's, with a draw as half a win."""
    return tally.win(Side.HEROES).value + tally.draw.value / 2


def round_robin(options: Options, fights: int, seed: int) -> dict[str, float]:
    """Prints every pairing, and gives each archetype's share of all its duels."""
    cast, scores, rounds, overall = field_for(options), {}, [], {}
    for place, (one, other) in enumerate(combinations(cast, 2)):
        runner = Runner(PLAYBOOK, duel(one, other, options), ForecastPlan(seed=seed))
        tally = runner.run(fights, first=place * fights)
        scores[one.name, other.name], scores[other.name, one.name] = score(tally), 1 - score(tally)
        rounds.append(tally.mean_rounds.value)
    names, rows = [each.name for each in cast], []
    for name in names:
        cells = [f"{100 * scores[name, other]:.0f}" if other != name else "" for other in names]
        overall[name] = mean(scores[name, other] for other in names if other != name)
        rows.append([name, *cells, f"**{100 * overall[name]:.0f}**"])
    table([f"{options.points}, {options.modifiers}", *(name[:4] for name in names), "All"], rows)
    print(f"A duel takes {mean(rounds):.1f} rounds on average.\n")
    return overall


def mirrors(options: Options, fights: int) -> None:
    cast = field_for(options)
    twins = [duel(each, each, options) for each in cast]
    questions = {
        # The edge is a few points, so it takes many more fights to see.
        "Acting first": [(heroes_first(fight), {}, 10 * fights) for fight in twins],
        "Sensible against plain": [(fight, {Side.FOES: PLAIN}, fights) for fight in twins],
    }
    rows = []
    for name, asked in questions.items():
        shares = [
            score(Runner(PLAYBOOK, fight, ForecastPlan(seed=seed, by_side=by_side)).run(count))
            for seed, (fight, by_side, count) in enumerate(asked)
        ]
        rows.append([name, *(f"{100 * share:.0f}" for share in shares), f"**{100 * mean(shares):.0f}**"])
    table([f"Mirror matches, {options.points} points", *(each.name[:4] for each in cast), "All"], rows)


def demo_fight(fights: int) -> Tally:
    from encounters.demo import THUGS
    from encounters.systems.weghero import demo

    def sheets(heroes: Iterable[Hero]) -> list[Fighter]:
        return [appraise(hero, built_in_catalogue(), demo.DEMO.options).fighter for hero in heroes]

    fight = line_up(
        PLAYBOOK.system, demo.DEMO.options.fight_rules, [sheets(demo.heroes()), sheets(demo.villains())]
    )
    (thug,) = sheets([demo.thug()])
    gang = Join(sheet=thug, name=thug.name, side=Side.FOES, copies=THUGS, grouped=True)
    fight = apply(PLAYBOOK.system, fight, gang, Dice(Random(0))).fight
    return Runner(PLAYBOOK, fight, ForecastPlan()).run(fights)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--points", type=int, nargs="+", choices=list(PRESETS), default=list(PRESETS))
    parser.add_argument("--fights", type=int, default=100, help="for each figure")
    parser.add_argument("--modifiers", nargs="+", choices=PRICINGS, default=PRICINGS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--mirrors", action="store_true", help="also what acting first and tactics are worth")
    args = parser.parse_args()
    asked = [replace(PRESETS[points], modifiers=way) for points in args.points for way in args.modifiers]
    shares = {options: round_robin(options, args.fights, args.seed) for options in asked}
    for options in asked if args.mirrors else ():
        mirrors(options, args.fights)
    rows = (
        [f"{options.points}, {options.modifiers}", *(f"{100 * share:.0f}" for share in overall.values())]
        for options, overall in shares.items()
    )
    table(["Preset", *shares[asked[0]]], rows)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WEGHERO_DATA"] = folder  # the demo's module needs Django, which needs a data folder
        set_up_django()
        tally = demo_fight(5 * args.fights)
    wins, rounds = tally.win(Side.HEROES), tally.mean_rounds.value
    print(f"The demo's heroes win {wins.value:.0%} ({interval(wins)}), in {rounds:.1f} rounds on average.")


if __name__ == "__main__":
    main()
