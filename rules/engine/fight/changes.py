"""What a command changed, as plain data, so that undo and redo never run a rule again."""

from typing import Any

from msgspec import Struct, convert, to_builtins
from msgspec.structs import replace

from rules.engine.fight.state import AnyFight
from rules.engine.fight.system import AnyCombatRules

_KEYED = ("sheets", "combatants")


class FightDiff(Struct, frozen=True, omit_defaults=True):
    """Some of a fight's fields. A sheet or combatant of None is one that is not there."""

    fields: dict[str, Any] = {}
    sheets: dict[str, Any] = {}
    combatants: dict[str, Any] = {}

    def __bool__(self) -> bool:
        return bool(self.fields or self.sheets or self.combatants)


def parts_to_reach(goal: AnyFight, start: AnyFight) -> FightDiff:
    """The parts of `goal` that differ in `start`."""

    def keyed(name: str) -> dict[str, Any]:
        wanted, found = getattr(goal, name), getattr(start, name)
        return {
            key: to_builtins(wanted.get(key))
            for key in {*wanted, *found}
            if wanted.get(key) != found.get(key)
        }

    fields = {
        name: to_builtins(getattr(goal, name))
        for name in goal.__struct_fields__
        if name not in _KEYED and getattr(goal, name) != getattr(start, name)
    }
    return FightDiff(fields, keyed("sheets"), keyed("combatants"))


def with_parts(system: AnyCombatRules, fight: AnyFight, parts: FightDiff) -> AnyFight:
    kept = {
        name: {key: part for key, part in getattr(parts, name).items() if part is not None} for name in _KEYED
    }
    # Reading the parts as a fight of their own gives each its type.
    read = convert({"rules": to_builtins(fight.rules), **parts.fields, **kept}, system.fight_type)
    changes = {name: getattr(read, name) for name in parts.fields}
    for name in _KEYED:
        untouched = {
            key: part for key, part in getattr(fight, name).items() if key not in getattr(parts, name)
        }
        changes[name] = untouched | getattr(read, name)
    return replace(fight, **changes)
