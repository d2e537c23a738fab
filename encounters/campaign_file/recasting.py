"""Every combatant travels in the GM's hands, and names their character by the file's own key."""

from typing import Any

from msgspec import Raw
from msgspec.structs import replace

from characters.packing.shapes import Rename
from encounters import stored
from encounters.tracker.plugin import TrackerPlugin
from rules.engine.fight.changes import FightDiff
from rules.engine.fight.roster import Join
from rules.engine.fight.state import AnyFight


def recast(fight: AnyFight, rename: Rename) -> AnyFight:
    combatants = {
        who: replace(each, player=None, source=rename(each.source)) for who, each in fight.combatants.items()
    }
    return replace(fight, combatants=combatants)


def recast_parts(parts: FightDiff, rename: Rename) -> FightDiff:
    combatants = {
        who: part and part | {"player": None, "source": rename(part.get("source", ""))}
        for who, part in parts.combatants.items()
    }
    return replace(parts, combatants=combatants)


def recast_command(text: Raw, game: TrackerPlugin, format: int, rename: Rename) -> Any:
    command = stored.load(text, game.engine.command_type, format)
    if isinstance(command, Join):
        command = replace(command, source=rename(command.source))
    return replace(command, player=None) if isinstance(getattr(command, "player", None), int) else command
