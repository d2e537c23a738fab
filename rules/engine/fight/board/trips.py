"""Planning a move: by which way, along which path, and for how much of the round's movement.

A plan rests only on what is in plain sight, so neither it nor its refusal betrays anything hidden.
"""

from contextlib import suppress
from itertools import pairwise
from math import isclose

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.core.refusal import Refused
from rules.engine.fight.board import terrain
from rules.engine.fight.board.detours import way_round
from rules.engine.fight.board.terrain import Obstacle
from rules.engine.fight.board_rules import PASSES_ANYTHING, WHOLE_MOVE, BoardRules, Way
from rules.engine.fight.space import Point, Span, along, distance, toward
from rules.engine.fight.state import AnyCombatant, AnyFight

DRIVING = ":drive"
_LEAPS = "jump", "teleport"  # which go straight, and touch no ground on the way
_ROUNDING = 100  # parts of a move, which the legs' shares may have lost


class Trip(Struct, frozen=True):
    way: Way
    path: tuple[Point, ...]  # from where it starts
    metres: int
    cost: int  # in metres, with those in slow places counted twice

    @property
    def end(self) -> Point:
        return self.path[-1]

    @property
    def share(self) -> int:
        return self.cost * WHOLE_MOVE // self.way.metres

    @property
    def top(self) -> Point:
        """Where a jump is highest, and so where it can carry a blow."""
        start, end = self.path[0], self.end
        return along(start, end, 0.5).at_height(max(start.height, end.height) + self.cost // 2)

    @property
    def legs(self) -> list[tuple[Point, Point]]:
        if self.way.travel == "jump":
            return list(pairwise((self.path[0], self.top, self.end)))
        return list(pairwise(self.path))

    def stopped_by(self, among: list[Obstacle]) -> Obstacle | None:
        """A teleport crosses nothing between its ends."""
        if not among:
            return None
        if self.way.travel == "teleport":
            return next((each for each in among if each.parts(self.path[0], self.end)), None)
        return next(filter(None, (terrain.first_met(among, *leg) for leg in self.legs)), None)


def movement_left(rules: BoardRules, fight: AnyFight, combatant: AnyCombatant) -> int:
    """What they can still move in this round with no further action, in parts of `WHOLE_MOVE`."""
    when, spent = combatant.footing.moved
    return rules.free_move - (spent if when == fight.clock.round else 0)


def metres_in(way: Way, share: int) -> int:
    return max(0, (share + _ROUNDING) * way.metres // WHOLE_MOVE)


def ways_of(rules: BoardRules, fight: AnyFight, combatant: AnyCombatant) -> list[Way]:
    """A driver has the vehicle's, and anyone else who is carried has none.

    Nobody runs in the air, but one can jump down from where the GM has perched them.
    """
    footing, ways = combatant.footing, [each for each in rules.ways(fight, combatant) if each.metres > 0]
    if footing.carried_by:
        car = fight.combatants[footing.carried_by]
        vehicle, has_hands_free = car.footing.vehicle, any(not each.moves for each in ways)
        if not (footing.drives and has_hands_free and vehicle and vehicle.metres):
            return []
        return [Way(DRIVING, car.name, vehicle.metres, "fly" if vehicle.flies else "ground", moves=car.id)]
    if footing.at and terrain.is_aloft(fight, footing.at):
        barred = ("ground",) if footing.perched else ("ground", "jump")
        return [each for each in ways if each.travel not in barred]
    return ways


def ways_to_choose(rules: BoardRules, fight: AnyFight, combatant: AnyCombatant) -> list[Way]:
    ways = ways_of(rules, fight, combatant)
    return ways + [each for way in ways if not way.moves for each in rules.pushed(fight, combatant, way)]


def ways_to_try(rules: BoardRules, fight: AnyFight, combatant: AnyCombatant, by: str = "") -> list[Way]:
    """The way of that key, or with none, all the usual ones."""
    ways = (ways_to_choose if by else ways_of)(rules, fight, combatant)
    if found := [each for each in ways if (each.key == by if by else each.usual)]:
        return found
    if by and ways:
        raise Refused(f"{combatant.name} cannot move that way now.", "by")
    state = "being carried" if combatant.footing.carried_by else "held"
    raise Refused(f"{combatant.name} is {state}, and cannot move.", "to")


def start_of(fight: AnyFight, combatant: AnyCombatant, way: Way) -> Point:
    return terrain.position(fight.combatants[way.moves] if way.moves else combatant)


def best_trip(rules: BoardRules, fight: AnyFight, combatant: AnyCombatant, to: Point, by: str = "") -> Trip:
    """The one that takes the least of their movement. If none can be made, the fastest way says why."""
    terrain.require_on_board(fight, to)
    trips: list[Trip] = []
    refusals: list[tuple[int, int, Refused]] = []
    for way in ways_to_try(rules, fight, combatant, by):
        try:
            trips.append(trip_by(fight, way, start_of(fight, combatant, way), to))
        except Refused as refusal:
            refusals.append((way.metres, len(refusals), refusal))
    if not trips:
        raise max(refusals)[2]
    return min(trips, key=lambda trip: trip.share)


def in_the_way(fight: AnyFight, way: Way, *, hidden: bool = False) -> list[Obstacle]:
    """What this way cannot go through."""

    def stops(obstacle: Obstacle) -> bool:
        place = obstacle.place
        if way.travel == "teleport":
            return place is not None and place.bars_teleporting
        return way.passes < (place.defense or 0 if place else PASSES_ANYTHING)

    return list(filter(stops, terrain.obstacles(fight, hidden=hidden)))


def trip_by(fight: AnyFight, way: Way, start: Point, to: Point) -> Trip:
    """Straight there, or round whatever is in the way. Raises Refused."""
    _check_heights(fight, way, start, to)
    among, trip = in_the_way(fight, way), costed(fight, way, (start, to))
    if blocking := trip.stopped_by(among):
        path = None if way.travel in _LEAPS else way_round(terrain.board_of(fight), among, start, to)
        if path is None:
            raise Refused(f"{blocking.name} is in the way.", "to")
        trip = costed(fight, way, path)
    if way.travel == "ground" and start.height and not _keeps_to_roofs(fight, trip):
        raise Refused(f"{way.name} cannot go past the edge of the roof.", "to")
    return trip


def _keeps_to_roofs(fight: AnyFight, trip: Trip) -> bool:
    roofs = [
        outline
        for each in fight.scene.places
        if each.is_sealed and each.ceiling == trip.end.height and not each.state.hidden
        if (outline := each.outline)
    ]
    return all(isclose(_covered([roof.span(*leg) for roof in roofs]), 1) for leg in trip.legs)


def _check_heights(fight: AnyFight, way: Way, start: Point, to: Point) -> None:
    if way.travel == "ground" and to.height != start.height:
        raise Refused(f"{way.name} keeps to the ground.", "to")
    if way.travel == "jump" and terrain.is_aloft(fight, to):
        raise Refused(f"{way.name} ends on the ground.", "to")
    if to.height <= start.height:
        return
    if way.travel == "glide":
        raise Refused(f"{way.name} cannot climb.", "to")
    for place in terrain.places_at(fight, start):
        is_room = not (place.hazard or place.power or place.is_sealed)  # a sealed one is an obstacle
        if is_room and 0 < place.ceiling <= to.height and place.holds(to.at_height(0)):
            raise Refused(f"The ceiling of {place.name} is at {place.ceiling} m.", "to")


def costed(fight: AnyFight, way: Way, path: tuple[Point, ...]) -> Trip:
    """Each leg costs at least 1 m. Neither a jump nor a teleport is slowed."""
    metres = cost = 0
    slow = [each for each in fight.scene.places if each.slow and not each.state.hidden]
    for start, end in pairwise(path):
        leg = distance(start, end)
        metres, cost = metres + leg, cost + max(1, leg)
        if slow and way.travel not in _LEAPS:
            cost += int(leg * _covered([each.span(start, end) for each in slow]) + 0.5)
    return Trip(way, path, metres, cost)


def _covered(spans: list[Span | None]) -> float:
    """Two slow places that overlap are no slower than one."""
    total = reached = 0.0
    for first, last in sorted(filter(None, spans)):
        total += max(0.0, last - max(first, reached))
        reached = max(reached, last)
    return total


def cut_to(fight: AnyFight, trip: Trip, share: int) -> Trip | None:
    """As much of the trip as this much movement pays for, if that is any."""
    most = metres_in(trip.way, share)
    if trip.cost <= most:
        return trip
    among = in_the_way(fight, trip.way)
    for leg in range(len(trip.path) - 1, 0, -1):
        before, start, end = trip.path[:leg], trip.path[leg - 1], trip.path[leg]
        left = most - costed(fight, trip.way, before).cost
        for metres in range(min(left, distance(start, end)), 0, -1):
            spot = toward(start, end, metres)
            if trip.way.travel in _LEAPS:
                spot = spot.at_height(terrain.floor_under(fight, spot))
            part = costed(fight, trip.way, (*before, spot))
            if part.cost <= most and not part.stopped_by(among):
                return part
    return None


def is_within_reach(fight: AnyFight, spot: Point, target: AnyCombatant, reach: int) -> bool:
    goal = terrain.spot_nearest(target, spot)
    return distance(spot, goal) <= reach and not terrain.between(fight, spot, goal, but=target.id)


def approach(
    fight: AnyFight,
    combatant: AnyCombatant,
    target: AnyCombatant,
    reach: int,
    ways: list[Way],
    *,
    straight: bool = False,
) -> Trip | None:
    """The cheapest trip by one of these ways from which the target is within reach, however long it is."""
    trips = (_approach_by(fight, way, start_of(fight, combatant, way), target, reach) for way in ways)
    fit = (trip for trip in trips if trip and not (straight and trip.path[2:]))
    return min(fit, key=lambda trip: trip.share, default=None)


def _approach_by(fight: AnyFight, way: Way, start: Point, target: AnyCombatant, reach: int) -> Trip | None:
    goal = terrain.spot_nearest(target, start)
    if way.travel == "jump" and goal.height - max(start.height, terrain.floor_under(fight, goal)) > reach:
        return _jump_at(fight, way, start, target, reach)
    spot = goal.at_height(_height_reached(fight, way, start, goal))
    if abs(spot.height - goal.height) > reach:
        return None
    with suppress(Refused):
        whole = trip_by(fight, way, start, toward(spot, start, 1) if target.footing.wall_to else spot)
        return _until_within_reach(fight, whole, target, reach)
    return None


def _height_reached(fight: AnyFight, way: Way, start: Point, goal: Point) -> int:
    if way.travel in _LEAPS:
        return terrain.floor_under(fight, goal)
    if way.travel == "glide":
        return min(goal.height, start.height)
    return start.height if way.travel == "ground" else goal.height


def _until_within_reach(fight: AnyFight, whole: Trip, target: AnyCombatant, reach: int) -> Trip | None:
    *before, last, goal = whole.path
    way, length = whole.way, distance(last, goal)
    among, board = in_the_way(fight, way), terrain.board_of(fight)
    for metres in range(max(0, length - reach - 1), length + 1):
        spot = toward(last, goal, metres)
        if way.travel in _LEAPS:
            spot = spot.at_height(terrain.floor_under(fight, spot.at_height(goal.height)))
        if board.holds(spot) and is_within_reach(fight, spot, target, reach):
            trip = costed(fight, way, (*before, last, spot) if spot != last else (*before, last))
            if trip.path[1:] and not trip.stopped_by(among):
                return trip
    return None


def _jump_at(fight: AnyFight, way: Way, start: Point, target: AnyCombatant, reach: int) -> Trip | None:
    """A jump whose top is by the target. It costs at least twice the height that it needs."""
    goal = terrain.position(target)
    landing = along(start, goal.at_height(start.height), 2)
    trip = costed(fight, way, (start, landing.at_height(terrain.floor_under(fight, landing))))
    trip = replace(trip, cost=max(trip.cost, 2 * (goal.height - start.height - reach)))
    if not terrain.board_of(fight).holds(landing) or trip.stopped_by(in_the_way(fight, way)):
        return None
    return trip if is_within_reach(fight, strikes_from(trip, target, reach), target, reach) else None


def strikes_from(trip: Trip, target: AnyCombatant, reach: int) -> Point:
    """The trip's end, or for a target in the air, the top of a jump. One need not jump as high as one can."""
    height = terrain.position(target).height
    if trip.way.travel == "jump" and height > trip.end.height + reach:
        return trip.top.at_height(min(height, trip.top.height))
    return trip.end
