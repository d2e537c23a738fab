"""A command that waits for real dice, while the fight around it changes."""

from contextlib import suppress
from random import Random

from msgspec.structs import replace

from rules.engine.core.refusal import Refused
from rules.engine.fight.command import Command
from rules.engine.fight.events import LogEntry
from rules.engine.fight.play import Paused, apply
from rules.engine.fight.rolls import Dice, Roll
from rules.engine.fight.state import AnyFight
from rules.engine.fight.system import AnyCombatRules


def asked_afresh(system: AnyCombatRules, fight: AnyFight, command: Command, so_far: LogEntry) -> LogEntry:
    """`so_far`, with the dice and bonuses that its waiting rolls have now. Rolls already made stand."""
    wanted: dict[str, Roll] = {}
    made = [roll for roll in so_far.rolls if roll.throw]
    try:
        with suppress(Refused):  # resuming will say why
            apply(system, fight, command, Dice(Random(0), earlier=made))
    except Paused as paused:
        wanted = {roll.name: roll for roll in paused.so_far.rolls if not roll.throw}
    rolls = (roll if roll.throw else wanted.get(roll.name, roll) for roll in so_far.rolls)
    return replace(so_far, rolls=tuple(rolls))
