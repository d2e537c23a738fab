"""The turns that the sensible tactics spend on the board itself: closing, breaking in, and raising a wall."""

from collections.abc import Iterator
from math import inf

from msgspec.structs import replace

from rules.engine.fight.board import terrain
from rules.engine.fight.board.moving import TOKEN_WIDTH
from rules.engine.fight.space import distance, toward
from rules.engine.fight.turns import Skip
from rules.engine.forecast.positioning import best_step
from rules.engine.forecast.surroundings import Striking
from rules.engine.weghero.combat import powers
from rules.engine.weghero.combat.actions import Recover
from rules.engine.weghero.combat.bodies import made_by
from rules.engine.weghero.combat.guarding import Defend
from rules.engine.weghero.combat.using import Use
from rules.engine.weghero.effects.barrier import Barrier
from rules.engine.weghero.tactics import worth
from rules.engine.weghero.tactics.closing import getting_through, moving_in
from rules.engine.weghero.tactics.reaching import Reaching
from rules.engine.weghero.tactics.situation import Enemy, Situation, TurnOption
from rules.engine.weghero.tactics.supporting import readied

ROUNDS_BEHIND_A_WALL = 1.5  # before they have broken it or come round


def advancing(situation: Situation, board: Reaching, ready: TurnOption | None) -> TurnOption | None:
    """Toward an enemy who cannot be struck as hard from here, if that beats the attack that is `ready`."""
    if situation.only_for:
        return None
    split = ready.split if ready else situation.guarded
    danger = situation.danger(split.dcv)
    goals = [goal for enemy in situation.enemies for goal in _goals(situation, board, enemy, ready)]
    for gain, enemy, striking in sorted(goals, key=lambda each: -each[0]):
        if ready and gain - danger <= ready.value:
            break
        target = situation.fight.combatants[enemy.id]
        if board.rough and board.moves_to(enemy.id, striking) == inf:
            continue
        if board.rough:
            return TurnOption(gain - danger, Skip(who=situation.me.id), situation.guarded)
        commands = moving_in(board.around, target, striking) or getting_through(
            board.around, target, striking
        )
        if commands:
            *first, action = commands
            return TurnOption(gain - danger, action, situation.guarded, is_routine=True, first=first)
    return None


def _goals(
    situation: Situation, board: Reaching, enemy: Enemy, ready: TurnOption | None
) -> Iterator[tuple[float, Enemy, Striking]]:
    """Coming within reach, and coming within range."""
    me, matchups, free = situation.profile, situation.matchups, board.around.free_moves
    (afar, shot), rate = matchups.best_shot(me, enemy.profile), matchups.rate(me, enemy.profile)
    goals = [(afar, board.deliveries.of(shot).striking)] if shot else []
    # Someone who has no attack only because they are shaken has no cause to come nearer.
    is_at_a_loss = not ready and matchups.profiles.settled(me) is me
    if rate > afar or is_at_a_loss:
        goals.append((rate if rate > afar else afar / 2, board.deliveries.blow_of(me)))
    for worth_there, striking in goals:
        moves = board.moves_to(enemy.id, striking)
        if moves > free or is_at_a_loss:
            gain = enemy.share * max(worth_there, worth.LEAST_TO_CLOSE_FOR)
            yield gain * board.around.worth_of_waiting(moves), enemy, striking


def backing_off(situation: Situation, option: TurnOption) -> TurnOption:
    """A turn spent on oneself leaves the free move for getting out of harm's way."""
    board = situation.board
    if board is None or option.on is not None or not isinstance(option.action, Recover | Defend):
        return option
    if board.is_brawler(situation.profile, situation.worst_enemy.profile):
        return option
    # A slot that held them up would leave no room for the next attack.
    slots = {each.id for each in situation.profile.fighter.abilities if each.reserve}
    ways = tuple(each for each in board.around.ways if each.key not in slots)
    return replace(
        option, first=board.around.steps(best_step(board.around, ways, situation.menaces, lambda _: 0))
    )


def walling(situation: Situation, board: Reaching) -> Iterator[TurnOption]:
    """A wall is for someone whose attack passes it, against an enemy on the ground whose attack does not."""
    fight, me, matchups = situation.fight, situation.me, situation.matchups
    fighter = situation.profile.fighter
    for ability in fighter.abilities if Barrier.key in fighter.features else ():
        if ability.kind != Barrier.key or not powers.is_usable(ability) or made_by(fight, me.id, ability):
            continue
        ready, enemy, here = readied(situation, ability), situation.worst_enemy, board.around.here
        there = terrain.position(fight.combatants[enemy.id])
        if ready is None or here.height or there.height or distance(here, there) <= 2 * TOKEN_WIDTH:
            continue
        mine, theirs = (
            bool(shot and board.deliveries.of(shot).striking.passes_walls)
            for _, shot in (
                matchups.best_shot(ready.profile, enemy.profile),
                matchups.best_shot(enemy.profile, ready.profile),
            )
        )
        if mine and not theirs and not board.around.between(here, there):
            saved = matchups.rate(enemy.profile, ready.profile) * situation.share**2
            wall = Use(who=me.id, using=ability.id, at=toward(here, there, TOKEN_WIDTH))
            yield situation.aside(ROUNDS_BEHIND_A_WALL * saved, wall, ready.on)
