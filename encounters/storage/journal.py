"""Every change to a fight: check rights, lock the row, apply, append."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, assert_never

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone
from msgspec.structs import replace

from characters.models import Campaign
from encounters import stored
from encounters.access import Visitor, closed_to
from encounters.models.encounter import NOTE, Encounter, Receipt, new_turn_token, next_recency
from encounters.storage import moves, notes, players, seats, snapshots
from encounters.storage.engines import COMBAT_RULES
from encounters.storage.history import History
from encounters.storage.reading import EncounterState, entries_of, fight_of, pause_of, state_of, story_of
from encounters.storage.seat_view import may_resume
from rules.engine.core.refusal import Refused
from rules.engine.fight import play
from rules.engine.fight.command import Command
from rules.engine.fight.events import Event, LogEntry, Replay
from rules.engine.fight.hidden_turns import GiveWay, as_seen, must_give_way
from rules.engine.fight.pauses import asked_afresh
from rules.engine.fight.rerolls import Reroll, open_throws, second_throws, with_second_throw
from rules.engine.fight.rolls import Dice, Roll
from rules.engine.fight.seat import GM, ONLOOKER, Seat
from rules.engine.fight.state import AnyFight
from rules.engine.fight.striking import StrikeOut
from weghero_site.common.prepared import prepared, prepared_models, store

PAUSED = "A roll is waiting for its dice. Finish it first, or undo it."
# Whatever stops a player may be a hidden turn, so they get the same words for every cause.
NOT_YOURS_TO_STEP = "Only the GM can take that back now."
TOO_LATE = "Play has moved on from that roll. The GM can undo back to it."
GM_IS_BUSY = "The GM is in the middle of something. Try again in a moment."

# Sent with the `locked` journal and its earlier `phase` and `shelf`, when a write has been saved.
written = Signal()


class StaleTurn(Refused):
    def __init__(self) -> None:
        super().__init__("The fight had moved on, so nothing was done. This is how it stands now.")


def turn_for(encounter: Encounter, visitor: Visitor) -> str:
    """The turn token for a visitor's page. A player's stands still through a turn hidden from them."""
    return encounter.turn if visitor.gm else seats.revision_of(encounter.views, visitor.user.pk).turn


def require_turn(encounter: Encounter, visitor: Visitor, turn: str | None) -> None:
    if turn != turn_for(encounter, visitor):
        raise StaleTurn


def revision_for(encounter: Encounter, visitor: Visitor) -> int:
    if visitor.gm:
        return encounter.revision
    return seats.shown_revision(encounter.views, encounter.handovers, visitor.user.pk)


@transaction.atomic
def open_encounter(campaign: Campaign, name: str, fight: AnyFight) -> Encounter:
    encounter = Encounter.objects.create(
        campaign=campaign,
        name=name,
        system=campaign.system,
        snapshot=snapshots.dump(players.without_players(fight)),
        recency=next_recency(),
    )
    players.record(encounter, players.cast_of(fight))
    return encounter


class Journal:
    """One visitor's hold on a locked encounter. `write` makes one."""

    def __init__(self, encounter: Encounter, visitor: Visitor, rng: Random) -> None:
        self.encounter, self.visitor, self.rng = encounter, visitor, rng
        self.system = COMBAT_RULES[encounter.system]
        self.fight = fight_of(encounter)
        self.pause = pause_of(encounter)
        self.history = History(encounter, self.system)
        self.first_turn, self.first_name = encounter.turn, encounter.name
        if encounter.handovers:
            seats.count_handovers(encounter, self.system, self.fight, self.pause)

    @property
    def state(self) -> EncounterState:
        return EncounterState(self.encounter, self.fight, self.pause)

    def make(self, move: moves.Move) -> None:
        match move:
            case moves.PlayCommand(command, turn, typed):
                self.play(command, turn=turn, typed=typed)
            case moves.Resume(turn, typed):
                self.resume(turn=turn, typed=typed)
            case moves.ThrowAgain(key, turn, typed):
                self.throw_again(key, turn=turn, typed=typed)
            case moves.Undo():
                self.undo()
            case moves.Redo():
                self.redo()
            case moves.StrikeEntry(number, part):
                self.strike(number, part)
            case moves.Say(text, secret):
                self.say(text, secret=secret)
            case _:
                assert_never(move)

    def play(self, command: Command, *, turn: str = "", typed: Mapping[str, int] | None = None) -> None:
        """Apply a command. `turn` is the sending page's token, and `typed` the totals from real dice."""
        self._require_open()
        if command.turn_bound:
            require_turn(self.encounter, self.visitor, turn)
        self.visitor.seat.check(self.fight, command)
        if self.pause and (command.turn_bound or self._meddles(command, self.pause)):
            raise self._waiting()
        if must_give_way(self.system, self.fight, self.visitor.seat, command):
            self._give_way()
        self._apply(command, typed, (), self.visitor.user.pk)

    def _give_way(self) -> None:
        """Pass a hidden turn, in an entry with no author, so that the player cannot see or undo it."""
        if self.pause:
            raise self._waiting()
        before, dice = self.fight, Dice(self.rng, hands=())
        outcome = play.apply(self.system, before, GiveWay(self.visitor.seat), dice)
        self._become(outcome.fight)
        self.encounter.turn = new_turn_token()
        self._append(play.entry_for(self.fight, outcome.events, dice, outcome.changes), before, None)

    def resume(self, *, turn: str, typed: Mapping[str, int]) -> None:
        """Finish the paused command. Rolls left blank are thrown."""
        self._require_open()
        require_turn(self.encounter, self.visitor, turn)
        pause = self.pause
        if pause is None:
            raise StaleTurn
        if not may_resume(self.fight, pause, self.visitor.seat):
            raise Refused("Only the GM can do that.")
        self.pause = None
        self._apply(self._command_of(pause), typed, pause.so_far.rolls, pause.author)
        self.encounter.turn = new_turn_token()

    def throw_again(self, key: str, *, turn: str, typed: Mapping[str, int]) -> None:
        """Play the last entry again from the fight as it was, with the second throw that has this key."""
        self._require_open()
        require_turn(self.encounter, self.visitor, turn)
        if self.pause:
            raise self._waiting()
        row = self.history.last()
        entry = story_of(row) if row else LogEntry(())
        throws = open_throws(self.system, self.fight, self.visitor.seat, entry)
        throw = next((each for each in throws if each.key == key), None)
        if not (row and entry.replay and throw):
            raise Refused(TOO_LATE)
        first = stored.load(entry.replay.command, self.system.command_type, row.format)
        self._step_to(self.history.lift(row, self.fight))
        self._apply(with_second_throw(first, entry.rolls, throw), typed, (), self.visitor.user.pk)

    def undo(self) -> None:
        """Call off a paused command, or else take back the last entry. A player may undo only their own."""
        self._require_open()
        if self.pause:
            self._require_author(self.pause.author)
            self._tell_of_undoing(self.pause.so_far)
            if isinstance(self._command_of(self.pause), Reroll):
                self._step_to(self.history.put_back(self.fight))
            self.pause = None
            self.encounter.turn = new_turn_token()
        elif row := self.history.last():
            self._require_author(row.author_id)
            self._tell_of_undoing(story_of(row))
            self._step_to(self.history.undo(row, self.fight, by_gm=self.visitor.gm))
        else:
            raise Refused("There is nothing to undo." if self.visitor.gm else NOT_YOURS_TO_STEP)

    def redo(self) -> None:
        """Redo an entry. What players have changed meanwhile is set aside until it is undone again."""
        if not self.visitor.gm:
            raise Refused(NOT_YOURS_TO_STEP)
        if self.pause:
            raise self._waiting()
        row = self.history.next_to_redo()
        if row is None:
            raise Refused("There is nothing to redo.")
        fight, set_aside = self.history.redo(row, self.fight)
        for each in set_aside:
            author = frozenset([each.author_id] if each.author_id else [])
            seat = Seat(gm=not author, players=author)
            self.history.note(notes.set_aside(self.system, self.fight, story_of(each), seat), author)
        self._step_to(fight)

    def rule(self, fight: AnyFight) -> None:
        """Put the fight in a state that no command reaches, as one ruling that can be undone."""
        before = self.fight
        self._become(fight)
        if _differ(before, fight):
            self._append(LogEntry((Event("ruling"),)), before, self.visitor.user.pk)

    def strike(self, number: int, part: int | None = None) -> None:
        entries = tuple(entries_of(self.encounter, GM))
        struck = next((entry for entry in entries if entry.number == number), None)
        if struck is None:
            raise Refused("That entry has been undone.")
        self.play(StrikeOut(struck, entries, part))

    def say(self, text: str, *, secret: bool = False) -> None:
        """Add a line of text, as a note that changes nothing. One from before the start stays the GM's."""
        self._require_open()
        if secret and not self.visitor.gm:
            raise Refused("Only the GM can do that.")
        if self.encounter.entries.filter(number=NOTE).count() >= notes.MAX_NOTES:
            raise Refused(f"A fight’s log holds {notes.MAX_NOTES:,} lines of text. Use the Table page.")
        public = bool(self.fight.clock.round) and not secret
        self.history.note(notes.said(self.visitor.user, text, public=public), public=public)

    def _require_open(self) -> None:
        if reason := closed_to(self.encounter, self.visitor):
            raise Refused(reason)

    def _waiting(self) -> Refused:
        theirs = self.visitor.gm or (self.pause and self.pause.author == self.visitor.user.pk)
        return Refused(PAUSED if theirs else GM_IS_BUSY)

    def _meddles(self, command: Command, pause: stored.Pause) -> bool:
        """A player may not change a hero whose dice are on the table. A second throw holds up everyone."""
        if isinstance(self._command_of(pause), Reroll):
            return True
        return not self.visitor.gm and command.open_to(self.fight) in {
            roll.who for roll in pause.so_far.rolls
        }

    def _command_of(self, pause: stored.Pause) -> Command:
        command: Command = stored.load(pause.command, self.system.command_type, self.encounter.format)
        return command

    def _require_author(self, author: int | None) -> None:
        if not self.visitor.gm and author != self.visitor.user.pk:
            raise Refused(NOT_YOURS_TO_STEP)

    def _apply(
        self, command: Command, typed: Mapping[str, int] | None, earlier: tuple[Roll, ...], author: int
    ) -> None:
        before = self.fight
        dice = Dice(self.rng, typed, earlier=earlier, hands=self.visitor.seat.hands(before))
        try:
            outcome = play.apply(self.system, before, command, dice)
        except play.Paused as paused:
            if self.pause:
                raise self._waiting() from None
            self.pause = stored.Pause(msgspec.Raw(stored.dump(command)), paused.so_far, author)
            self.encounter.turn = new_turn_token()
            return
        self._become(outcome.fight)
        if command.turn_bound or _moment(self.fight) != _moment(before):
            self.encounter.turn = new_turn_token()
            self.pause = None
        if command.turn_bound and self.visitor.gm and self.encounter.shelf == Encounter.Shelf.PAUSED:
            self.encounter.shelf = Encounter.Shelf.NONE  # playing on is as good as pressing Resume
        events = tuple(event for event in outcome.events if event.kind != notes.LENT)
        if events or _differ(before, self.fight):
            # A change that has no words is kept too, or undo would not return to the start.
            entry = play.entry_for(self.fight, events or (Event("unremarked"),), dice, outcome.changes)
            if throws := second_throws(self.system, before, command, entry.events, entry.rolls):
                entry = replace(entry, replay=Replay(stored.dump(command), tuple(throws)))
            self._append(entry, before, author)
        for event in outcome.events:
            if event.kind == notes.LENT:
                self.history.note(notes.lent(self.system, self.fight, event))
        if pause := self.pause:  # what it waits for may have just changed
            waiting = self._command_of(pause)
            self.pause = replace(pause, so_far=asked_afresh(self.system, self.fight, waiting, pause.so_far))

    def _append(self, entry: LogEntry, before: AnyFight, author: int | None) -> None:
        self.history.append(entry, before, self.fight, author, by_gm=self.visitor.gm)

    def _become(self, fight: AnyFight) -> None:
        players.record(self.encounter, players.cast_of(fight), players.cast_of(self.fight))
        self.fight = fight

    def _step_to(self, fight: AnyFight) -> None:
        # A player who takes back a declaration must not make the GM's attack stale.
        if self.visitor.gm or _spending(fight) != _spending(self.fight):
            self.encounter.turn = new_turn_token()
        self._become(players.with_players(self.encounter, fight))

    def _tell_of_undoing(self, entry: LogEntry) -> None:
        """Tell the GM of a player's undone dice, so that nobody can roll again unnoticed."""
        if not self.visitor.gm and any(roll.throw for roll in entry.rolls):
            self.history.note(notes.took_back(self.system, self.fight, entry, self.visitor.user))

    def save(self) -> None:
        encounter, fight = self.encounter, self.fight
        encounter.format, encounter.snapshot = stored.FORMAT, snapshots.dump(players.without_players(fight))
        encounter.pause = stored.dump(self.pause) if self.pause else ""
        encounter.round = as_seen(self.system, fight, ONLOOKER)[0].clock.round
        encounter.updated = timezone.now()
        encounter.phase = phase_of(fight)
        encounter.revision += 1
        new_turn = encounter.turn != self.first_turn
        changed = seats.refresh(
            encounter, self.system, fight, self.pause, self.history.news, new_turn=new_turn
        )
        if new_turn and seats.TABLE in changed and self.visitor.gm and not encounter.shelf:
            encounter.mark_played()
        store(encounter)


