"""The board as one combatant's tactics see it, in any game: whom they can get at, and by which path.

Straight lines sift the choices. A real path is planned only where something lies across the line,
or for the choice that is made.
"""

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import pairwise
from math import ceil, hypot, inf, sqrt

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.core.refusal import Refused
from rules.engine.fight.board import terrain, trips
from rules.engine.fight.board.moves import MoveTo, Step
from rules.engine.fight.board.terrain import Obstacle
from rules.engine.fight.board.trips import Trip
from rules.engine.fight.board_rules import PASSES_ANYTHING, WHOLE_MOVE, BoardRules, Way
from rules.engine.fight.command import Command
from rules.engine.fight.scene import Place
from rules.engine.fight.space import Point, distance
from rules.engine.fight.state import AnyCombatant, AnyFight

ON_FOOT = "ground", "jump"
LONGEST_JUMP = 1.5  # whole moves: a charge, and the free half before it
PATIENCE = 2  # an attack that is this many Moves away is worth half
MOVES_TO_BREAK_IN = 3
LEAST_CHANCE = 0.02  # of breaking something, for it to be worth trying


class Striking(Struct, frozen=True, cache_hash=True):
    """How far an attack goes, and how its maker can move before it."""

    ways: tuple[Way, ...]
    metres: int  # its range, or their reach
    ranged: bool = False
    passes_walls: bool = False


def moves_between(ways: Sequence[Way], start: Point, goal: Point, within: int) -> float:
    """The whole moves that it takes over open ground to come so near. It is infinite if no way does."""
    flat, rise = hypot(goal.east - start.east, goal.south - start.south), goal.height - start.height
    gap = hypot(flat, rise) - within
    if gap < 0.5:
        return 0.0
    least = inf
    for way in ways:
        if way.travel == "fly" or (way.travel != "ground" and rise < -within):
            metres = gap
        elif abs(rise) <= within:
            metres = flat - sqrt(within**2 - rise**2)
        elif way.travel == "jump" and _can_leap(way, rise - within):
            metres = 2 * max(flat, rise - within)
        else:
            continue
        least = min(least, metres / way.metres)
    return least


def _can_leap(way: Way, height: int) -> bool:
    """A jump rises half its length."""
    return 2 * height <= LONGEST_JUMP * way.metres


def live_hazards(fight: AnyFight) -> list[Place]:
    """Nobody knows of a hidden one until it has harmed someone."""
    return [each for each in fight.scene.places if each.is_hazardous and each.drawn and not each.state.hidden]


