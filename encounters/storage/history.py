"""The journal's rows, which are only ever added to, and the moves of undo and redo along them.

An entry's number is its place in the log. Of the rows with one number the newest is in force, up to the
encounter's `head`. So undo only lowers `head`, and redo writes the undone row again.
"""

from collections.abc import Collection, Iterable
from typing import Any

from encounters import stored
from encounters.models.encounter import NOTE, Encounter, JournalEntry, Undone
from encounters.storage import seats
from encounters.storage.players import without_players
from encounters.storage.reading import in_force, story_of
from rules.engine.fight.changes import FightDiff, parts_to_reach, with_parts
from rules.engine.fight.events import REROLLED, LogEntry
from rules.engine.fight.state import AnyFight
from rules.engine.fight.system import AnyCombatRules
from weghero_site.common.prepared import store

_COPIED = ("format", "author_id", "made", "story", "before", "after", "public", "seen_by", "set_aside")


class History:
    """The entries of a locked encounter. The caller saves the encounter."""

    def __init__(self, encounter: Encounter, system: AnyCombatRules) -> None:
        self.encounter, self.system = encounter, system
        self.news: set[int] = set()  # the seats whose log has changed

    def append(
        self, entry: LogEntry, before: AnyFight, after: AnyFight, author: int | None, *, by_gm: bool
    ) -> None:
        """Only the GM's own entry puts an end to what the GM could redo.

        One with a second throw takes the place of the entry that was lifted, which undoing it brings back.
        """
        lifted = self._take_lifted() if entry.has(REROLLED) else []
        encounter, witnesses = self.encounter, seats.witnesses(self.system, after, entry)
        encounter.undone = [] if by_gm else _for_the_gm(encounter.undone)
        before, after = without_players(before), without_players(after)
        self._add(
            author_id=author,
            story=stored.dump(entry),
            before=stored.dump(parts_to_reach(before, after)),
            after=stored.dump(parts_to_reach(after, before)),
            public=seats.TABLE in witnesses,
            seen_by=seats.listed(witnesses - {seats.TABLE}),
            set_aside=lifted,
        )
        self._note_strikes(before, after)

    def note(self, entry: LogEntry, seen_by: Collection[int] = (), *, public: bool = False) -> None:
        self.encounter.entries.create(
            number=NOTE, story=stored.dump(entry), public=public, seen_by=seats.listed(seen_by)
        )
        self.news.update([seats.TABLE] if public else seen_by)

    def last(self) -> JournalEntry | None:
        return in_force(self.encounter).first()

    def undo(self, row: JournalEntry, fight: AnyFight, *, by_gm: bool) -> AnyFight:
        """Takes back `row`, the last entry, and restores whatever its redo set aside."""
        fight = self._take_off(row, fight)
        self.encounter.undone.append(Undone(row.pk, row.number, by_gm))
        for each in self.encounter.entries.filter(pk__in=row.set_aside).order_by("number"):
            fight = self._put_on(each, fight)
        return fight

    def lift(self, row: JournalEntry, fight: AnyFight) -> AnyFight:
        """Takes off `row`, the last entry, to play it again. What was undone after it no longer follows."""
        self.encounter.undone = [Undone(row.pk, row.number, True)]
        return self._take_off(row, fight)

    def put_back(self, fight: AnyFight) -> AnyFight:
        """Returns the lifted entry to its place."""
        for row in self.encounter.entries.filter(pk__in=self._take_lifted()):
            fight = self._put_on(row, fight)
        return fight

    def _take_lifted(self) -> list[int]:
        undone = self.encounter.undone
        is_next = undone and Undone(*undone[-1]).number == self.encounter.head + 1
        return [Undone(*undone.pop()).entry] if is_next else []

    def next_to_redo(self) -> JournalEntry | None:
        undone = self.encounter.undone
        return self.encounter.entries.get(pk=Undone(*undone[-1]).entry) if undone else None

    def redo(self, row: JournalEntry, fight: AnyFight) -> tuple[AnyFight, list[JournalEntry]]:
        """The fight exactly as `row` left it, and the players' entries that were set aside to get there.

        If they have only rolled meanwhile, their rolls stay in the log.
        """
        self.encounter.undone.pop()
        since = list(in_force(self.encounter).filter(number__gte=row.number))[::-1]
        replaced = since[:1] if since and self._replaces(row, since[0]) else []
        theirs = since[len(replaced) :]
        changes = any(stored.load(each.after, FightDiff, each.format) for each in theirs)
        set_aside, rolls = (theirs, []) if changes else ([], theirs)
        for each in reversed(since):
            fight = self._take_off(each, fight)
        fight = self._put_on(row, fight, set_aside=[each.pk for each in (*replaced, *set_aside)])
        for each in rolls:
            fight = self._put_on(each, fight)
        return fight, set_aside

    def _replaces(self, row: JournalEntry, first: JournalEntry) -> bool:
        """Whether `row` is `first` with a second throw."""
        aside = self.encounter.entries.filter(pk__in=row.set_aside, story=first.story)
        return story_of(row).has(REROLLED) and aside.exists()

    def _take_off(self, row: JournalEntry, fight: AnyFight) -> AnyFight:
        self.encounter.head -= 1
        self._note_news([row])
        return self._with(fight, row.before, row.format)

    def _put_on(self, row: JournalEntry, fight: AnyFight, **changes: Any) -> AnyFight:
        self._add(**{name: getattr(row, name) for name in _COPIED} | changes)
        return self._with(fight, row.after, row.format)

    def _add(self, **fields: Any) -> None:
        self.encounter.head += 1
        row = JournalEntry(encounter=self.encounter, number=self.encounter.head, **fields)
        store(row)
        self._note_news([row])

    def _with(self, fight: AnyFight, parts: str, format: int) -> AnyFight:
        reached = with_parts(self.system, fight, stored.load(parts, FightDiff, format))
        self._note_strikes(fight, reached)
        return reached

    def _note_strikes(self, before: AnyFight, after: AnyFight) -> None:
        parts = set(before.struck_parts) ^ set(after.struck_parts)
        if restruck := (set(before.struck) ^ set(after.struck)) | {number for number, _ in parts}:
            self._note_news(in_force(self.encounter).filter(number__in=restruck))

    def _note_news(self, rows: Iterable[JournalEntry]) -> None:
        for row in rows:
            self.news |= {seats.TABLE} if row.public else set(map(int, row.seen_by.split()))


def _for_the_gm(undone: Iterable[Undone]) -> list[Undone]:
    """What the GM undid, and of what players undid only the entries that lead up to it."""
    kept: list[Undone] = []
    for each in map(Undone._make, undone):
        if each.by_gm or (kept and each.number < kept[-1].number):
            kept.append(each)
    return kept
