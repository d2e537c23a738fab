"""Playing fights to their end, through the same `apply` as the tracker."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.core.refusal import Refused
from rules.engine.core.work import TooMuchWork
from rules.engine.fight.board import stakes
from rules.engine.fight.board.moves import Step
from rules.engine.fight.command import Command
from rules.engine.fight.events import Event
from rules.engine.fight.order import takes_turns
from rules.engine.fight.play import CommandResult, apply, sides_standing
from rules.engine.fight.rerolls import second_throws, with_second_throw
from rules.engine.fight.rolls import Dice, SecondThrow
from rules.engine.fight.state import AnyCombatant, AnyFight, Side, TableSettings
from rules.engine.fight.turns import Skip, Start
from rules.engine.forecast.playbook import SENSIBLE, AnyPlaybook, standing
from rules.engine.forecast.positioning import before_acting
from rules.engine.forecast.tally import Tally

MAX_ROUNDS = 100  # after which a fight is a draw
QUIET_ROUNDS = 3  # on a board, so many with nobody getting at anybody make it one at once
TOO_MUCH_TO_WEIGH = "An attack here has too many dice or linked powers to weigh. Try the plain tactics."


class ForecastPlan(Struct, frozen=True):
    tactics: str = SENSIBLE
    seed: int = 1
    lethal: bool = False
    by_side: dict[Side, str] = {}  # the sides that use other tactics


class OutOfTime(Exception):
    """One fight was still going when the caller's time ran out."""


def require_a_contest(playbook: AnyPlaybook, fight: AnyFight) -> None:
    if fight.over:
        raise Refused("This fight is over, so there is nothing left to forecast.")
    if len(sides_standing(playbook.system, fight)) < 2:
        raise Refused("A forecast needs someone standing on each of two sides.")


class Runner:
    """Fight number n has dice of its own, so batches can be played apart and added up."""

    def __init__(
        self,
        playbook: AnyPlaybook,
        fight: AnyFight,
        plan: ForecastPlan,
        overdue: Callable[[], bool] = lambda: False,
    ) -> None:
        require_a_contest(playbook, fight)
        self.playbook, self.seed, self.overdue = playbook, plan.seed, overdue
        # Nothing waits for real dice here, and there are no players to hide anyone from.
        cast = {who: replace(each, hidden=False) for who, each in fight.combatants.items()}
        self.start = replace(fight, table=TableSettings(), combatants=cast)
        self.cast = standing(playbook.system, fight)
        self.lucky = {each.id for each in self.cast if playbook.system.reroll_sources(fight, each)}
        ways = {name: way(lethal=plan.lethal) for name, way in playbook.tactics.items()}
        self.tactics = {side: ways[plan.by_side.get(side, plan.tactics)] for side in Side}

    def run(self, fights: int, first: int = 0) -> Tally:
        return sum(map(self.play, range(first, first + fights)), Tally())

    def play(self, number: int, changes: Sequence[Command] = ()) -> Tally:
        """One fight, after any `changes` to who is in it."""
        bout = _SimulatedFight(self, Random(f"{self.seed}/{number}"))
        for command in (*changes, *([] if self.start.clock.round else [Start()])):
            bout.apply(command)
        return bout.to_the_end()