def phase_of(fight: AnyFight) -> Encounter.Phase:
    phase = Encounter.Phase
    return phase.OVER if fight.over else phase.RUNNING if fight.clock.round else phase.PREPARED


def _differ(one: AnyFight, other: AnyFight) -> bool:
    """Whether the fights differ in anything that undo reaches."""
    return players.without_players(one) != players.without_players(other)


def _moment(fight: AnyFight) -> tuple[int, int, str]:
    return fight.clock.round, fight.clock.pass_no, fight.clock.actor


def _spending(fight: AnyFight) -> object:
    """Whose turn it is, and which actions are gone."""
    return _moment(fight), fight.clock.spent, fight.clock.owed


@prepared
def _receipts(encounter_id: int, request_id: str) -> QuerySet[Any, Any]:
    return Receipt.objects.filter(encounter=encounter_id, request_id=request_id).values_list("pk")


@prepared_models
def _locked(encounter_id: int) -> QuerySet[Encounter]:
    return Encounter.objects.select_for_update(no_key=True).filter(pk=encounter_id).order_by()


def write(
    encounter_id: int,
    visitor: Visitor,
    change: Callable[[Journal], None],
    *,
    request_id: str = "",
    rng: Random | None = None,
) -> EncounterState:
    """Make a change whole or not at all, and return the new state. Raises Refused.

    A `request_id` that has been seen before changes nothing, so a retry applies once.
    """
    with transaction.atomic():
        encounter = next(iter(_locked(encounter_id)), None)
        if encounter is None:
            raise Encounter.DoesNotExist
        if request_id:
            if _receipts(encounter_id, request_id):
                return state_of(encounter)
            store(Receipt(encounter=encounter, request_id=request_id))
        journal = Journal(encounter, visitor, rng or Random())
        phase, shelf = encounter.phase, encounter.shelf
        change(journal)
        journal.save()
        written.send(Journal, locked=journal, phase=phase, shelf=shelf)
    return journal.state
