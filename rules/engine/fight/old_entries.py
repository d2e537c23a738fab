"""Entries from 0.1.0 recorded no changes, so theirs are read from their events."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.engine.fight.events import EFFECT_EVENTS, Event, LogEntry
from rules.engine.fight.reversible import AnyChange, EffectBegan, EffectEnded, JoinedOrLeft
from rules.engine.fight.state import AnyFight
from rules.engine.fight.system import AnyCombatRules


def changes_of(system: AnyCombatRules, fight: AnyFight, entry: LogEntry) -> tuple[AnyChange, ...]:
    if entry.changes is not None:
        return entry.changes
    return tuple(
        replace(change, part=event.part, upkeep=event.upkeep)
        for event in entry.events
        if event.who
        for change in _changes_in(system, fight, event)
    )


def _changes_in(system: AnyCombatRules, fight: AnyFight, event: Event) -> Iterable[AnyChange]:
    if event.kind in EFFECT_EVENTS:
        return [EffectBegan(who=event.who, id=event.ref)]
    if event.ended:
        return [EffectEnded(who=event.who, effect=event.ended)]
    if event.kind in ("joined", "removed"):
        return [JoinedOrLeft(who=event.who, after=event.kind == "joined")]
    return system.changes_in_old_event(fight, event)