class _SimulatedFight:
    def __init__(self, runner: Runner, rng: Random) -> None:
        self.runner, self.playbook, self.system, self.rng = (
            runner,
            runner.playbook,
            runner.playbook.system,
            rng,
        )
        self.fight = runner.start
        self.refused = 0
        self.used: set[tuple[str, str]] = set()
        self.last_hostile = self.fight.clock.round

    def apply(self, command: Command) -> None:
        self.fight = apply(self.system, self.fight, command, Dice(self.rng)).fight

    def to_the_end(self) -> Tally:
        fallen: set[str] = set()
        first_round = self.fight.clock.round
        rounds = actions = 0
        while len(sides := self._sides_standing(fallen)) > 1 or self._rally(fallen):
            this_round = self.fight.clock.round - first_round + 1
            if this_round > MAX_ROUNDS or (this_round > rounds and self._is_stuck()):
                rounds = MAX_ROUNDS
                break
            if self.runner.overdue():
                raise OutOfTime
            if this_round > rounds:
                rounds = this_round
                self._rally(fallen)
                self._prepare()
            self._take_turn()
            actions += 1
        wins = dict.fromkeys(sides, 1) if len(sides) == 1 else {}
        fates = {
            each.id: tuple(
                map(
                    int,
                    (
                        each.id in fallen,
                        *self.playbook.befell(self.fight, each, self.fight.combatants[each.id]),
                    ),
                )
            )
            for each in self.runner.cast
        }
        used = frozenset(pair for pair in self.used if pair[0] in fates)
        spent = {
            each.id: points
            for each in self.runner.cast
            if (points := self.playbook.spent(each, self.fight.combatants[each.id]))
        }
        return Tally(1, actions, self.refused, wins, {rounds: 1}, fates, used, spent)

    def _is_stuck(self) -> bool:
        """Nobody can get at anybody, and no hazard or countdown is going to change that."""
        fight = self.fight
        if not fight.board:
            return False
        for each in fight.scene.countdowns:
            if each.each_round and each.filled < each.segments and (each.opens or each.starts):
                self.last_hostile = fight.clock.round
        if fight.clock.round - self.last_hostile <= QUIET_ROUNDS:
            return False
        fighters = {each.id for each in standing(self.system, fight)}
        return not any(
            place.hazard.grows or fighters.intersection(stakes.exposed_to(fight, place))
            for place in fight.scene.places
            if place.hazard and place.is_hazardous
        )

    def _sides_standing(self, fallen: set[str]) -> set[Side]:
        """It notes the rest as it goes, as someone who is healed later still went down."""
        sides = set()
        for each in self.fight.combatants.values():
            if takes_turns(self.system, self.fight, each):
                sides.add(each.side)
            else:
                fallen.add(each.id)
        return sides

    def _rally(self, fallen: set[str]) -> bool:
        """Whether anyone's try has left two sides standing."""
        before = self.fight
        for who, each in before.combatants.items():
            if who in fallen and not each.removed and each.side is not Side.BYSTANDERS:
                while commands := self.runner.tactics[each.side].rally(
                    self.fight, self.fight.combatants[who]
                ):
                    for command in commands:
                        self._play(who, command)
        return self.fight is not before and len(self._sides_standing(fallen)) > 1

    def _prepare(self) -> None:
        for each in standing(self.system, self.fight):
            for command in self.runner.tactics[each.side].prepare(self.fight, each):
                self.apply(command)

    def _take_turn(self) -> None:
        actor = self.fight.combatants[self.fight.clock.actor]
        commands = self.playbook.compelled(self.fight, actor)
        rules = self.system.board if self.fight.board else None
        if rules and commands:
            self.last_hostile = self.fight.clock.round
        elif rules:
            commands = before_acting(rules, self.fight, actor)
        try:
            for command in commands or self.runner.tactics[actor.side].act(self.fight, actor):
                self._let_react(actor, command)
                if not rules:
                    self._play(actor.id, command)
                elif not self._play_on_board(actor.id, command):
                    break
        except TooMuchWork:
            raise Refused(TOO_MUCH_TO_WEIGH) from None
        except Refused:
            self.refused += 1
            if self.fight.clock.actor == actor.id:
                self.apply(Skip(who=actor.id))

    def _play_on_board(self, who: str, command: Command) -> bool:
        """False if it did not leave them where they meant to be, so that they must think again."""
        actor = self.fight.combatants[who]
        if self.playbook.is_hostile(self.fight, actor, command):
            self.last_hostile = self.fight.clock.round
        for event in self._play(who, command):
            if event.kind == "goes":
                self.used.add((event.who, event.what))
        now = self.fight.combatants[who]
        meant = command.to if isinstance(command, Step) else actor.footing.at
        return self.fight.clock.actor == who and now.footing.at == meant

    def _let_react(self, actor: AnyCombatant, action: Command) -> None:
        for who in action.aimed_at():
            target = self.fight.combatants[who]
            if target.side is not actor.side:
                for command in self.runner.tactics[target.side].react(self.fight, target, action):
                    self._play(who, command)
                    names = self.playbook.powers_behind_reaction(self.fight, command, action)
                    self.used.update((who, name) for name in names)

    def _play(self, who: str, command: Command) -> Sequence[Event]:
        before, dice = self.fight, Dice(self.rng)
        result = apply(self.system, before, command, dice)
        if self.runner.lucky and (throw := self._second_throw(before, command, result, dice)):
            result = apply(self.system, before, with_second_throw(command, dice.rolls, throw), Dice(self.rng))
            self.used.add((throw.who, throw.source.name))
        self.fight = result.fight
        for name in self.playbook.powers_behind(self.fight, command):
            self.used.add((who, name))
        return result.events

    def _second_throw(
        self, before: AnyFight, command: Command, result: CommandResult[Any, Any, Any], dice: Dice
    ) -> SecondThrow | None:
        """One at most for a command. There is no GM to call for any against the roller."""
        if not any(request.who in self.runner.lucky for request, _ in dice.made.values()):
            return None
        throws = second_throws(self.system, before, command, result.events, dice.rolls)
        for side, tactics in self.runner.tactics.items():
            own = [
                each
                for each in throws
                if before.combatants[each.who].side is side and not each.source.against
            ]
            if own and (throw := tactics.second_throw(result, dice, own)):
                return throw
        return None
