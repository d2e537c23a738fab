"""Exact odds of one MEGS action."""

import argparse
import json

from rules.engine.core.entered import Entered
from rules.engine.core.refusal import Refused, Unreadable
from rules.engine.megs.action import MAX_APS, MAX_SHIFTS, ActionValues, aim_in_words
from rules.engine.megs.methods import BY_SIDES, MegsOptions, Method
from rules.engine.megs.odds import odds_of

_VALUES = {"av": "Acting", "ov": "Opposing", "ev": "Effect", "rv": "Resistance"}
_METHODS = {"opposed": Method.UNDERGROUND, "tables": Method.TABLES}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for key, name in _VALUES.items():
        parser.add_argument(f"--{key}", required=True, metavar="N", help=f"{name} Value, 0 to {MAX_APS} APs")
    parser.add_argument(
        "--method",
        choices=["target", *_METHODS],
        default="target",
        help="a target number (the default), Underground’s opposed roll, or the published tables",
    )
    parser.add_argument(
        "--sides", type=int, choices=sorted(BY_SIDES), default=10, help="of the dice, for a target number"
    )
    for key in ("ov", "rv"):
        parser.add_argument(
            f"--{key}-shifts",
            default="0",
            metavar="N",
            help=f"Column Shifts to the {key.upper()}; + raises it",
        )
    parser.add_argument("--no-ev-bonus", action="store_true", help="leave EV ÷ 6 out of the RAPs")
    parser.add_argument(
        "--tame-margin", action="store_true", help="count the margin from 11, 7 or 13 at least"
    )
    parser.add_argument("--json", action="store_true", help="print a line of JSON")


def run(args: argparse.Namespace) -> int:
    if args.method != "target" and args.sides != 10:
        raise Unreadable(f"--sides {args.sides} goes with --method target. The other methods roll 2D10.")
    action = ActionValues(
        *(_number(args, key, 0, MAX_APS) for key in _VALUES),
        *(_number(args, key, -MAX_SHIFTS, MAX_SHIFTS) for key in ("ov_shifts", "rv_shifts")),
    )
    method = _METHODS.get(args.method) or BY_SIDES[args.sides]
    rules = MegsOptions(method=method, ev_bonus=not args.no_ev_bonus, tame_margin=args.tame_margin)
    odds = odds_of(action, rules)
    if args.json:
        print(json.dumps({"target": odds.target, "success": odds.success, "mean_raps": odds.mean_raps}))
    else:
        print(method.label, *aim_in_words(action, rules), sep="\n")
        print(f"Success: {odds.success:.2%}")
        print(f"Mean RAPs: {odds.mean_raps:.2f} ({odds.mean_on_success:.2f} on a success)")
    return 0


def _number(args: argparse.Namespace, key: str, least: int, most: int) -> int:
    try:
        return Entered(getattr(args, key)).count(0, least, most)
    except Refused as problem:
        raise Unreadable(f"--{key.replace('_', '-')}: {problem}") from None
