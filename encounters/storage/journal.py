"""Every change to a fight: check rights, lock the row, apply, append."""

import secrets
from collections.abc import Callable, Mapping
from random import Random

import msgspec
from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from characters.models import Campaign
from encounters.access import Visitor
from encounters.models import Encounter, JournalEntry, Receipt, new_turn_token
from encounters.storage import seats, stored
from encounters.storage.reading import entries_of, fight_of, pause_of
from encounters.storage.renumbering import make_room
from encounters.systems import GAMES
from rules.engine.fight import play
from rules.engine.fight.changes import Parts, parts_to_reach, with_parts
from rules.engine.fight.command import Command
from rules.engine.fight.events import Entry, Event
from rules.engine.fight.rolls import Dice, Roll
from rules.engine.fight.seat import GM
from rules.engine.fight.state import AnyFight, Fight
from rules.engine.fight.striking import Strike
from rules.engine.refusal import Refused
from weghero_site.accounts.models import User

PAUSED = "A roll is waiting for its dice. Finish it first, or undo it."
# Whatever stops a player may be a hidden turn, so they get the same words for every cause.
NOT_YOURS_TO_STEP = "Only the GM can take that back now."
GM_IS_BUSY = "The GM is in the middle of something. Try again in a moment."


class Stale(Refused):
    def __init__(self) -> None:
        super().__init__("The fight had moved on, so nothing was done. This is how it stands now.")


def turn_for(encounter: Encounter, visitor: Visitor) -> str:
    """The turn token for a visitor's page. A player's stands still while someone hidden from them acts."""
    return encounter.turn if visitor.gm else seats.view_of(encounter.views, visitor.user.pk).turn


def require_turn(encounter: Encounter, visitor: Visitor, turn: str | None) -> None:
    if turn != turn_for(encounter, visitor):
        raise Stale


def revision_for(encounter: Encounter, visitor: Visitor) -> int:
    return encounter.revision if visitor.gm else seats.view_of(encounter.views, visitor.user.pk).revision


def open_encounter(campaign: Campaign, name: str, fight: AnyFight | None = None) -> Encounter:
    fight = fight or Fight(GAMES[campaign.system].rules_of(campaign), secrets.token_hex(8))
    return Encounter.objects.create(
        campaign=campaign, name=name, system=campaign.system, snapshot=stored.dump(fight)
    )


