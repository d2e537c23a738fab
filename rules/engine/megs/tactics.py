"""MEGS, as the forecast sees it."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from rules.engine.fight.command import Command
from rules.engine.forecast.playbook import PLAIN, SENSIBLE, Playbook, Tactics, standing
from rules.engine.megs.combat.actions import Brace
from rules.engine.megs.combat.attack import Attack, aim
from rules.engine.megs.combat.condition import (
    Condition,
    LastDitch,
    MegsCombatant,
    MegsFight,
    block_of,
    current,
    is_dying,
)
from rules.engine.megs.combat.system import MEGS
from rules.engine.megs.methods import MegsOptions
from rules.engine.megs.odds import odds_of
from rules.engine.megs.sheet.block import STAND_INS, SavedAttack, SavedDefense, StatBlock
from rules.engine.megs.sheet.values import attack_values, usual_attacks

_MANEUVERS = ("", "critical-blow", "devastating", "flailing")
_REMEMBERED = 50_000


class MegsTactics(Tactics[StatBlock, Condition, MegsOptions]):
    last_ditch: ClassVar[LastDitch]

    def prepare(self, fight: MegsFight, combatant: MegsCombatant) -> Sequence[Command]:
        """Nobody is there to be asked, so Last Ditch Defense follows a standing order."""
        settled = combatant.condition.last_ditch == self.last_ditch
        return () if settled else [Brace(who=combatant.id, last_ditch=self.last_ditch)]

    def enemies(self, fight: MegsFight, combatant: MegsCombatant) -> list[MegsCombatant]:
        return [each for each in standing(MEGS, fight) if each.side is not combatant.side]


class PlainTactics(MegsTactics):
    summary = "The attack with the highest EV, at the first enemy standing, and no Hero Points."
    last_ditch = "never"

    def act(self, fight: MegsFight, combatant: MegsCombatant) -> Sequence[Command]:
        block, target = block_of(fight, combatant), self.enemies(fight, combatant)[0]
        attack = max(usual_attacks(block), key=lambda each: attack_values(block, each)[1].aps)
        return [Attack(who=combatant.id, using=attack.id, targets=(target.id,), killing=self.lethal)]


class SensibleTactics(MegsTactics):
    summary = "Picks the target, attack and maneuver by the odds. Spends Hero Points only to stay conscious."
    last_ditch = "to-stand"

    def __init__(self, *, lethal: bool = False) -> None:
        super().__init__(lethal=lethal)
        self._best: dict[object, tuple[float, str, str]] = {}
        self._sheets: dict[int, StatBlock] = {}  # kept alive, so that no other takes one's id

    def act(self, fight: MegsFight, combatant: MegsCombatant) -> Sequence[Command]:
        choices = [
            (self._against(fight, combatant, each), each.id) for each in self.enemies(fight, combatant)
        ]
        (_, using, maneuver), target = max(choices, key=lambda choice: choice[0][0])
        return [
            Attack(who=combatant.id, using=using, targets=(target,), maneuver=maneuver, killing=self.lethal)
        ]

    def _against(
        self, fight: MegsFight, attacker: MegsCombatant, target: MegsCombatant
    ) -> tuple[float, str, str]:
        """The best attack and maneuver, led by their worth."""
        state = target.condition
        guard = state.off, min(state.ov_points, state.hero_points), min(state.rv_points, state.hero_points)
        sheets = block_of(fight, attacker), block_of(fight, target)
        key = *map(id, sheets), attacker.effects, target.effects, tuple(state.lost.items()), guard
        if key not in self._best:
            if len(self._best) > _REMEMBERED:
                self._best.clear()
                self._sheets.clear()
            self._sheets |= {id(sheet): sheet for sheet in sheets}
            ways = [
                (attack.id, maneuver)
                for attack in usual_attacks(block_of(fight, attacker))
                for maneuver in _MANEUVERS
            ]
            worths = [(_worth(fight, attacker, target, *way), *way) for way in ways]
            self._best[key] = max(worths, key=lambda each: each[0])
        return self._best[key]


def _worth(
    fight: MegsFight, attacker: MegsCombatant, target: MegsCombatant, using: str, maneuver: str
) -> float:
    """The share of what keeps the target standing that one try is expected to take."""
    aimed = aim(fight, Attack(who=attacker.id, using=using, targets=(target.id,), maneuver=maneuver))
    left = current(fight, target, aimed.attack.kind.attributes[2])
    if left <= 0:
        return 0.0
    return sum(min(raps, left) * chance for raps, chance in odds_of(aimed.action, fight.rules).raps) / left


def _behind(block: StatBlock, saved: Iterable[SavedAttack | SavedDefense]) -> set[str]:
    keys = {getattr(each, field, "") for each in saved for field in STAND_INS}
    return {power.name for power in block.powers if power.id in keys}


class MegsPlaybook(Playbook[StatBlock, Condition, MegsOptions]):
    system = MEGS
    tactics = {SENSIBLE: SensibleTactics, PLAIN: PlainTactics}
    fates = ("Hurt", "Dying or dead")
    lethal_label = "Every attack is killing combat"
    lethal_note = "Only attacks saved as killing combat can kill."

    def befell(self, fight: MegsFight, before: MegsCombatant, after: MegsCombatant) -> tuple[bool, ...]:
        return after.condition.lost != before.condition.lost, is_dying(fight, after)

    def powers_to_use(self, fight: MegsFight, combatant: MegsCombatant) -> Iterable[str]:
        block = block_of(fight, combatant)
        working = _behind(block, (each for each in block.defenses if each.id not in combatant.condition.off))
        return [power.name for power in block.powers if power.name not in working]

    def powers_behind(self, fight: MegsFight, command: Command) -> Iterable[str]:
        if not isinstance(command, Attack):
            return ()
        block = block_of(fight, fight.combatants[command.who])
        return _behind(block, (each for each in block.attacks if each.id == command.using))


MEGS_PLAYBOOK = MegsPlaybook()
