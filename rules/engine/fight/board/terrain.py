"""What is where: the places that a spot is in, the floor under it, and what stands between two."""

from collections.abc import Iterator
from operator import itemgetter

from msgspec import Struct

from rules.engine.core.refusal import Refused
from rules.engine.fight.board_rules import BoardRules
from rules.engine.fight.scene import MAX_HEIGHT, Board, Place
from rules.engine.fight.space import Bounds, Point, bounds_of, distance, exact_distance, nearest_on, toward
from rules.engine.fight.state import AnyCombatant, AnyFight
from rules.engine.fight.system import AnyCombatRules

WALL_HEIGHT = 4
NO_BOARD = "This fight has no board."


def rules_of(system: AnyCombatRules) -> BoardRules:
    if system.board is None:
        raise Refused("This game is played with no board.")
    return system.board


def board_of(fight: AnyFight) -> Board:
    if (board := fight.board) is None:
        raise Refused(NO_BOARD)
    return board


def position(combatant: AnyCombatant) -> Point:
    if combatant.footing.at is None:
        raise Refused(f"{combatant.name} is not on the board.", "targets")
    return combatant.footing.at


def require_on_board(fight: AnyFight, point: Point, field: str = "to") -> Point:
    board = board_of(fight)
    if not board.holds(point):
        size = f"{board.width:,} m by {board.depth:,}, and {MAX_HEIGHT:,} m high"
        raise Refused(f"That is off the board, which is {size}.", field)
    return point


def tokens(fight: AnyFight) -> list[tuple[AnyCombatant, Point]]:
    return [(each, at) for each in fight.present if (at := each.footing.at)] if fight.board else []


def spot_nearest(combatant: AnyCombatant, point: Point) -> Point:
    """Where a combatant is, to someone at the point. A wall is as near as its nearest part."""
    at, end = position(combatant), combatant.footing.wall_to
    return nearest_on(at, end, point.at_height(at.height)) if end else at


def places_at(fight: AnyFight, point: Point | None) -> list[Place]:
    """Those in plain sight. A hidden one does nothing but stop or harm, and that reveals it."""
    places = fight.scene.places if point and fight.board else ()
    return [each for each in places if not each.state.hidden and each.holds(point)]


def cover_between(fight: AnyFight, shooter: Point, target: Point) -> int:
    return max((each.cover for each in places_at(fight, target) if not each.holds(shooter)), default=0)


def is_dark(fight: AnyFight, combatant: AnyCombatant) -> bool:
    return any(each.dark for each in places_at(fight, combatant.footing.at))


def is_safe(fight: AnyFight, point: Point | None) -> bool:
    return any(each.safe for each in places_at(fight, point))


def floor_under(fight: AnyFight, point: Point, *, hidden_too: bool = False) -> int:
    """The height of the ground, or of the roof of a sealed place."""
    if not (point.height and fight.scene.places):
        return 0
    roofs = (
        each.ceiling
        for each in fight.scene.places
        if each.is_sealed and 0 < each.ceiling <= point.height and (hidden_too or not each.state.hidden)
        if (outline := each.outline) and outline.holds(point)
    )
    return max(roofs, default=0)


def is_aloft(fight: AnyFight, point: Point) -> bool:
    return point.height > floor_under(fight, point)


class Obstacle(Struct, frozen=True):
    """A sealed place, or a combatant that is a wall."""

    id: str
    name: str
    hidden: bool
    place: Place | None = None
    ends: tuple[Point, Point] | None = None
    bounds: Bounds = (0, 0, 0, 0)  # so that most lines need no closer look

    @property
    def token(self) -> str:
        """The combatant that it is, if it is no place."""
        return "" if self.place else self.id

    def met(self, start: Point, end: Point) -> float | None:
        """How far along the line it is first crossed, from 0 to 1."""
        if self.place is None:
            return _crosses_wall(*self.ends, start, end) if self.ends else None
        if not (span := self.place.span(start, end)):
            return None
        if not self.place.holds(start):
            return span[0]
        return None if self.place.holds(end) else span[1]

    def parts(self, one: Point, other: Point) -> bool:
        """Whether only one of the two is inside it, so that there is no way round."""
        return self.place is not None and self.place.holds(one) != self.place.holds(other)

    def corners(self) -> list[Point]:
        if self.ends:
            one, other = self.ends
            return [toward(one, other, -2), toward(other, one, -2)]
        return outline.corners() if self.place and (outline := self.place.outline) else []


