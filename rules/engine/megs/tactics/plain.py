"""The fixed baseline, and what the sensible tactics share with it."""

from collections.abc import Sequence
from typing import ClassVar

from rules.engine.fight.command import Command
from rules.engine.fight.turns import Skip
from rules.engine.forecast.playbook import Tactics, standing
from rules.engine.forecast.surroundings import Surroundings
from rules.engine.megs.combat.actions import Brace
from rules.engine.megs.combat.attack import Attack
from rules.engine.megs.combat.board_rules import BOARD
from rules.engine.megs.combat.condition import Condition, LastDitch, MegsCombatant, MegsFight, block_of
from rules.engine.megs.combat.holds import MEANINGS, Escape
from rules.engine.megs.combat.restraint import HELD
from rules.engine.megs.combat.senses import unused_gear
from rules.engine.megs.combat.system import MEGS
from rules.engine.megs.methods import MegsOptions
from rules.engine.megs.sheet.block import StatBlock
from rules.engine.megs.sheet.values import attack_values
from rules.engine.megs.tactics.closing import carrying_out, damaging


class MegsTactics(Tactics[StatBlock, Condition, MegsOptions]):
    last_ditch: ClassVar[LastDitch]

    def prepare(self, fight: MegsFight, combatant: MegsCombatant) -> Sequence[Command]:
        """Nobody is asked, so Last Ditch Defense follows a standing order, and gear conceals at once."""
        who, now = combatant.id, combatant.condition
        gear = unused_gear(fight, combatant) if now.off else ()
        order = [] if now.last_ditch == self.last_ditch else [Brace(who=who, last_ditch=self.last_ditch)]
        return [*order, *(Brace(who=who, switch=each.id, on=True) for each in gear)]


class PlainTactics(MegsTactics):
    summary = "The damaging attack with the highest EV, at the first enemy standing, and no Hero Points."
    last_ditch = "never"

    def act(self, fight: MegsFight, combatant: MegsCombatant) -> Sequence[Command]:
        block, who = block_of(fight, combatant), combatant.id
        holds = {
            each.kind: Escape(who=who, hold=each.kind) for each in combatant.effects if each.kind in MEANINGS
        }
        if must := [escape for kind, escape in holds.items() if kind != HELD]:
            return must[:1]
        attacks = sorted(damaging(fight, combatant), key=lambda each: -attack_values(block, each)[1].aps)
        around = Surroundings(BOARD, fight, combatant) if fight.board else None
        for enemy in (each for each in standing(MEGS, fight) if each.side is not combatant.side):
            for attack in attacks:
                command = Attack(who=who, using=attack.id, targets=(enemy.id,), killing=self.lethal)
                if commands := carrying_out(around, command, attack) if around else [command]:
                    return commands
        return [holds.get(HELD) or Skip(who=who)]
