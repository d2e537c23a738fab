"""What an import approximated or dropped. It stays beside the sheet until the player has ticked it off."""

from collections.abc import Iterable
from typing import Any

import msgspec
from django.db import transaction

from characters.heroes.revisions import locked
from characters.models import Hero
from rules.engine.core.report import ReportLine
from rules.engine.core.words import short

_TITLE_LENGTH = 60


class ImportFlag(msgspec.Struct, omit_defaults=True):
    """Stored, in `Hero.import_flags`."""

    entry: str
    reason: str
    item: str = ""  # none if it was dropped
    done: bool = False


def flags_of(report: Iterable[ReportLine]) -> list[Any]:
    """The flags to store for a report, with those that are on the sheet first."""
    lines = sorted((line for line in report if line.flagged), key=lambda line: not line.items)
    return [
        msgspec.to_builtins(ImportFlag(_title(line), line.reason, next(iter(line.items), "")))
        for line in lines
    ]


def _title(line: ReportLine) -> str:
    """A long entry without its bracketed details, which are in its notes."""
    brief = line.entry.partition(" (")[0] if len(line.entry) > _TITLE_LENGTH else ""
    return short(brief or line.entry, _TITLE_LENGTH)


def checklist(hero: Hero) -> dict[str, Any]:
    return {"flags": msgspec.convert(hero.import_flags, list[ImportFlag]), "left": hero.flags_left}


@transaction.atomic
def tick(hero_id: int, number: int | None, done: bool) -> Hero:
    """Ticks or unticks one item of the list. With no `number`, puts the list away."""
    hero = locked(hero_id)
    if number is None:
        hero.import_flags = []
    elif number < len(hero.import_flags):
        hero.import_flags[number]["done"] = done
    hero.save(update_fields=["import_flags"])
    return hero
