"""Work out the exact odds of one attack. What follows a hit is for a lethal one on someone unhurt."""

import argparse
import json
from collections.abc import Iterator

from rules.engine.core.percentages import percent
from rules.engine.core.refusal import Unreadable
from rules.engine.weghero.combat.chart import WOUND_MARGINS
from rules.engine.weghero.dice import parse_code
from rules.engine.weghero.fighter import FightRules
from rules.engine.weghero.odds.attack import AttackOdds, odds_of
from rules.engine.weghero.odds.inputs import plain_attack

POOLS = {
    "ocv": "the attacker's roll to hit",
    "dcv": "the target's roll against it",
    "damage": "the attack's dice",
    "defense": "the target's PD or ED",
}
WOUNDS = sorted(wound for _, wound in WOUND_MARGINS)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for name, meaning in POOLS.items():
        parser.add_argument(f"--{name}", required=True, metavar="DICE", help=f"{meaning}, such as 3d6+1")
    parser.add_argument("--wounds", choices=["comic", "classic"], default="comic", help="default: comic")
    parser.add_argument("--wild-die", action="store_true", help="one die of each roll is wild")
    parser.add_argument("--json", action="store_true", help="print a line of JSON")


def run(args: argparse.Namespace) -> int:
    ocv, dcv, damage, defense = (_pips(name, getattr(args, name)) for name in POOLS)
    rules = FightRules(wounds=args.wounds, wild_die=args.wild_die)
    odds = odds_of(plain_attack(ocv, dcv, damage, defense, rules))
    print(json.dumps(result(odds)) if args.json else "\n".join(_lines(odds)))
    return 0


def _pips(name: str, code: str) -> int:
    try:
        return parse_code(code)
    except Unreadable as problem:
        raise Unreadable(f"--{name}: {problem}") from None


def result(odds: AttackOdds) -> dict[str, object]:
    return {
        "hit": odds.hit,
        "mean_stun": odds.harm.mean_stun,
        "chart": odds.harm.shaken[1:],
        "wound": [odds.harm.wound[wound] for wound in WOUNDS],
        "stun": odds.harm.stun.tolist(),
    }


def _lines(odds: AttackOdds) -> Iterator[str]:
    yield f"{percent(odds.hit):>7}  to hit. On a hit:"
    yield f"{odds.harm.mean_stun:>7.1f}  STUN on average"
    for level, chance in enumerate(odds.harm.shaken[1:], 1):
        yield f"{percent(chance):>7}  shaken −{level}D or worse"
    for wound in WOUNDS:
        worse = "" if wound is WOUNDS[-1] else " or worse"
        yield f"{percent(odds.harm.wound[wound]):>7}  {wound.label.lower()}{worse}"
