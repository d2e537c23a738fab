"""Are the guided start's heroes all sound, and how do they fare? See docs/developers/methods.md.

python -m benchmarks.guided [--points 250] [--modifiers classic] [--themes 2] [--fights 20] [--seed 1]
python -m benchmarks.guided --sweep 1

It exits with 1 if a hero is unsound or wins outside the goal.
"""

import argparse
import sys
from collections.abc import Iterator
from itertools import cycle, islice, product
from random import Random
from statistics import mean

from msgspec.structs import replace

from benchmarks.tables import table
from rules.data import built_in_catalogue
from rules.data.starters.field import contender_of
from rules.engine.forecast.rating import Rating
from rules.engine.forecast.runner import ForecastPlan, Runner
from rules.engine.weghero.guide.building import build
from rules.engine.weghero.guide.questions import Answers, questions, random_answers
from rules.engine.weghero.guide.styles import STYLES
from rules.engine.weghero.sheet.appraise import appraise
from rules.engine.weghero.sheet.options import PRESETS, Options
from rules.engine.weghero.sheet.sheet import TENTHS, Sheet
from rules.engine.weghero.tactics.playbook import WEG_HERO_PLAYBOOK as PLAYBOOK

PRICINGS = ("classic", "pip-shift")
FEWEST_WINS, MOST_WINS = 0.35, 0.65
MOST_UNSPENT = 5  # points
MOST_UNDER_THE_CAP = 2  # pips of the fighting total


def sheet_for(answers: Answers, options: Options) -> Sheet:
    return appraise(build(answers, "", built_in_catalogue(), options), built_in_catalogue(), options)


def shortfalls(sheet: Sheet) -> list[str]:
    """What keeps a hero at a preset from being finished. A warning counts."""
    found = [problem.words for problem in sheet.problems]
    if sheet.disadvantage_points != sheet.options.max_disadvantages:
        found.append(f"Disadvantages earn {sheet.disadvantage_points}.")
    if sheet.options.points - sheet.total > MOST_UNSPENT:
        found.append(f"It spends only {sheet.total}.")
    if sheet.fighting_total.tenths < TENTHS * ((sheet.fighting_total.cap or 0) - MOST_UNDER_THE_CAP):
        found.append(f"The fighting total is only {sheet.fighting_total.shown}.")
    return found


def cards(options: Options) -> dict[str, list[str]]:
    return {each.key: [card.key for card in each.cards] for each in questions(built_in_catalogue(), options)}


def swept(options: Options, times: int) -> Iterator[Answers]:
    """Every style with every theme, so many times over. The other answers take turns in every combination."""
    keys = cards(options)
    others = list(product(keys["travel"], keys["life"], keys["trouble"]))
    Random(f"{options.points} {options.modifiers}").shuffle(others)
    turns = cycle(others)
    for style, theme in product(keys["style"], keys["theme"]):
        yield from (Answers(style, theme, *each) for each in islice(turns, min(times, len(others))))


def sweep(options: Options, times: int) -> bool:
    found = {answers: shortfalls(sheet_for(answers, options)) for answers in swept(options, times)}
    unsound = {answers: words for answers, words in found.items() if words}
    for answers, words in unsound.items():
        print(f"  {answers}: {' '.join(words)}")
    print(f"{options.points}, {options.modifiers}: {len(unsound)} of {len(found)} fall short.", flush=True)
    return not unsound


def wins(sheet: Sheet, fights: int, seed: int) -> float:
    contender = contender_of(sheet)
    runners = [Runner(PLAYBOOK, duel, ForecastPlan(seed=seed)) for duel in contender.duels(PLAYBOOK.system)]
    return Rating.of(contender, fights).finished(*runners).wins.value


def sample(options: Options, themes: int, fights: int, chance: Random) -> dict[Answers, float]:
    """Each style with so many themes, and the other answers at random."""
    shares = {}
    for style in STYLES:
        for theme in chance.sample(cards(options)["theme"], themes):
            seed = chance.getrandbits(32)
            answers = replace(random_answers(seed, built_in_catalogue(), options), style=style, theme=theme)
            shares[answers] = wins(sheet_for(answers, options), fights, seed)
            print(f"{shares[answers]:4.0%} {options.points}, {options.modifiers}: {answers}", flush=True)
    return shares


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--points", type=int, nargs="+", choices=list(PRESETS), default=list(PRESETS))
    parser.add_argument("--modifiers", nargs="+", choices=PRICINGS, default=PRICINGS)
    parser.add_argument("--themes", type=int, default=2, help="for each style at each preset and pricing")
    parser.add_argument("--fights", type=int, default=20, help="with each archetype")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sweep", type=int, help="check this many heroes of each style and theme instead")
    args = parser.parse_args()
    asked = [replace(PRESETS[points], modifiers=way) for points in args.points for way in args.modifiers]
    if args.sweep:
        sound = [sweep(options, args.sweep) for options in asked]
        return 0 if all(sound) else 1

    chance, rows, shares = Random(args.seed), [], list[float]()
    for options in asked:
        played = sample(options, args.themes, args.fights, chance)
        means = (mean(share for each, share in played.items() if each.style == style) for style in STYLES)
        rows.append([f"{options.points}, {options.modifiers}", *(f"{100 * each:.0f}" for each in means)])
        shares += played.values()
    table(["Preset", *(style.name for style in STYLES.values())], rows)
    outside = sum(not FEWEST_WINS <= share <= MOST_WINS for share in shares)
    print(f"{len(shares)} heroes win {min(shares):.0%} to {max(shares):.0%}, and {mean(shares):.0%} in all.")
    print(f"{outside} are outside {FEWEST_WINS:.0%} to {MOST_WINS:.0%}.")
    return 1 if outside else 0


if __name__ == "__main__":
    sys.exit(main())
