"""Striking out a mistake from several turns ago, while all that came after it stands."""

from collections.abc import Iterable, Iterator
from textwrap import shorten

from rules.engine.core.refusal import Refused
from rules.engine.fight.command import Command
from rules.engine.fight.draft import AnyDraft
from rules.engine.fight.effects import TimedEffect
from rules.engine.fight.events import ACTED, EFFECT_EVENTS, Event, LogEntry
from rules.engine.fight.order import WAITING, is_past
from rules.engine.fight.seat import GM
from rules.engine.fight.state import AnyFight
from rules.engine.fight.telling import LogWriter

_BRIEF = 120  # characters


def can_strike(entry: LogEntry) -> bool:
    """Actions and rulings can be struck out. Joining, leaving and the like have their own way back."""
    kinds = {event.kind for event in entry.events if not event.upkeep}
    return "struck" not in kinds and not kinds.isdisjoint((ACTED, "ruling", "relief", *EFFECT_EVENTS))


def _in_brief(draft: AnyDraft, entry: LogEntry, deeds: Iterable[Event]) -> str:
    """What was done and what came of it, in words for the GM alone."""
    lines = LogWriter(draft.system, draft.fight, GM, entry).lines(event for event in deeds if not event.rolls)
    return shorten("; ".join(line.words for line in lines if line.style != "note"), _BRIEF, placeholder="…")


class StrikeOut(Command, frozen=True, tag="Strike"):
    """Take back an earlier entry's harm, healing and effects. Later entries stand, and so does its turn."""

    entry: LogEntry
    journal: tuple[LogEntry, ...]  # every entry in force, oldest first
    part: int | None = None  # one member's deed, if a group acted in one step

    def perform(self, draft: AnyDraft) -> None:
        fight, number = draft.fight, self.entry.number
        if not can_strike(self.entry):
            raise Refused("Only an action or a ruling can be struck out. Undo this, or change it by hand.")
        deeds = [
            event
            for event in self.entry.events
            if self.part in (None, event.part) and not (event.upkeep or fight.is_struck(number, event.part))
        ]
        if not deeds:
            raise Refused("That entry is already struck out.")
        if self.part is None:
            draft.set_fight(struck=(*fight.struck, number))
        else:
            draft.set_fight(struck_parts=(*fight.struck_parts, (number, self.part)))
        draft.log("struck", what=_in_brief(draft, self.entry, deeds), amount=number)
        losses = draft.system.losses
        for who, meter in dict.fromkeys((each.who, each.ref) for each in deeds[::-1] if each.kind in losses):
            self._recount(draft, who, meter)
        for event in reversed(deeds):
            _take_back(draft, event)

    def _recount(self, draft: AnyDraft, who: str, key: str) -> None:
        """Add the meter up again without the entry. Refunding a hit since healed would erase a later one."""
        meters = draft.system.status(draft.fight, draft[who]).meters
        lost = next((meter.most - meter.now for meter in meters if meter.key == key), 0)
        losses = list(self._losses(draft, who, key))
        recounted = max(0, lost - sum(loss for loss, _ in losses))  # what they came in with
        for loss, stands in losses:
            if stands:
                recounted = max(0, recounted + loss)
        if recounted != lost:
            draft.system.harm(draft, who, key, recounted - lost)

    def _losses(self, draft: AnyDraft, who: str, meter: str) -> Iterator[tuple[int, bool]]:
        """Each change to the meter, and whether it stands."""
        signs = draft.system.losses
        for entry in self.journal:
            for event in entry.events:
                if (event.who, event.ref) == (who, meter) and event.kind in signs:
                    yield signs[event.kind] * event.amount, event_stands(draft.fight, entry, event)


def event_stands(fight: AnyFight, entry: LogEntry, event: Event) -> bool:
    """Neither what was struck out counts, nor the striking out that made up for it."""
    return event.upkeep or not (fight.is_struck(entry.number, event.part) or entry.has("struck"))


def _take_back(draft: AnyDraft, event: Event) -> None:
    if event.kind in EFFECT_EVENTS:
        for effect in draft[event.who].effects:
            if effect.id == event.ref:
                draft.end_effect(event.who, effect)
    elif event.ended:
        _put_back(draft, event.who, event.ended)
    elif event.kind in ("joined", "removed"):  # someone summoned, or a wall
        leaves = event.kind == "joined"
        if draft[event.who].removed != leaves:
            draft.set(event.who, removed=leaves)
            draft.log("removed" if leaves else "joined", event.who)
    else:
        draft.system.take_back(draft, event)


def _put_back(draft: AnyDraft, who: str, effect: TimedEffect) -> None:
    """Unless it would have run out by now. A waiting action stays spent, as a turn does."""
    if effect.kind != WAITING and not (effect.end and is_past(effect.end, draft.fight.clock)):
        draft.set(who, effects=(*draft[who].effects, effect))
        draft.log("effect-back", who, what=effect.label)
