"""One visitor's request about one fight, as the parts of the tracker pass it around."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from django import forms
from django.http import QueryDict

from encounters.access import Visitor
from encounters.models import Encounter
from encounters.storage.seats import pause_seen
from encounters.storage.stored import Pause
from rules.engine.core.refusal import Refused
from rules.engine.fight.events import LogEntry
from rules.engine.fight.hidden_turns import as_seen
from rules.engine.fight.seat import Seat
from rules.engine.fight.state import AnyFight

if TYPE_CHECKING:
    from encounters.systems.base import TrackerPlugin


class InvalidInput(Refused):
    """Something typed cannot be read. With a `form`, that holds the messages."""

    def __init__(self, reason: str, field: str = "", form: forms.Form | None = None) -> None:
        super().__init__(reason, field)
        self.form = form


@dataclass(slots=True)
class TrackerContext:
    """It holds the whole fight, so it is never handed to a template.

    While a turn is hidden from the visitor, `fight` and `pause` are as they will be once it has passed.
    """

    game: "TrackerPlugin"
    encounter: Encounter
    visitor: Visitor
    fight: AnyFight
    pause: Pause | None
    data: QueryDict
    problem: Refused | None = None  # why the command just sent was not carried out
    slow_odds: bool = False  # only the odds are wanted, so they may take more work than a page waits for
    seat: Seat = field(init=False)
    upkeep_ahead: LogEntry = field(init=False)  # what passing that turn will log

    def __post_init__(self) -> None:
        self.seat = self.visitor.seat
        self.pause = pause_seen(self.fight, self.pause, self.seat)
        self.fight, self.upkeep_ahead = as_seen(self.game.engine, self.fight, self.seat)
