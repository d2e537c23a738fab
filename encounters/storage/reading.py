"""Reading a stored encounter: its fight, its pause and its log."""

from encounters.access import Visitor
from encounters.models import Encounter
from encounters.storage import stored
from encounters.storage.seats import seen_from
from encounters.systems import GAMES
from rules.engine.fight.events import Entry
from rules.engine.fight.seat import Seat
from rules.engine.fight.state import AnyFight


def fight_of(encounter: Encounter) -> AnyFight:
    fight: AnyFight = stored.load(
        encounter.snapshot, GAMES[encounter.system].engine.fight_type, encounter.format
    )
    return fight


def pause_of(encounter: Encounter) -> stored.Pause | None:
    return stored.load(encounter.pause, stored.Pause, encounter.format) if encounter.pause else None


def entries_of(encounter: Encounter, seat: Seat, last: int | None = None) -> list[Entry]:
    """The entries in force, oldest first. Pass them through `see` before anyone reads them."""
    rows = encounter.entries.filter(number__lte=encounter.head).order_by("-number")
    if not seat.gm:
        # Otherwise hidden turns would push a player's lines off the end of their log.
        rows = rows.filter(seen_from(seat))
    stories = list(rows.values_list("story", "format")[:last])
    return [stored.load(story, Entry, format) for story, format in reversed(stories)]


def may_undo(encounter: Encounter, visitor: Visitor) -> bool:
    """Whether to offer Undo. For a player it goes by the last entry that they know of."""
    pause = pause_of(encounter)
    if visitor.gm:
        return bool(pause or encounter.head)
    if pause and pause.author == visitor.user.pk:
        return True
    known = encounter.entries.filter(seen_from(visitor.seat), number__lte=encounter.head).order_by("-number")
    return known.values_list("author_id", flat=True).first() == visitor.user.pk
