"""How MEGS's tactics get at an enemy on the board."""

from collections.abc import Sequence
from math import inf

from msgspec.structs import replace

from rules.engine.core.refusal import Refused
from rules.engine.fight.board import terrain
from rules.engine.fight.command import Command
from rules.engine.fight.scene import MAX_SIDE
from rules.engine.fight.space import Point
from rules.engine.fight.state import Side
from rules.engine.forecast.positioning import A_COVER, Menace, best_step
from rules.engine.forecast.surroundings import LEAST_CHANCE, Striking, Surroundings
from rules.engine.megs.combat import areas, arsenal, measuring
from rules.engine.megs.combat.attack import Attack, aim
from rules.engine.megs.combat.board_rules import BOARD
from rules.engine.megs.combat.breaching import StrikePlace
from rules.engine.megs.combat.condition import MegsCombatant, MegsFight, block_of
from rules.engine.megs.combat.restraint import is_held_fast
from rules.engine.megs.distances import REACH
from rules.engine.megs.odds import odds_of
from rules.engine.megs.sheet.block import AttackKind, SavedAttack
from rules.engine.megs.sheet.values import usual_attacks
from rules.engine.megs.tactics.prospects import Prospect
from rules.engine.megs.tactics.situation import Situation

ANY_DISTANCE = 2 * MAX_SIDE


def striking_of(around: Surroundings, attack: SavedAttack) -> Striking:
    most = measuring.range_of(block_of(around.fight, around.me), attack, around.me.effects)
    return Striking(around.ways, most or ANY_DISTANCE, most != REACH, attack.kind is not AttackKind.PHYSICAL)


def damaging(fight: MegsFight, me: MegsCombatant) -> list[SavedAttack]:
    """Their usual attacks that do damage, and that nothing has put out of use."""
    block = block_of(fight, me)
    ready = (each for each in usual_attacks(block) if not arsenal.why_not_ready(fight, me, each))
    return [each for each in ready if arsenal.does_damage(block, each)]


def sweep_from_here(fight: MegsFight, command: Attack, attack: SavedAttack) -> Attack | None:
    """An area at its best spot, if that catches some foes and nobody else."""
    me = fight.combatants[command.who]
    spot = areas.best_spot(fight, me, attack)
    if spot is None or not (footprint := areas.lay_out(fight, me, attack, spot).footprint):
        return None
    caught = areas.caught(fight, me, attack, footprint, killing=command.killing or attack.killing)
    people = [each for each in caught if not block_of(fight, each).is_object]
    if not people or any(each.side in (me.side, Side.BYSTANDERS) for each in people):
        return None
    return replace(command, at=spot, targets=tuple(each.id for each in people))


def share_from_here(around: Surroundings, prospect: Prospect) -> float:
    """How much of its worth is left by the way there, or by cover."""
    if prospect.attack is None or getattr(prospect.command, "at", None):
        return 1.0
    target, striking = (
        around.fight.combatants[prospect.command.aimed_at()[0]],
        striking_of(around, prospect.attack),
    )
    if (moves := around.moves_to(target, striking)) > around.free_moves:
        return around.worth_of_waiting(moves)
    if striking.ranged and not striking.passes_walls:
        return 1 - A_COVER * terrain.cover_between(around.fight, around.here, terrain.position(target))
    return 1.0


def menaces_of(now: Situation) -> list[Menace]:
    """I draw my share of their attacks."""
    fight, found, share = now.fight, [], now.round_of_theirs / len(now.friends)
    for enemy in now.enemies:
        matchup, block = now.matchups.of(fight, enemy, now.me), block_of(fight, enemy)
        shots = now.matchups.shots(fight, enemy, now.me)
        ranged = (each for each in shots if measuring.range_of(block, each.aim.attack) != REACH)
        shot = max((each.rate for each in ranged), default=0.0)
        blow = Striking(tuple(each for each in BOARD.ways(fight, enemy) if each.usual), REACH)
        found.append(Menace(terrain.position(enemy), blow, shot * share, (matchup.threat - shot) * share))
    return found


def carrying_out(
    around: Surroundings,
    command: Attack,
    attack: SavedAttack,
    gain: float = 0.0,
    menaces: Sequence[Menace] = (),
) -> Sequence[Command]:
    """The attack, a move toward it, or a blow at what is in its way. Empty if there is none of these."""
    fight, striking = around.fight, striking_of(around, attack)
    target = fight.combatants[command.targets[0]]
    if not areas.radius_of(block_of(fight, around.me), attack):
        return _getting_at(around, command, striking, gain, menaces) or _breaking_through(around, target)
    if aimed := command if command.at else sweep_from_here(fight, command, attack):
        return [aimed]
    is_near = around.can_hit(around.here, terrain.position(target), striking)
    return () if is_near else around.moving(around.closing_on(target, striking))


def _getting_at(
    around: Surroundings, attack: Attack, striking: Striking, gain: float, menaces: Sequence[Menace]
) -> Sequence[Command]:
    """The attack with any step before it, or a Move if it is too far. Empty if there is no way."""
    target = around.fight.combatants[attack.targets[0]]
    here, goal = around.here, terrain.position(target)
    route = None if around.can_hit(here, goal, striking) else around.route(target, striking)
    if not around.can_hit(here, goal, striking) and not (route and around.is_free(route)):
        return around.moving(around.closing_on(target, striking))

    def loss(spot: Point) -> float:
        cover = 0 if striking.passes_walls else terrain.cover_between(around.fight, spot, goal)
        return gain * A_COVER * cover if around.can_hit(spot, goal, striking) else inf

    if striking.ranged:
        trip = best_step(around, striking.ways, menaces, loss, [route.end] if route else ()) or route
        return [*around.steps(trip), attack]
    try:
        layout = aim(around.fight, attack).layout
    except Refused:
        return around.moving(around.closing_on(target, striking))
    if not (layout and layout.trip) or around.is_safe(layout.trip):
        return [attack]
    return [*around.steps(route), attack] if route and around.can_hit(route.end, goal, striking) else ()


def _breaking_through(around: Surroundings, target: MegsCombatant) -> Sequence[Command]:
    """With the attack that is likeliest to open the sealed place in the way. Empty if none could."""
    fight, me, found = around.fight, around.me, around.barrier_before(target)
    if found is None or is_held_fast(me) or (place := found[0].place) is None:
        return ()

    def blow(attack: SavedAttack) -> StrikePlace:
        return StrikePlace(who=me.id, place=place.id, using=attack.id)

    def chance(attack: SavedAttack) -> float:
        return odds_of(blow(attack).action(fight), fight.rules).at_least(place.defense or 0)

    best = max((each for each in damaging(fight, me) if each.kind is AttackKind.PHYSICAL), key=chance)
    if chance(best) < LEAST_CHANCE:
        return ()
    return around.up_to(found[1], striking_of(around, best).metres, blow(best))
