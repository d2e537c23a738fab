"""The GM overrules: any number by hand, effects of their own, and striking out a mistake."""

from textwrap import shorten
from typing import Generic

from rules.engine.fight import order
from rules.engine.fight.command import Command
from rules.engine.fight.draft import AnyDraft
from rules.engine.fight.effects import Change, End, TimedEffect
from rules.engine.fight.events import ACTED, EFFECT_EVENTS, Entry
from rules.engine.fight.limits import MAX_DETAIL, MAX_NUMBER, chosen, within
from rules.engine.fight.roster import MAX_NAME, check_name
from rules.engine.fight.seat import GM
from rules.engine.fight.state import MAX_EFFECTS, RulesT, Table
from rules.engine.fight.system import Meter
from rules.engine.fight.telling import Teller
from rules.engine.refusal import Refused

CUSTOM = "custom"
MAX_ROUNDS = 1000
MAX_CHANGES = 20
MAX_CHANGE = 300
_BRIEF = 120  # characters


def _meter(draft: AnyDraft, who: str, key: str) -> Meter:
    combatant = draft.present(who, "targets")
    for meter in draft.system.status(draft.fight, combatant).meters:
        if meter.key == key:
            return meter
    raise Refused(f"{combatant.name} has no {key.upper()} to change.", "targets")


def bestow(draft: AnyDraft, targets: tuple[str, ...], effect: TimedEffect) -> None:
    """Effects named by hand may never end, so there is a limit to them."""
    for who in chosen(targets):
        combatant = draft.present(who, "targets")
        if sum(each.kind == effect.kind for each in combatant.effects) >= MAX_EFFECTS:
            raise Refused(f"{combatant.name} cannot have more than {MAX_EFFECTS} such effects.", "targets")
        draft.begin_effect(who, effect)


def after_rounds(draft: AnyDraft, rounds: int) -> End:
    """Full turns of the wheel from the turn in progress. Before the fight, that many whole rounds."""
    if not 1 <= rounds <= MAX_ROUNDS:
        raise Refused(f"An effect lasts from 1 to {MAX_ROUNDS} rounds.", "rounds")
    clock = draft.fight.clock
    return End(clock.round + rounds, clock.up, clock.pass_no, before=True)


class SetMeter(Command, frozen=True):
    who: str
    meter: str
    value: int

    def perform(self, draft: AnyDraft) -> None:
        meter = _meter(draft, self.who, self.meter)
        if self.value > meter.most:
            raise Refused(f"{draft[self.who].name} has at most {meter.most} {meter.name}.", "value")
        within(self.value, -MAX_NUMBER, meter.most, meter.name, "value")
        draft.log("ruling")
        draft.system.harm(draft, self.who, self.meter, meter.now - self.value)


class Harm(Command, frozen=True):
    """The same damage to several at once, or healing if `amount` is negative."""

    targets: tuple[str, ...]
    meter: str
    amount: int

    def perform(self, draft: AnyDraft) -> None:
        within(abs(self.amount), 1, MAX_NUMBER, "The amount", "amount")
        draft.log("ruling")
        for who in chosen(self.targets):
            _meter(draft, who, self.meter)
            draft.system.harm(draft, who, self.meter, self.amount)


class AddEffect(Command, frozen=True):
    """It ends after `rounds`, or at the next turn of `turn_of`, or else by hand."""

    targets: tuple[str, ...]
    name: str
    changes: tuple[Change, ...] = ()
    detail: str = ""
    rounds: int | None = None
    turn_of: str = ""
    before_turn: bool = False
    obvious: bool = False

    def perform(self, draft: AnyDraft) -> None:
        within(len(self.detail), 0, MAX_DETAIL, "The note's length", "detail")
        within(len(self.changes), 0, MAX_CHANGES, "The number of changes", "changes")
        for change in self.changes:
            within(len(change.trait), 1, MAX_NAME, "The length of a pool's name", "changes")
            within(change.amount, -MAX_CHANGE, MAX_CHANGE, "A change", "changes")
        helpful = sum(change.amount for change in self.changes) > 0
        effect = TimedEffect(
            CUSTOM,
            check_name(self.name),
            self.detail,
            self._end(draft),
            self.changes,
            obvious=self.obvious,
            helpful=helpful,
        )
        draft.log("ruling")
        bestow(draft, self.targets, effect)

    def _end(self, draft: AnyDraft) -> End | None:
        if self.rounds is not None:
            return after_rounds(draft, self.rounds)
        if not self.turn_of:
            return None
        who = draft.present(self.turn_of, "turn_of").id
        return order.next_turn(draft.system, draft.fight, who, before=self.before_turn)


class EndEffect(Command, frozen=True):
    who: str
    effect: str

    def perform(self, draft: AnyDraft) -> None:
        ending = [effect for effect in draft.present(self.who).effects if effect.id == self.effect]
        if not ending:
            raise Refused("That effect has already ended.")
        draft.end_effect(self.who, ending[0])


def can_strike(entry: Entry) -> bool:
    """Actions and rulings can be struck out. Joining, leaving and the like have their own way back."""
    kinds = {event.kind for event in entry.events if not event.upkeep}
    return "struck" not in kinds and not kinds.isdisjoint((ACTED, "ruling", "relief", *EFFECT_EVENTS))


def _in_brief(draft: AnyDraft, entry: Entry) -> str:
    """What was done and what came of it, in words for the GM alone."""
    deed = tuple(event for event in entry.events if not (event.upkeep or event.rolls))
    lines = Teller(draft.system, draft.fight, GM, Entry(deed)).told().lines
    return shorten("; ".join(line.words for line in lines if line.style != "note"), _BRIEF, placeholder="…")


class Strike(Command, frozen=True):
    """Take back an earlier entry's harm, healing and effects. Later entries stand, and so does its turn."""

    entry: Entry

    def perform(self, draft: AnyDraft) -> None:
        if self.entry.number in draft.fight.struck:
            raise Refused("That entry is already struck out.")
        if not can_strike(self.entry):
            raise Refused("Only an action or a ruling can be struck out. Undo this, or change it by hand.")
        draft.set_fight(struck=(*draft.fight.struck, self.entry.number))
        draft.log("struck", what=_in_brief(draft, self.entry), amount=self.entry.number)
        for event in reversed(self.entry.events):
            if event.upkeep:
                continue
            if event.kind in EFFECT_EVENTS:
                for effect in draft[event.who].effects:
                    if effect.id == event.ref:
                        draft.end_effect(event.who, effect)
            elif event.kind == "joined" and not draft[event.who].removed:  # summoned, or a wall
                draft.set(event.who, removed=True)
                draft.log("removed", event.who)
            elif event.kind in ("harm", "relief"):
                draft.system.harm(
                    draft, event.who, event.ref, event.amount * (-1 if event.kind == "harm" else 1)
                )
            else:
                draft.system.take_back(draft, event)


class SetTable(Command, frozen=True):
    table: Table

    def perform(self, draft: AnyDraft) -> None:
        draft.set_fight(table=self.table)
        draft.log("table")


class SetRules(Command, Generic[RulesT], frozen=True, kw_only=True):
    """Take up the campaign's options as they now are."""

    rules: RulesT

    def perform(self, draft: AnyDraft) -> None:
        draft.set_fight(rules=self.rules)
        draft.log("rules")