class Journal:
    """One visitor's hold on a locked encounter. `write` makes one."""

    def __init__(self, encounter: Encounter, visitor: Visitor, rng: Random) -> None:
        self.encounter, self.visitor, self.rng = encounter, visitor, rng
        self.system = GAMES[encounter.system].engine
        self.fight = fight_of(encounter)
        self.pause = pause_of(encounter)
        self.news: set[int] = set()  # the seats whose log has changed
        self.first_turn = encounter.turn

    def play(self, command: Command, *, turn: str = "", typed: Mapping[str, int] | None = None) -> None:
        """`turn` is the token of the page that sent it, and `typed` the totals from real dice."""
        if command.turn_bound:
            require_turn(self.encounter, self.visitor, turn)
        self.visitor.seat.check(self.fight, command)
        if self.pause and (command.turn_bound or self._meddles(command, self.pause)):
            raise self._waiting()
        self._apply(command, typed, (), self.visitor.user.pk)

    def resume(self, *, turn: str, typed: Mapping[str, int]) -> None:
        """Finish the paused command. Rolls left blank are thrown."""
        require_turn(self.encounter, self.visitor, turn)
        pause = self.pause
        if pause is None:
            raise Stale
        if not may_resume(self.fight, pause, self.visitor):
            raise Refused("Only the GM can do that.")
        self.pause = None
        command = stored.load(pause.command, self.system.command_type, self.encounter.format)
        self._apply(command, typed, pause.so_far.rolls, pause.author)
        self.encounter.turn = new_turn_token()

    def undo(self) -> None:
        """Call off a paused command, or else take back the last entry. A player may undo only their own."""
        if self.pause:
            self._require_author(self.pause.author)
            self.pause = None
            self.encounter.turn = new_turn_token()
        elif self.encounter.head:
            self._step(self.encounter.head, back=True)
        else:
            raise Refused("There is nothing to undo." if self.visitor.gm else NOT_YOURS_TO_STEP)

    def redo(self) -> None:
        if self.pause:
            raise self._waiting()
        if self.encounter.head == self.encounter.tip:
            raise Refused("There is nothing to redo." if self.visitor.gm else NOT_YOURS_TO_STEP)
        self._step(self.encounter.head + 1, back=False)

    def rule(self, fight: AnyFight) -> None:
        """Put the fight in a state that no command reaches, as one ruling that can be undone."""
        before, self.fight = self.fight, fight
        if fight != before:
            self._append(Entry((Event("ruling"),)), before, self.visitor.user.pk)

    def strike(self, number: int) -> None:
        entries = tuple(entries_of(self.encounter, GM))
        struck = next((entry for entry in entries if entry.number == number), None)
        if struck is None:
            raise Refused("That entry has been undone.")
        self.play(Strike(struck, entries))

    def _waiting(self) -> Refused:
        theirs = self.visitor.gm or (self.pause and self.pause.author == self.visitor.user.pk)
        return Refused(PAUSED if theirs else GM_IS_BUSY)

    def _meddles(self, command: Command, pause: stored.Pause) -> bool:
        """A player may not change a hero whose dice are on the table."""
        return not self.visitor.gm and command.open_to(self.fight) in {
            roll.who for roll in pause.so_far.rolls
        }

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
        self.fight = outcome.fight
        if command.turn_bound or _moment(self.fight) != _moment(before):
            self.encounter.turn = new_turn_token()
            self.pause = None
        if command.turn_bound and self.visitor.gm and self.encounter.shelf == Encounter.Shelf.PAUSED:
            self.encounter.shelf = Encounter.Shelf.NONE  # playing on is as good as pressing Resume
        if outcome.events or self.fight != before:
            # A change that has no words is kept too, or undo would not return to the start.
            events = tuple(map(self._with_player_named, outcome.events)) or (Event("unremarked"),)
            self._append(play.entry_for(self.fight, events, dice), before, author)

    def _with_player_named(self, event: Event) -> Event:
        """The engine knows a player only by their account's id."""
        player = self.fight.combatants[event.who].player if event.kind == "lent" else None
        account = User.objects.filter(pk=player).first() if player else None
        return replace(event, what=account.username) if account else event

    def _append(self, entry: Entry, before: AnyFight, author: int) -> None:
        encounter = self.encounter
        if encounter.tip > encounter.head:
            # A player's roll that changes nothing must not cost the GM what they could redo.
            if not self.visitor.gm and self.fight == before:
                make_room(encounter)
            else:
                encounter.entries.filter(number__gt=encounter.head).delete()
                encounter.tip = encounter.head
        encounter.head, encounter.tip = encounter.head + 1, encounter.tip + 1
        entry = replace(entry, number=encounter.head)
        witnesses = seats.witnesses(self.system, self.fight, entry)
        row = JournalEntry.objects.create(
            encounter=encounter,
            number=entry.number,
            author_id=author,
            story=stored.dump(entry),
            before=stored.dump(parts_to_reach(before, self.fight)),
            after=stored.dump(parts_to_reach(self.fight, before)),
            public=seats.TABLE in witnesses,
            seen_by=seats.listed(witnesses - {seats.TABLE}),
        )
        self._note_news(row, before)

    def _step(self, number: int, *, back: bool) -> None:
        row, before = self.encounter.entries.get(number=number), self.fight
        self._require_author(row.author_id)
        self.fight = with_parts(
            self.system, before, stored.load(row.before if back else row.after, Parts, row.format)
        )
        self.encounter.head = number - back
        # A player who takes back a declaration must not make the GM's attack stale.
        if self.visitor.gm or _spending(self.fight) != _spending(before):
            self.encounter.turn = new_turn_token()
        self._note_news(row, before)

    def _note_news(self, row: JournalEntry, before: AnyFight) -> None:
        restruck = set(before.struck) ^ set(self.fight.struck)
        for each in (row, *(self.encounter.entries.filter(number__in=restruck) if restruck else ())):
            self.news |= {seats.TABLE} if each.public else set(map(int, each.seen_by.split()))

    def save(self) -> None:
        encounter, fight = self.encounter, self.fight
        encounter.format, encounter.snapshot = stored.FORMAT, stored.dump(fight)
        encounter.pause = stored.dump(self.pause) if self.pause else ""
        encounter.round = max(fight.clock.shown.round, min(fight.clock.round, 1))
        encounter.updated = timezone.now()
        phase = Encounter.Phase
        encounter.phase = phase.OVER if fight.over else phase.RUNNING if fight.clock.round else phase.PREPARED
        encounter.revision += 1
        new_turn = encounter.turn != self.first_turn
        changed = seats.refresh(encounter, self.system, fight, self.pause, self.news, new_turn=new_turn)
        if new_turn and seats.TABLE in changed and self.visitor.gm and not encounter.shelf:
            encounter.played = encounter.updated
        encounter.save()


def may_resume(fight: AnyFight, pause: stored.Pause, visitor: Visitor) -> bool:
    return visitor.gm or seats.waited_for(fight, pause) == visitor.user.pk


def _moment(fight: AnyFight) -> tuple[int, int, str]:
    return fight.clock.round, fight.clock.pass_no, fight.clock.actor


def _spending(fight: AnyFight) -> object:
    """Whose turn it is, and which actions are gone."""
    return _moment(fight), fight.clock.spent, fight.clock.owed


def write(
    encounter_id: int,
    visitor: Visitor,
    change: Callable[[Journal], None],
    *,
    request_id: str = "",
    rng: Random | None = None,
) -> Encounter:
    """Make a change whole or not at all, and return the encounter as it then stands. Raises Refused.

    A `request_id` that has been seen before changes nothing, so a retry applies once.
    """
    with transaction.atomic():
        encounter = Encounter.objects.select_for_update(no_key=True).get(pk=encounter_id)
        if request_id:
            if Receipt.objects.filter(encounter=encounter, request_id=request_id).exists():
                return encounter
            Receipt.objects.create(encounter=encounter, request_id=request_id)
        journal = Journal(encounter, visitor, rng or Random())
        change(journal)
        journal.save()
    return encounter