class Surroundings:
    def __init__(self, rules: BoardRules, fight: AnyFight, me: AnyCombatant) -> None:
        self.rules, self.fight, self.me, self.here = rules, fight, me, terrain.position(me)
        self.left = trips.movement_left(rules, fight, me)
        self.free_moves = self.left / WHOLE_MOVE
        self.height = self.here.height - terrain.floor_under(fight, self.here)
        self.obstacles = terrain.obstacles(fight, hidden=False)
        self.hazards = [each for each in live_hazards(fight) if not each.holds(self.here)]
        self._hindrances = [*self.hazards, *(each for each in fight.scene.places if each.slow)]
        self._lines: dict[tuple[Point, Point], Obstacle | None] = {}
        self._routes: dict[tuple[str, int, tuple[Way, ...]], Trip | None] = {}

    @cached_property
    def fenced(self) -> AnyFight:
        """The fight with each hazard sealed, so that the rules' own paths go round it."""
        if not self.hazards:
            return self.fight
        scene, shut = self.fight.scene, PASSES_ANYTHING + 1
        places = tuple(
            replace(each, defense=shut, bars_teleporting=True, state=replace(each.state, opened=False))
            if each in self.hazards
            else each
            for each in scene.places
        )
        return replace(self.fight, scene=replace(scene, places=places))

    @cached_property
    def ways(self) -> tuple[Way, ...]:
        """All that cost nothing."""
        return tuple(each for each in trips.ways_of(self.rules, self.fight, self.me) if each.usual)

    def usable(self, ways: tuple[Way, ...]) -> tuple[Way, ...]:
        if self.me.footing.carried_by:
            return ()
        return tuple(each for each in ways if each.travel not in ON_FOOT) if self.height else ways

    def standing_at(self, spot: Point, spent: int) -> AnyFight:
        """The fight after a step, to put questions to the rules."""
        if spot == self.here:
            return self.fight
        moved = self.fight.clock.round, self.rules.free_move - self.left + spent
        me = replace(self.me, footing=replace(self.me.footing, at=spot, moved=moved))
        return replace(self.fight, combatants={**self.fight.combatants, me.id: me})

    # Lines

    def between(self, start: Point, end: Point) -> Obstacle | None:
        if not self.obstacles:
            return None
        if (start, end) not in self._lines:
            self._lines[start, end] = terrain.first_met(self.obstacles, start, end)
        return self._lines[start, end]

    def can_hit(self, spot: Point, goal: Point, striking: Striking) -> bool:
        return distance(spot, goal) <= striking.metres and (
            striking.passes_walls or not self.between(spot, goal)
        )

    def is_safe(self, trip: Trip) -> bool:
        if trip.way.travel == "teleport":
            return not any(each.holds(trip.end) for each in self.hazards)
        return not any(each.span(*leg) for each in self.hazards for leg in trip.legs)

    def moves_to(self, target: AnyCombatant, striking: Striking) -> float:
        """The whole moves that it takes to be able to strike them. Past this turn's, it is a guess."""
        goal = terrain.position(target)
        if self.can_hit(self.here, goal, striking):
            return 0.0
        least = moves_between(self.usable(striking.ways), self.here, goal, striking.metres)
        if least > self.free_moves + 1:
            return least
        is_blocked = self.between(self.here, goal)
        if not (is_blocked or any(each.span(self.here, goal) for each in self._hindrances)):
            return least
        if striking.ranged:
            trip = self.step_to_shoot(target, striking)
            return trip.share / WHOLE_MOVE if trip else self.free_moves + 1
        trip = self.route(target, striking)
        return trip.share / WHOLE_MOVE if trip else inf

    def worth_of_waiting(self, moves: float) -> float:
        """The share of an attack's worth that is left if it is so many whole moves away."""
        turns = MOVES_TO_BREAK_IN if moves == inf else ceil((moves - self.free_moves) / (1 + self.free_moves))
        return PATIENCE / (PATIENCE + max(1, turns))

    # Paths

    def route(self, target: AnyCombatant, striking: Striking) -> Trip | None:
        """The cheapest safe trip after which they can be struck. Only a blow is struck in mid-jump."""
        ways, within = self.usable(striking.ways), striking.metres
        if (rise := terrain.position(target).height - self.here.height - within) > 0:
            ways = tuple(
                each
                for each in ways
                if each.travel != "jump" or (not striking.ranged and _can_leap(each, rise))
            )
        key = target.id, within, ways
        if key not in self._routes:
            self._routes[key] = trips.approach(self.fenced, self.me, target, within, list(ways))
        return self._routes[key]

    def step_to_shoot(self, target: AnyCombatant, striking: Striking) -> Trip | None:
        """A free step into range, or to a corner of what blocks the shot, or over it."""
        here, goal, ways = self.here, terrain.position(target), self.usable(striking.ways)
        if striking.passes_walls or not (obstacle := self.between(here, goal)):
            trip = self.route(target, striking)
            return trip if trip and self.is_free(trip) else None
        step = max((trips.metres_in(way, self.left) for way in ways), default=0)
        spots = [corner.at_height(here.height) for corner in obstacle.corners()]
        if any(way.travel == "fly" for way in ways):
            spots.append(here.at_height(here.height + step))
        for spot in sorted(filter(terrain.board_of(self.fight).holds, spots), key=partial(distance, here)):
            if distance(here, spot) <= step and self.can_hit(spot, goal, striking):
                trip = self.trip_to(spot, ways)
                if trip and self.is_free(trip):
                    return trip
        return None

    def trip_to(self, spot: Point, ways: tuple[Way, ...]) -> Trip | None:
        found, is_aloft = [], terrain.is_aloft(self.fight, spot)
        for way in self.usable(ways) if spot != self.here else ():
            if is_aloft and way.travel not in ("fly", "glide"):
                continue
            try:
                found.append(trips.trip_by(self.fenced, way, self.here, spot))
            except Refused:
                continue
        return min(found, key=lambda trip: trip.share, default=None)

    def closing_on(self, target: AnyCombatant, striking: Striking) -> Trip | None:
        """The route, or the way to the ground under a flyer who is to be jumped at."""
        trip, goal = self.route(target, striking), terrain.position(target)
        if trip and trip.way.travel == "jump" and goal.height - trip.end.height > striking.metres:
            return self.trip_to(goal.at_height(trip.end.height), striking.ways)
        return trip

    def is_free(self, trip: Trip) -> bool:
        return trip.cost <= trips.metres_in(trip.way, self.left)

    def free_part(self, trip: Trip | None) -> Trip | None:
        return trips.cut_to(self.fenced, trip, self.left) if trip else None

    # Commands

    def steps(self, trip: Trip | None) -> list[Command]:
        """The rules take the shortest path to a spot, so one that avoids a hazard is given leg by leg."""
        if trip is None:
            return []
        spots = [end for start, end in pairwise(trip.path) if start != end]
        return [Step(who=self.me.id, to=spot, by=trip.way.key) for spot in spots[0 if self.hazards else -1 :]]

    def moving(self, trip: Trip | None) -> list[Command]:
        """A Move action along the trip, after any free steps round a hazard. Empty if it gets nowhere."""
        part = trips.cut_to(self.fenced, trip, self.left + WHOLE_MOVE) if trip else None
        if part is None or part.end == self.here:
            return []
        way, path, corners = part.way, part.path, 0
        if not self.hazards:
            return [MoveTo(who=self.me.id, to=part.end, by=way.key)]
        while corners + 2 < len(path) and self.is_free(trips.costed(self.fight, way, path[: corners + 2])):
            corners += 1
        steps = [Step(who=self.me.id, to=spot, by=way.key) for spot in path[1 : corners + 1]]
        return [*steps, MoveTo(who=self.me.id, to=path[corners + 1], by=way.key)]

    def barrier_before(self, target: AnyCombatant) -> tuple[Obstacle, Point] | None:
        """What is first in the way of them, and the last spot before it."""
        goal = terrain.position(target)
        obstacle = self.between(self.here, goal)
        return (obstacle, terrain.short_of(self.obstacles, self.here, goal)) if obstacle else None

    def up_to(self, edge: Point, within: int, blow: Command) -> list[Command]:
        """A blow at a barrier, with the step to its edge, or a Move if that is too far."""
        if distance(self.here, edge) < within:
            return [blow]
        floor = edge.at_height(terrain.floor_under(self.fight, edge))
        trip = self.trip_to(edge, self.ways) or self.trip_to(floor, self.ways)
        if trip is None:
            return [blow] if floor == self.here else []
        return [*self.steps(trip), blow] if self.is_free(trip) else self.moving(trip)