def _crosses_wall(one: Point, other: Point, start: Point, end: Point) -> float | None:
    """Someone on its very line is on one side of it, so that they cannot step to both."""

    def side(a: Point, b: Point, point: Point) -> int:
        return (b.east - a.east) * (point.south - a.south) - (b.south - a.south) * (point.east - a.east)

    before, after = side(one, other, start), side(one, other, end)
    if (before >= 0) == (after >= 0) or side(start, end, one) * side(start, end, other) > 0:
        return None
    share = before / (before - after)
    height = start.height + (end.height - start.height) * share - one.height
    return share if -1 < height < WALL_HEIGHT else None


def obstacles(fight: AnyFight, *, hidden: bool | None = None) -> list[Obstacle]:
    """All of them, or only those that are or are not `hidden`."""
    found = []
    for place in fight.scene.places:
        if place.is_sealed and (outline := place.outline):
            found.append(Obstacle(place.id, place.name, place.state.hidden, place, bounds=outline.bounds))
    for who in fight.order:
        each = fight.combatants[who]
        if (end := each.footing.wall_to) and (at := each.footing.at) and not each.removed:
            found.append(Obstacle(each.id, each.name, each.hidden, ends=(at, end), bounds=bounds_of(at, end)))
    return [each for each in found if hidden in (None, each.hidden)]


def _crossings(among: list[Obstacle], start: Point, end: Point) -> Iterator[tuple[float, Obstacle]]:
    west, north, east, south = bounds_of(start, end)
    for each in among:
        left, top, right, bottom = each.bounds
        is_near = left <= east and west <= right and top <= south and north <= bottom
        if is_near and (share := each.met(start, end)) is not None:
            yield share, each


def first_met(among: list[Obstacle], start: Point, end: Point) -> Obstacle | None:
    return min(_crossings(among, start, end), key=itemgetter(0), default=(0, None))[1] if among else None


def between(fight: AnyFight, start: Point, end: Point, but: str = "") -> Obstacle | None:
    """The first barrier in plain sight on the line, `but` for the one that is aimed at."""
    return first_met([each for each in obstacles(fight, hidden=False) if each.id != but], start, end)


def spot_beside(fight: AnyFight, at: Point) -> Point:
    """A step away if there is room, on one floor and in the same places, so that both tokens can be seen."""
    taken = {spot for each, spot in tokens(fight) if not each.hidden}
    places, floor = places_at(fight, at), floor_under(fight, at)
    for east, south in (2, 0), (-2, 0), (0, 2), (0, -2), (1, 2), (-1, 2), (1, -2), (-1, -2):
        spot = Point(at.east + east, at.south + south, at.height)
        if spot in taken or not board_of(fight).holds(spot) or between(fight, at, spot):
            continue
        if (places_at(fight, spot), floor_under(fight, spot)) == (places, floor):
            return spot
    return at


def short_of(among: list[Obstacle], start: Point, end: Point) -> Point:
    """The furthest spot along the line that none of these lies before."""
    shares = [share for share, _ in _crossings(among, start, end)]
    if not shares:
        return end
    for metres in range(min(distance(start, end), int(min(shares) * exact_distance(start, end)) + 1), 0, -1):
        if first_met(among, start, spot := toward(start, end, metres)) is None:
            return spot
    return start


def nearest_edge(place: Place, here: Point) -> Point:
    """Someone inside is taken to be at its edge."""
    outline = place.outline
    spot = outline.nearest(here) if outline else here
    return spot.at_height(min(spot.height, place.ceiling)) if place.ceiling else spot
