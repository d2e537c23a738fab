"""A fight as one seat has it. A page is drawn from this, and the seat's revision moves when it changes."""

from dataclasses import dataclass

from encounters.stored import Pause
from rules.engine.fight.events import LogEntry
from rules.engine.fight.hidden_turns import as_seen, is_hidden_turn
from rules.engine.fight.rolls import Roll
from rules.engine.fight.seat import Seat
from rules.engine.fight.state import AnyCombatant, AnyFight
from rules.engine.fight.system import AnyCombatRules


@dataclass(frozen=True, slots=True)
class SeatView:
    """It holds the whole fight, so only what `see` makes of it may leave the server.

    While a turn is hidden from the seat, `fight` and `pause` are as they will be once that turn has passed.
    """

    seat: Seat
    fight: AnyFight
    pause: Pause | None
    upkeep_ahead: LogEntry  # what passing the hidden turn will log

    @property
    def own(self) -> list[AnyCombatant]:
        """The combatants that this seat's player plays, removed or not."""
        return [each for each in self.fight.combatants.values() if each.player in self.seat.players]

    @property
    def acting(self) -> bool:
        return any(each.id == self.fight.clock.actor for each in self.own)

    @property
    def began_pause(self) -> bool:
        return self.pause is not None and self.pause.author in self.seat.players

    @property
    def so_far(self) -> list[LogEntry]:
        """What the paused command has done, if there is one."""
        return [self.pause.so_far] if self.pause else []

    @property
    def rolls_to_finish(self) -> tuple[Roll, ...]:
        """The paused command's rolls, thrown or not, if this seat may finish it."""
        return self.pause.so_far.rolls if self.pause and may_resume(self.fight, self.pause, self.seat) else ()


def seat_view(system: AnyCombatRules, fight: AnyFight, pause: Pause | None, seat: Seat) -> SeatView:
    # A hidden turn that waits for dice does not hold up the table, unless it waits for this player.
    if pause and is_hidden_turn(fight, seat) and not may_resume(fight, pause, seat):
        pause = None
    fight, upkeep_ahead = as_seen(system, fight, seat)
    return SeatView(seat, fight, pause, upkeep_ahead)


def may_resume(fight: AnyFight, pause: Pause, seat: Seat) -> bool:
    """A player may finish a roll only if they began it, but makes their own decision whoever began it."""
    if seat.gm:
        return True
    lead = next(roll for roll in pause.so_far.rolls if roll.throw is None)
    player = fight.combatants[lead.who].player if lead.who in fight.combatants else None
    return player in seat.players and (lead.choice or player == pause.author)
