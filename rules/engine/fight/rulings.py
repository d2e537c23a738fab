"""The GM overrules: any number by hand, and effects of their own."""

from typing import Generic

from rules.engine.core.refusal import Refused
from rules.engine.fight import order
from rules.engine.fight.command import Command
from rules.engine.fight.draft import AnyDraft
from rules.engine.fight.effects import CUSTOM, Expiry, TimedEffect, TraitChange
from rules.engine.fight.limits import MAX_DETAIL, MAX_NUMBER, chosen, within
from rules.engine.fight.roster import MAX_NAME, check_name
from rules.engine.fight.state import MAX_EFFECTS, RulesT, TableSettings
from rules.engine.fight.system import Meter

MAX_ROUNDS = 1000
MAX_CHANGES = 20
MAX_CHANGE = 300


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


def after_rounds(draft: AnyDraft, rounds: int) -> Expiry:
    """The end of an effect that lasts `rounds` from the turn in progress, or from the start of the fight."""
    if not 1 <= rounds <= MAX_ROUNDS:
        raise Refused(f"An effect lasts from 1 to {MAX_ROUNDS} rounds.", "rounds")
    clock = draft.fight.clock
    return Expiry(clock.round + rounds, clock.up or clock.cutting_in, clock.pass_no, before=True)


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


class TimedRuling(Command, frozen=True, kw_only=True):
    """An effect from the GM. It ends after `rounds`, or at the next turn of `turn_of`, or else by hand."""

    rounds: int | None = None
    turn_of: str = ""
    before_turn: bool = False

    def end(self, draft: AnyDraft) -> Expiry | None:
        if self.rounds is not None:
            return after_rounds(draft, self.rounds)
        if not self.turn_of:
            return None
        who = draft.present(self.turn_of, "turn_of").id
        return order.next_turn(draft.system, draft.fight, who, before=self.before_turn)


class AddEffect(TimedRuling, frozen=True):
    """An effect of the GM's own making."""

    targets: tuple[str, ...]
    name: str
    changes: tuple[TraitChange, ...] = ()
    detail: str = ""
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
            self.end(draft),
            self.changes,
            obvious=self.obvious,
            helpful=helpful,
        )
        draft.log("ruling")
        bestow(draft, self.targets, effect)


class EndEffect(Command, frozen=True):
    who: str
    effect: str

    def perform(self, draft: AnyDraft) -> None:
        ending = [effect for effect in draft.present(self.who).effects if effect.id == self.effect]
        if not ending:
            raise Refused("That effect has already ended.")
        draft.log("ended-by-hand")  # or the log would take it for a lone note, and hide all but the last
        draft.end_effect(self.who, ending[0])


class SetTable(Command, frozen=True):
    table: TableSettings

    def perform(self, draft: AnyDraft) -> None:
        draft.set_fight(table=self.table)
        draft.log("table")


class SetRules(Command, Generic[RulesT], frozen=True, kw_only=True):
    """Take up the campaign's options as they now are."""

    rules: RulesT

    def perform(self, draft: AnyDraft) -> None:
        draft.set_fight(rules=self.rules)
        draft.log("rules")
