"""Finding a command's changes, by comparing the combatants before and after each of its segments."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from rules.engine.fight.fields import Behaviour, as_data, fields_of
from rules.engine.fight.reversible import (
    AnyChange,
    Appended,
    Counted,
    EffectBegan,
    EffectEnded,
    JoinedOrLeft,
    Replaced,
    Switched,
)
from rules.engine.fight.scene import Scene
from rules.engine.fight.state import AnyCombatant, AnyFight

Combatants = Mapping[str, AnyCombatant]
# One member's deed, or a run of upkeep: its part, whether it is upkeep, the combatants as it began,
# the (who, field, switch) of all that it reaffirmed, and the scene as it began. A tuple is quick to make.
Segment = tuple[int, bool, Combatants, list[tuple[str, str, str]], Scene]


def changes_in(segments: Sequence[Segment], at_end: AnyFight) -> Iterator[AnyChange]:
    ends = [
        *((combatants, scene) for _, _, combatants, _, scene in segments[1:]),
        (at_end.combatants, at_end.scene),
    ]
    for (part, upkeep, before, reaffirmed, scene), (after, scene_after) in zip(segments, ends, strict=True):
        for place in scene_after.places if scene is not scene_after else ():
            if was := scene.place(place.id):
                for changed in condition_changes(place.id, was.state, place.state):
                    yield replace(changed, of="place", part=part, upkeep=upkeep)
        for now in sorted(after.values(), key=lambda each: each.joined):
            who = now.id
            kept = [(field, key) for whose, field, key in reaffirmed if whose == who]
            if kept or now is not before.get(who):
                for change in _combatant_changes(before.get(who), now, kept):
                    # Later strikes need to know what upkeep did to a condition, but not to an effect.
                    if not (upkeep and isinstance(change, EffectBegan | EffectEnded)):
                        yield replace(change, part=part, upkeep=upkeep)


def _combatant_changes(
    was: AnyCombatant | None, now: AnyCombatant, reaffirmed: Collection[tuple[str, str]]
) -> Iterator[AnyChange]:
    was = was or replace(now, removed=True, effects=())
    if was.removed != now.removed:
        yield JoinedOrLeft(who=now.id, after=not now.removed)
    yield from condition_changes(now.id, was.condition, now.condition, reaffirmed)
    if was.footing is not now.footing:
        yield from (
            replace(each, of="footing") for each in condition_changes(now.id, was.footing, now.footing)
        )
    # An effect that is altered counts as ended and begun again.
    yield from (EffectEnded(who=now.id, effect=each) for each in was.effects if each not in now.effects)
    yield from (EffectBegan(who=now.id, id=each.id) for each in now.effects if each not in was.effects)


def condition_changes(
    who: str, was: Any, now: Any, reaffirmed: Collection[tuple[str, str]] = ()
) -> Iterator[Counted | Replaced | Switched | Appended]:
    for stored, field in fields_of(now).items():
        old, new = getattr(was, field.name), getattr(now, field.name)
        if old is new and not reaffirmed:
            continue
        if field.behaviour is Behaviour.HISTORY:
            yield from (Appended(who=who, field=stored, key=each.id) for each in new if each not in old)
        elif field.behaviour is Behaviour.SWITCHES:
            for key in dict.fromkeys((*old, *new)):
                if (key in old) != (key in new) or (field.name, key) in reaffirmed:
                    yield Switched(who=who, field=stored, key=key, before=key in old, after=key in new)
        else:
            for key in sorted({*old, *new}) if field.keyed else [""]:
                before, after = field.read(was, key), field.read(now, key)
                if field.behaviour is Behaviour.COUNT:
                    if by := (after or 0) - (before or 0):
                        yield Counted(who=who, field=stored, key=key, by=by)
                elif before != after or (field.name, "") in reaffirmed:
                    yield Replaced(
                        who=who, field=stored, key=key, before=as_data(before), after=as_data(after)
                    )
