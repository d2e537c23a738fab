"""Reading a stored encounter: its fight, its pause and its log."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from heapq import merge
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from msgspec.structs import replace

from encounters import stored
from encounters.access import Visitor, closed_to
from encounters.models.encounter import NOTE, Encounter, JournalEntry
from encounters.storage import snapshots
from encounters.storage.engines import COMBAT_RULES
from encounters.storage.players import with_players
from encounters.storage.seats import marks_of, seen_from
from rules.engine.fight.changes import FightDiff, with_parts
from rules.engine.fight.events import LogEntry
from rules.engine.fight.seat import Seat
from rules.engine.fight.state import AnyFight
from weghero_site.common.prepared import prepared

STORIES_KEPT = 1024
LONGEST_STORY_KEPT = 10_000
_STORY = ("pk", "number", "story", "format")


@dataclass(frozen=True, slots=True)
class EncounterState:
    """An encounter's row, with its fight and its pause decoded."""

    encounter: Encounter
    fight: AnyFight
    pause: stored.Pause | None


def state_of(encounter: Encounter) -> EncounterState:
    return EncounterState(encounter, fight_of(encounter), pause_of(encounter))


def fight_of(encounter: Encounter) -> AnyFight:
    return with_players(encounter, snapshot_of(encounter))


def snapshot_of(encounter: Encounter) -> AnyFight:
    return snapshots.load(COMBAT_RULES[encounter.system], encounter.snapshot, encounter.format)


def pause_of(encounter: Encounter) -> stored.Pause | None:
    return stored.load(encounter.pause, stored.Pause, encounter.format) if encounter.pause else None


def in_force(encounter: Encounter) -> QuerySet[JournalEntry]:
    """The rows of the entries that have not been undone, newest first."""
    return _in_force(encounter.pk, encounter.head)


def _in_force(encounter_id: int, head: int) -> QuerySet[JournalEntry]:
    rows = JournalEntry.objects.filter(encounter=encounter_id)
    superseded = Exists(rows.filter(number=OuterRef("number"), pk__gt=OuterRef("pk")))
    return rows.filter(~superseded, number__gt=NOTE, number__lte=head).order_by("-number")


def story_of(row: JournalEntry) -> LogEntry:
    return _numbered(row.number, row.story, row.format)


def _numbered(number: int, story: str, format: int) -> LogEntry:
    """Every redraw reads the end of the log again, so entries of the usual length are kept."""
    return (_kept if len(story) <= LONGEST_STORY_KEPT else _decoded)(number, story, format)


def _decoded(number: int, story: str, format: int) -> LogEntry:
    entry: LogEntry = stored.load(story, LogEntry, format)
    return replace(entry, number=number)


_kept = lru_cache(maxsize=STORIES_KEPT)(_decoded)


def entries_of(encounter: Encounter, seat: Seat, last: int | None = None) -> list[LogEntry]:
    """The entries in force and the notes among them, oldest first. Pass them through `see` for any reader.

    `last` counts only those that the seat knows of, or hidden turns would push a player's lines off the end.
    Notes are counted apart, so that no amount of talk hides the last entry.
    """
    marks = [] if seat.gm else marks_of(seat)
    entries = _stories(encounter.pk, encounter.head, *marks, gm=seat.gm, last=last)
    notes = _notes(encounter.pk, *marks, gm=seat.gm, last=last)
    return [_numbered(*row[1:]) for row in merge(entries, notes, reverse=True)][::-1]


@prepared
def _stories(encounter_id: int, head: int, *marks: str, gm: bool, last: int | None) -> QuerySet[Any, Any]:
    rows = _in_force(encounter_id, head)
    if last and not gm:
        oldest = rows.filter(seen_from(marks)).values("number")[last - 1 : last]
        return rows.filter(number__gte=Coalesce(Subquery(oldest), NOTE)).values_list(*_STORY)
    return rows.values_list(*_STORY)[:last]


@prepared
def _notes(encounter_id: int, *marks: str, gm: bool, last: int | None) -> QuerySet[Any, Any]:
    rows = JournalEntry.objects.filter(encounter=encounter_id, number=NOTE).order_by("-pk")
    return (rows if gm else rows.filter(seen_from(marks))).values_list(*_STORY)[:last]


def as_prepared(encounter: Encounter) -> AnyFight:
    """The fight as it stood just before it was started, with those who play in it now."""
    return with_players(encounter, deque(back_to_the_start(encounter), maxlen=1)[0])


def back_to_the_start(encounter: Encounter) -> Iterator[AnyFight]:
    """The fight as it stands, and as it stood before each entry, back to just before it was started."""
    fight, system = snapshot_of(encounter), COMBAT_RULES[encounter.system]
    yield fight
    for before, format in in_force(encounter).values_list("before", "format"):
        if not fight.clock.round:
            break
        fight = with_parts(system, fight, stored.load(before, FightDiff, format))
        yield fight


def may_undo(encounter: Encounter, visitor: Visitor) -> bool:
    """Whether to offer Undo. For a player it goes by the last entry that they know of."""
    pause = pause_of(encounter)
    if visitor.gm:
        return bool(pause or encounter.head)
    if closed_to(encounter, visitor):
        return False
    if pause and pause.author == visitor.user.pk:
        return True
    return _last_author(encounter.pk, encounter.head, *marks_of(visitor.seat)) == [(visitor.user.pk,)]


@prepared
def _last_author(encounter_id: int, head: int, *marks: str) -> QuerySet[Any, Any]:
    return _in_force(encounter_id, head).filter(seen_from(marks)).values_list("author_id")[:1]
