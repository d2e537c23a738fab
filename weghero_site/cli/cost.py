"""Price hero files. Exits with 0 if all are legal, 1 if one is not, and 2 if one cannot be read."""

import argparse
import json
from collections.abc import Iterator
from typing import Any

from rules.engine.weghero.sheet.appraise import appraise
from rules.engine.weghero.sheet.sheet import PowerLine, Sheet
from weghero_site.cli.files import add_catalogue_argument, catalogue_from, hero_from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a hero file")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each hero")
    add_catalogue_argument(parser)


def run(args: argparse.Namespace) -> int:
    catalogue = catalogue_from(args.catalogue)
    sheets = [appraise(hero_from(file, catalogue), catalogue) for file in args.files]
    if args.json:
        print("\n".join(json.dumps(result(sheet)) for sheet in sheets))
    else:
        print("\n\n".join("\n".join(_lines(sheet)) for sheet in sheets))
    return 0 if all(sheet.legal for sheet in sheets) else 1


def result(sheet: Sheet) -> dict[str, Any]:
    return {
        "name": sheet.name,
        "total": sheet.total,
        "budget": sheet.budget,
        "legal": sheet.legal,
        "errors": sorted({problem.code for problem in sheet.errors}),
        "warnings": sorted({problem.code for problem in sheet.warnings}),
        "messages": [problem.words for problem in sheet.problems],
        "stun": sheet.stun.value,
        "lift_kg": sheet.lift_kg,
        "pools": {key: pool.code for key, pool in sheet.pools.items()},
        "powers": [
            {"name": line.name, "dice": line.dice, "active": line.active, "cost": line.cost}
            for line in sheet.power_lines()
        ],
    }


def _lines(sheet: Sheet) -> Iterator[str]:
    yield f"{sheet.name}: {sheet.total} of {sheet.budget} points, {'legal' if sheet.legal else 'not legal'}"
    for stat in sheet.stats:
        yield _row(stat.cost, stat.name, stat.dice, stat.measure)
        for skill in stat.skills:
            if skill.bought:
                yield _row(skill.cost, f"  {skill.name}", skill.dice, skill.working)
    yield _row(sheet.stun.cost, "STUN", str(sheet.stun.value), sheet.stun.working)
    if sheet.combat_levels.value:
        yield _row(sheet.combat_levels.cost, "Combat levels", str(sheet.combat_levels.value), "")
    yield from map(_power_row, (*sheet.talents, *sheet.perks, *sheet.powers))
    for framework in sheet.frameworks:
        yield _row(framework.cost, framework.name, "", f"{framework.summary}: {framework.working}")
        yield from (_power_row(slot, "  ") for slot in framework.slots)
    yield f"Budget: {sheet.budget_working}"
    yield "In a fight: " + ", ".join(f"{gauge.name} {gauge.pool.code}" for gauge in sheet.gauges)
    for problem in sheet.problems:
        yield f"{problem.level.capitalize()} ({problem.code}): {problem.words}"


def _power_row(line: PowerLine, indent: str = "") -> str:
    return _row(line.cost, indent + line.name, line.dice or "", f"{line.summary}: {line.working}")


def _row(cost: int, name: str, size: str, note: str) -> str:
    return f"{cost:>5}  {name:<26} {size:<7} {note}".rstrip()
