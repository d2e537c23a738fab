"""One visitor's request about one fight, as the parts of the tracker pass it around."""

from dataclasses import dataclass
from typing import Self

from django import forms
from django.http import QueryDict

from encounters.access import Visitor
from encounters.models import Encounter
from encounters.storage.reading import EncounterState
from encounters.storage.seat_view import SeatView, seat_view
from encounters.stored import Pause
from encounters.tracker.fight_plugin import FightPlugin
from rules.engine.core.refusal import Refused
from rules.engine.fight.seat import Seat
from rules.engine.fight.state import AnyFight


class InvalidInput(Refused):
    """Something typed cannot be read. With a `form`, that holds the messages."""

    def __init__(self, reason: str, field: str = "", form: forms.Form | None = None) -> None:
        super().__init__(reason, field)
        self.form = form


@dataclass(frozen=True, slots=True)
class TrackerContext:
    """One request's game, seat and data. It holds the whole fight, so no template is ever given it."""

    game: FightPlugin
    encounter: Encounter
    visitor: Visitor
    view: SeatView
    data: QueryDict
    problem: Refused | None = None  # why the command just sent was not carried out
    slow_part: str = ""  # "odds" or "advice", if only that is wanted, and may take more work than a page

    @classmethod
    def of(cls, game: FightPlugin, state: EncounterState, visitor: Visitor, data: QueryDict) -> Self:
        view = seat_view(game.engine, state.fight, state.pause, visitor.seat)
        return cls(game, state.encounter, visitor, view, data)

    @property
    def seat(self) -> Seat:
        return self.view.seat

    @property
    def fight(self) -> AnyFight:
        return self.view.fight

    @property
    def pause(self) -> Pause | None:
        return self.view.pause
