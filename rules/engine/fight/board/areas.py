"""The ground that an attack covers, whom it catches, and the best spot for it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from math import cos, radians, sin, tan
from typing import Literal

from msgspec import Struct

from rules.engine.fight.board import terrain
from rules.engine.fight.board.moving import TOKEN_WIDTH
from rules.engine.fight.space import Point, along, distance, nearest_point, off_line, toward
from rules.engine.fight.state import AnyCombatant, AnyFight

CONE_DEGREES = 60
LINE_WIDTH = SPOT_WIDTH = 2
MOST_AIMED_AT = 6  # of the foes, when looking for the best spot
_HALF = 0.5  # sizes hold to the nearest metre, as distances do


class Footprint(Struct, frozen=True):
    shape: Literal["radius", "cone", "line", "spots"]
    size: int  # a radius or a length
    origin: Point  # a radius's center, or where a cone or a line begins
    heading: Point | None = None  # a spot that a cone or a line points at
    spots: tuple[Point, ...] = ()
    from_edge: bool = False  # it has no range, so it is measured from its user's edge to the others' edges

    @property
    def slack(self) -> int:
        return TOKEN_WIDTH if self.from_edge else 0

    def holds(self, point: Point) -> bool:
        if self.shape == "spots":
            return any(distance(spot, point) <= SPOT_WIDTH // 2 for spot in self.spots)
        if distance(self.origin, point) > self.size + self.slack:
            return False
        if self.shape == "radius" or self.heading is None:
            return True
        ahead, aside = off_line(self.origin, self.heading, point)
        half_width = LINE_WIDTH / 2 if self.shape == "line" else ahead * tan(radians(CONE_DEGREES / 2))
        return ahead >= 0 and aside < half_width + self.slack / 2 + _HALF

    def source_for(self, point: Point) -> Point:
        """Where it comes from, to someone at the point."""
        return min(self.spots, key=lambda spot: distance(spot, point), default=self.origin)

    def metres_out(self, point: Point) -> int:
        return max(0, distance(self.source_for(point), point) - self.slack)


def laid(
    shape: Literal["radius", "cone", "line"], size: int, user: Point, aim: Point, *, ranged: bool
) -> Footprint:
    """A ranged cone or line begins where it is aimed, and points away from its user."""
    if not ranged:
        return Footprint(shape, size, user, aim if aim != user else toward(user, aim, 1), from_edge=True)
    if shape == "radius":
        return Footprint(shape, size, aim)
    level = user.at_height(aim.height)
    return Footprint(shape, size, aim, toward(level, aim, distance(level, aim) + 10 * size))


def caught_in(fight: AnyFight, footprint: Footprint, *, passes_walls: bool = False) -> list[AnyCombatant]:
    """Everyone whose center is inside, but for those behind a barrier that is in plain sight."""
    among = [] if passes_walls else terrain.obstacles(fight, hidden=False)
    found = []
    for each, at in terrain.tokens(fight):
        spot = terrain.spot_nearest(each, footprint.origin) if each.footing.wall_to else at
        if footprint.holds(spot):
            between = [obstacle for obstacle in among if obstacle.id != each.id]
            if not terrain.first_met(between, footprint.source_for(spot), spot):
                found.append(each)
    return found


def way_out(fight: AnyFight, footprint: Footprint, start: Point, most: int) -> Point | None:
    """The nearest spot outside it, on the level and within so many metres."""
    board, among = terrain.board_of(fight), terrain.obstacles(fight, hidden=False)
    depth = footprint.size - distance(footprint.origin, start) if footprint.shape == "radius" else 0
    for metres in range(max(1, depth), min(most, footprint.size + 2 * TOKEN_WIDTH) + 1):
        for spot in _around(start, metres, 16):
            is_clear = board.holds(spot) and distance(start, spot) <= most and not footprint.holds(spot)
            if is_clear and not terrain.first_met(among, start, spot):
                return spot
    return None


def _around(center: Point, metres: float, count: int) -> Iterator[Point]:
    for turn in (radians(360 * step / count) for step in range(count)):
        yield nearest_point(
            center.east + metres * cos(turn), center.south + metres * sin(turn), center.height
        )


def best_spot(
    fight: AnyFight, foes: Sequence[Point], size: int, worth: Callable[[Point], float | None]
) -> Point | None:
    """The spot on or about these foes that is worth the most. `worth` is None for one that is not allowed.

    The first of the foes comes first, and of spots that are worth the same, the earliest is taken.
    """
    board, foes = terrain.board_of(fight), foes[:MOST_AIMED_AT]
    spots = [
        *foes,
        *(along(one, other, 0.5) for one, other in combinations(foes, 2)),
        *(spot for foe in foes for spot in _around(foe, max(1, size - 0.5), 8)),
    ]
    weighed = ((worth(spot), spot) for spot in dict.fromkeys(map(board.nearest, spots)))
    allowed = [(value, spot) for value, spot in weighed if value is not None]
    return max(allowed, key=lambda pair: pair[0])[1] if allowed else None
