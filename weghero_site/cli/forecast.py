"""Play a fight many times, in the first file's game and options, and say how it is likely to go."""

import argparse
import json
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import groupby
from typing import Any

from encounters.forecast.pool import Pool
from encounters.forecast.worker import Job
from rules.engine.core.json_files import stated_format
from rules.engine.core.percentages import percent
from rules.engine.core.refusal import Refused, Unreadable
from rules.engine.forecast.inquiry import OutcomeInquiry
from rules.engine.forecast.lineup import OPEN_BOARD, SIDES, line_up, set_apart
from rules.engine.forecast.playbook import PLAIN, SENSIBLE
from rules.engine.forecast.report import ForecastReport, interval, report
from rules.engine.forecast.runner import ForecastPlan
from rules.formats.registry import file_plugin
from weghero_site.cli.files import add_catalogue_argument, catalogue_from, read_character_file

MAX_FIGHTS = 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--side", action="append", nargs="+", required=True, metavar="FILE", help="one side's hero files")
    add("--tactics", choices=[SENSIBLE, PLAIN], default=SENSIBLE, help="default: %(default)s")
    add("--apart", type=int, metavar="METRES", help="play on an open board, with the sides this far apart")
    add("--fights", type=int, default=2000, metavar="N", help="default: %(default)s")
    add("--seed", type=int, default=1, metavar="N", help="the same seed gives the same result (default: 1)")
    add("--lethal", action="store_true", help="make every attack lethal; otherwise all are pulled")
    add("--json", action="store_true", help="print one line of JSON")
    add_catalogue_argument(parser)


def run(args: argparse.Namespace) -> int:
    if not 1 <= args.fights <= MAX_FIGHTS:
        raise Unreadable(f"--fights takes a number from 1 to {MAX_FIGHTS:,}, not {args.fights}.")
    if args.apart is not None and not 0 <= args.apart <= OPEN_BOARD:
        raise Unreadable(f"--apart takes whole metres from 0 to {OPEN_BOARD}, not {args.apart}.")
    plugin = file_plugin(read_character_file(args.side[0][0], stated_format))
    catalogue = catalogue_from(args.catalogue, plugin)
    read = partial(plugin.read_file, catalogue=catalogue)
    sides = [[read_character_file(file, read).hero for file in files] for files in args.side]
    first, playbook = sides[0][0], plugin.playbook()
    sheets = [[plugin.fight_sheet(each, first, catalogue) for each in side] for side in sides]
    try:
        fight = line_up(playbook.system, plugin.fight_rules(first), sheets)
        if args.apart is not None:
            fight = set_apart(fight, args.apart)
        job = Job(playbook, [fight], ForecastPlan(args.tactics, args.seed, args.lethal))
        with closing(Pool()) as pool:
            tally = pool.finish(job, OutcomeInquiry(fights=args.fights)).tally
    except Refused as refusal:
        raise Unreadable(str(refusal)) from None
    names = {side: f"side {number}" for number, side in enumerate(SIDES, 1)}
    found = report(playbook, fight, tally, names)
    print(json.dumps(result(found)) if args.json else "\n".join(_lines(found)))
    return 0


def result(found: ForecastReport) -> dict[str, Any]:
    keys = [name.lower().replace(" ", "_") for name in found.fate_names]
    reasons: dict[str, dict[str, str]] = {}
    for idle in found.unused:
        reasons.setdefault(idle.name, {}).update(dict.fromkeys(idle.powers, idle.why.heading.lower()))
    return {
        "fights": found.fights,
        "wins": [side.wins.value for side in found.sides],
        "draws": found.draws.value,
        "mean_rounds": found.rounds.value,
        "win_intervals": [[side.wins.low, side.wins.high] for side in found.sides],
        "verdict": found.verdict,
        "combatants": [
            {"name": each.name, "spent": each.spent}
            | {key: fate.value for key, fate in zip(keys, each.fates, strict=True)}
            for each in found.outlooks
        ],
        "unused": {name: list(powers) for name, powers in reasons.items()},
        "why_unused": reasons,
    }


def _lines(found: ForecastReport) -> Iterator[str]:
    yield f"{found.verdict}. {found.length}"
    for side in found.sides:
        yield ""
        heading = f"{side.name.capitalize()} wins {percent(side.wins.value)} ({interval(side.wins)})"
        yield _row(heading, (*found.fate_names, found.spending))
        for each in found.outlooks:
            if each.side is side.side:
                cells = [f"{percent(fate.value)} ({interval(fate)})" for fate in each.fates]
                yield _row(f"  {each.name}", (*cells, f"{each.spent:.1f}" if found.spending else ""))
    yield ""
    yield f"Draws: {percent(found.draws.value)}. Mean rounds: {found.rounds.value:.2f}."
    yield f"Fights played: {found.fights:,}. In brackets: 95% confidence intervals."
    for why, unused in groupby(found.unused, lambda each: each.why):
        yield ""
        yield f"{why.heading}. {why.meaning}:"
        for idle in unused:
            yield f"  Not used by {idle.name}: {', '.join(idle.powers)}"
    if found.refused:
        yield f"Actions skipped because the rules did not allow them: {found.refused:,}"


def _row(name: str, cells: Any) -> str:
    return (f"{name:<30} " + "".join(f"{cell:<17}" for cell in cells)).rstrip()
