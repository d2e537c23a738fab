"""A fight's journal into the file, and out of it: every row that the log, undo or redo can still reach."""

from array import array
from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from heapq import merge
from itertools import groupby
from operator import attrgetter, itemgetter

from msgspec import UNSET
from msgspec.structs import replace

from characters.packing.shapes import Rename, in_the_past
from characters.packing.streams import Pieces, Rows, array_of, object_of
from encounters import stored
from encounters.campaign_file.recasting import recast_parts
from encounters.campaign_file.shapes import PackedEncounter, PackedEntry, PackedNote
from encounters.models.encounter import NOTE, Encounter, JournalEntry, Undone
from encounters.storage import players
from encounters.storage.reading import story_of
from encounters.tracker.import_checks import check_entry, require
from encounters.tracker.plugin import TrackerPlugin
from rules.engine.fight.changes import FightDiff, parts_to_reach
from rules.engine.fight.events import SAID, LogEntry
from rules.engine.fight.state import AnyFight
from weghero_site.common.spool import Spool


def with_journal(
    packed: PackedEncounter, encounter: Encounter, rows: Iterable[JournalEntry], rename: Rename
) -> Pieces:
    """`rows` are all of its own, by number and id. They wait in a spool, since one may name any other."""

    def entry(row: JournalEntry, step: str) -> PackedEntry:
        aside = sorted(map(spool.get, row.set_aside), key=attrgetter("number"))
        return PackedEntry(
            made=row.made,
            story=replace(story_of(row), replay=UNSET),
            step=recast_parts(stored.load(step, FightDiff, row.format), rename),
            public=row.public,
            set_aside=tuple(entry(each, each.after) for each in aside),
        )

    with closing(Spool()) as spool:
        line, notes = array("q"), array("q")
        for number, alike in groupby(rows, attrgetter("number")):
            ids = array("q", (spool.put(row, row.pk) for row in alike))
            if number == NOTE:
                notes = ids
            elif number <= encounter.head:
                line.append(ids[-1])  # the newest row of a number is the one in force
        written, undone = array("q", sorted(line)), [Undone(*each) for each in reversed(encounter.undone)]
        yield from object_of(
            packed,
            journal=array_of(entry(row, row.before) for row in map(spool.get, line)),
            undone=array_of(
                replace(
                    entry(row := spool.get(each.entry), row.after), set_aside=(), by_player=not each.by_gm
                )
                for each in undone
            ),
            notes=array_of(
                PackedNote(row.made, story_of(row), bisect(written, row.pk)) for row in map(spool.get, notes)
            ),
        )


@dataclass(frozen=True, slots=True)
class _JournalRow:
    entry: JournalEntry
    set_aside: Sequence["_JournalRow"] = ()


@dataclass
class CheckedJournal:
    """An imported journal's unsaved rows. They are written afresh, so undo reaches only what was checked.

    `step` gives the fight that some parts lead to, or raises Unreadable.
    """

    game: TrackerPlugin
    step: Callable[[AnyFight, FightDiff], AnyFight]
    spool: Spool  # where the rows wait, under the keys that follow
    log: Sequence[int] = ()
    undone: list[tuple[int, bool]] = field(default_factory=list)  # each with whether the GM undid it
    cast: dict[tuple[str, str], players.ControlRow] = field(default_factory=dict)

    def walk(self, packed: PackedEncounter, fight: AnyFight) -> int:
        """Checks every state that undo and redo can reach, and returns how many entries are in force."""
        journal, undone = (
            Rows(packed.journal, PackedEntry, "journal"),
            Rows(packed.undone, PackedEntry, "undone"),
        )
        self.cast, head = players.cast_of(fight), len(journal)
        # An undone entry follows on from the one numbered before it, which may be further back than the last.
        forks = {entry.story.number - 1 for entry in undone}
        reached, line, after = {head: fight}, array("q"), fight
        for number in range(head, 0, -1):
            before = self.step(after, (entry := journal[number - 1]).step)
            line.append(self.spool.put(self._row(number, entry, before, after)))
            if number - 1 in forks:
                reached[number - 1] = before
            after = before
        notes = [
            (note.after, self.spool.put(self._note(note, fight)))
            for note in Rows(packed.notes, PackedNote, "notes")
        ]
        placed = merge(sorted(notes), enumerate(reversed(line)), key=itemgetter(0))
        self.log = array("q", (key for _, key in placed))
        for entry in undone:
            number = entry.story.number
            require(0 < number <= head + 1, "It has an undone entry that follows nothing.")
            row, reached[number] = self._forward(number, entry, reached[number - 1])
            self.undone.append((self.spool.put(row), not entry.by_player))
            head = number
        return len(journal)

    def _forward(self, number: int, entry: PackedEntry, before: AnyFight) -> tuple[_JournalRow, AnyFight]:
        after = self.step(before, entry.step)
        self.cast = players.cast_of(after) | self.cast
        return self._row(number, entry, before, after), after

    def _row(self, number: int, entry: PackedEntry, before: AnyFight, after: AnyFight) -> _JournalRow:
        check_entry(self.game.checks, entry.story, after)
        set_aside, fight = [], before
        for place, each in enumerate(entry.set_aside, number):
            row, fight = self._forward(place, each, fight)
            set_aside.append(row)
        unsaved = JournalEntry(
            number=number,
            made=in_the_past(entry.made),
            story=_unnumbered(entry.story),
            before=stored.dump(parts_to_reach(before, after)),
            after=stored.dump(parts_to_reach(after, before)),
            public=entry.public,
        )
        return _JournalRow(unsaved, set_aside)

    def _note(self, note: PackedNote, fight: AnyFight) -> _JournalRow:
        check_entry(self.game.checks, note.story, replace(fight, combatants={}))
        story, made = _unnumbered(note.story), in_the_past(note.made)
        return _JournalRow(JournalEntry(number=NOTE, made=made, story=story, public=note.story.has(SAID)))

    def store(self, encounter: Encounter) -> None:
        """Saves the rows. Those in force go last, since the newest row of a number is the one that counts."""
        undone = []
        for key, by_gm in self.undone:
            (pk,) = _store([row := self.spool.get(key)], encounter)
            undone.append(Undone(pk, row.entry.number, by_gm))
        for batch in self.spool.batches(self.log):
            _store(batch, encounter)
        encounter.undone = undone[::-1]
        encounter.save(update_fields=["undone"])
        players.record(encounter, self.cast)


def _unnumbered(story: LogEntry) -> str:
    """No command from a file is played again, so a second throw that was on offer lapses."""
    return stored.dump(replace(story, number=0, replay=UNSET))


def _store(rows: Iterable[_JournalRow], encounter: Encounter) -> list[int]:
    entries = []
    for row in rows:
        row.entry.encounter, row.entry.set_aside = encounter, _store(row.set_aside, encounter)
        entries.append(row.entry)
    return [entry.pk for entry in JournalEntry.objects.bulk_create(entries, batch_size=500)]
