"""Judge heroes under a preset's options for a new campaign, and duel each with every archetype."""

import argparse
import json
from collections.abc import Iterator
from contextlib import closing

from encounters.forecast.pool import Pool
from encounters.forecast.worker import Job
from rules.engine.core.percentages import percent
from rules.engine.core.refusal import Refused, Unreadable
from rules.engine.forecast.rating import DUELS, TOO_MUCH_TO_RATE, Contender, Rating
from rules.engine.forecast.report import interval
from rules.engine.forecast.runner import ForecastPlan
from rules.formats.registry import FILE_PLUGINS
from weghero_site.cli.files import add_catalogue_argument, catalogue_from, read_character_file

MAX_DUELS = 100_000
PLUGIN = next(each for each in FILE_PLUGINS.values() if each.rated_at)  # it refuses another game's file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, presets = parser.add_argument, PLUGIN.rated_at
    add("files", nargs="+", metavar="FILE", help="a hero file")
    add("--points", type=int, choices=presets, default=presets[0], help="default: %(default)s")
    add("--fights", type=int, default=DUELS, metavar="N", help="with each archetype (default: %(default)s)")
    add("--seed", type=int, default=1, metavar="N", help="the same seed gives the same result (default: 1)")
    add("--json", action="store_true", help="print a line of JSON for each hero")
    add_catalogue_argument(parser)


def run(args: argparse.Namespace) -> int:
    if not 1 <= args.fights <= MAX_DUELS:
        raise Unreadable(f"--fights takes a number from 1 to {MAX_DUELS:,}, not {args.fights}.")
    catalogue, playbook = catalogue_from(args.catalogue, PLUGIN), PLUGIN.playbook()
    heroes = [
        read_character_file(file, lambda it: PLUGIN.read_file(it, catalogue).hero) for file in args.files
    ]
    shown = []
    with closing(Pool()) as pool:
        for file, hero in zip(args.files, heroes, strict=True):
            verdict, contender = PLUGIN.judged(hero, catalogue, args.points)
            try:
                job = Job(playbook, contender.duels(playbook.system), ForecastPlan(seed=args.seed))
                rating = pool.finish(job, Rating.of(contender, args.fights))
            except Refused:
                raise Unreadable(f"{file}: {TOO_MUCH_TO_RATE}") from None
            if args.json:
                shown.append(json.dumps({**verdict.json, **_json(contender, rating)}))
            else:
                shown.append("\n".join([*verdict.lines, *_lines(contender, rating)]))
    print(*shown, sep="\n" if args.json else "\n\n")
    return 0


def _against(contender: Contender, rating: Rating) -> dict[str, float]:
    return {other.name: share for other, share in zip(contender.field, rating.shares, strict=True)}


def _json(contender: Contender, rating: Rating) -> dict[str, object]:
    return {
        "wins": rating.wins.value,
        "win_interval": [rating.wins.low, rating.wins.high],
        "duels": rating.played,
        "against": _against(contender, rating),
    }


def _lines(contender: Contender, rating: Rating) -> Iterator[str]:
    wins = rating.wins
    yield f"Wins {percent(wins.value)} ({interval(wins)}) of {rating.played:,} duels, a draw counting half:"
    for name, share in _against(contender, rating).items():
        yield f"{percent(share):>6}  against {name}"
