"""Striking out a mistake from several turns ago, while all that came after it stands."""

from collections.abc import Iterator
from textwrap import shorten

from rules.engine.fight.command import Command
from rules.engine.fight.draft import AnyDraft
from rules.engine.fight.effects import TimedEffect
from rules.engine.fight.events import ACTED, EFFECT_EVENTS, Entry, Event
from rules.engine.fight.order import WAITING, is_past
from rules.engine.fight.seat import GM
from rules.engine.fight.telling import Teller
from rules.engine.refusal import Refused

_BRIEF = 120  # characters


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
    journal: tuple[Entry, ...]  # every entry in force, oldest first

    def perform(self, draft: AnyDraft) -> None:
        if self.entry.number in draft.fight.struck:
            raise Refused("That entry is already struck out.")
        if not can_strike(self.entry):
            raise Refused("Only an action or a ruling can be struck out. Undo this, or change it by hand.")
        draft.set_fight(struck=(*draft.fight.struck, self.entry.number))
        draft.log("struck", what=_in_brief(draft, self.entry), amount=self.entry.number)
        deeds = [event for event in reversed(self.entry.events) if not event.upkeep]
        losses = draft.system.losses
        for who, meter in dict.fromkeys((each.who, each.ref) for each in deeds if each.kind in losses):
            self._recount(draft, who, meter)
        for event in deeds:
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
            void = entry.number in draft.fight.struck or any(each.kind == "struck" for each in entry.events)
            for event in entry.events:
                if (event.who, event.ref) == (who, meter) and event.kind in signs:
                    yield signs[event.kind] * event.amount, event.upkeep or not void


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
