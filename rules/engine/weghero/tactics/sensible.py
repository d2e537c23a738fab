"""The default tactics: each turn, whatever the exact odds say is worth the most."""

from collections.abc import Sequence

from msgspec import msgpack
from msgspec.structs import replace

from rules.engine.core.caches import MB, SizedCache
from rules.engine.fight import order
from rules.engine.fight.command import Command
from rules.engine.fight.play import CommandResult
from rules.engine.fight.rolls import Dice, SecondThrow
from rules.engine.fight.turns import Skip
from rules.engine.forecast.playbook import Tactics
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.condition import Condition, HeroCombatant, HeroFight, active_sheet
from rules.engine.weghero.combat.system import WEG_HERO
from rules.engine.weghero.fighter import Fighter, FightRules
from rules.engine.weghero.tactics.advancing import advancing, backing_off, walling
from rules.engine.weghero.tactics.attacking import best_attack, changing_pool
from rules.engine.weghero.tactics.defending import Reactions, dodging
from rules.engine.weghero.tactics.loadouts import ReadiedAttack, Switches, readied_attacks
from rules.engine.weghero.tactics.matchups import Matchups
from rules.engine.weghero.tactics.profiles import Profile
from rules.engine.weghero.tactics.reaching import Deliveries, Reaching
from rules.engine.weghero.tactics.rerolling import worst_luck
from rules.engine.weghero.tactics.setting_up import setting_up
from rules.engine.weghero.tactics.situation import Situation, TurnOption
from rules.engine.weghero.tactics.supporting import other_options

MAX_MATCHUPS_KEPT = 150_000  # which take about 150 MB
OPENINGS_KEPT = 500


def _opening(fight: HeroFight) -> bytes | None:
    """All that levels depend on before anyone has acted, which many fights share. None after that.

    The order of play counts only for when an effect ends.
    """
    everyone = fight.combatants.values()
    if fight.clock.turns or any(each.effects for each in everyone):
        return None
    unordered = [replace(each, initiative=None) for each in everyone]
    return msgpack.encode((fight.rules, fight.clock, fight.scene, unordered))


class SensibleTactics(Tactics[Fighter, Condition, FightRules]):
    summary = (
        "Targets, attacks, actions and levels are picked by the odds. They dodge, recover and break free."
    )

    def __init__(self, *, lethal: bool = False) -> None:
        super().__init__(lethal=lethal)
        self._forget()

    def _forget(self) -> None:
        self._matchups = Matchups()
        self._openings = SizedCache[tuple[Sequence[Command], HeroFight]](OPENINGS_KEPT, 2 * MB)
        self._attacks: dict[
            tuple[Profile, Switches, bool], tuple[list[ReadiedAttack], list[ReadiedAttack]]
        ] = {}
        self._deliveries, self._reactions = Deliveries(self._matchups), Reactions(self._matchups)

    def _situation(self, fight: HeroFight, me: HeroCombatant, *, rough: bool = False) -> Situation:
        board = Reaching(self._matchups, self._deliveries, fight, me, rough=rough) if fight.board else None
        return Situation(self._matchups, fight, me, self.lethal, board)

    def prepare(self, fight: HeroFight, combatant: HeroCombatant) -> Sequence[Command]:
        """Levels are fixed by the first attack on them, so they cannot wait for their own turn."""
        if not active_sheet(fight, combatant).combat_levels or not order.can_act(WEG_HERO, fight, combatant):
            return ()
        if combatant.id == fight.clock.actor:
            return ()
        if (opening := _opening(fight)) is None:
            return self._levels(fight, combatant)
        key = combatant.id, id(fight.sheets), opening
        if (known := self._openings.get(key)) is None:
            levels = self._levels(fight, combatant)
            known = self._openings.put(key, (levels, fight), len(opening))  # which keeps the id its own
        return known[0]

    def _levels(self, fight: HeroFight, combatant: HeroCombatant) -> Sequence[Command]:
        situation = self._situation(fight, combatant, rough=True)
        return situation.assigning(self._choose(situation)) if situation.may_assign else ()

    def act(self, fight: HeroFight, combatant: HeroCombatant) -> Sequence[Command]:
        if len(self._matchups) > MAX_MATCHUPS_KEPT:
            self._forget()
        situation = self._situation(fight, combatant)
        return situation.commands(backing_off(situation, self._choose(situation)))

    def react(self, fight: HeroFight, target: HeroCombatant, action: Command) -> Sequence[Command]:
        return self._reactions.to(fight, action, target) if isinstance(action, Attack) else ()

    def second_throw(
        self, result: CommandResult[Fighter, Condition, FightRules], dice: Dice, throws: Sequence[SecondThrow]
    ) -> SecondThrow | None:
        return worst_luck(result.events, dice, throws)

    def _choose(self, situation: Situation) -> TurnOption:
        me, board = situation.me, situation.board
        key = situation.profile, situation.switches, board is not None
        if (attacks := self._attacks.get(key)) is None:
            attacks = self._attacks[key] = readied_attacks(self._matchups, *key)
        ready, slow = attacks
        attack = best_attack(situation, ready)
        if situation.only_routine:
            return attack or situation.aside(0, Skip(who=me.id))
        if board:
            attack = advancing(situation, board, attack) or attack
        if attack and me.id != situation.fight.clock.actor and attack.split == situation.guarded:
            return attack  # only the levels are settled now, and every other option has the same
        # Even a poor attack beats standing guard, or two careful sides would never finish.
        idle = situation.aside(0, Skip(who=me.id))
        least = max(idle.value, attack.value) if attack else idle.value
        options = [
            *(walling(situation, board) if board else ()),
            *other_options(situation, least - idle.value),
            *setting_up(situation, least - idle.value),
            *dodging(situation),
            *changing_pool(situation, slow, attack),
        ]
        better = sorted((each for each in options if each.value > least), key=lambda each: -each.value)
        return next(filter(situation.allows, better), attack or idle)
