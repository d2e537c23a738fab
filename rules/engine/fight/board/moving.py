"""Moving a token, by its own effort or by force, and all that it meets on the way."""

from msgspec import Struct

from rules.engine.core.refusal import Refused
from rules.engine.fight.board import stakes, terrain, trips
from rules.engine.fight.board.terrain import Obstacle
from rules.engine.fight.board.trips import Trip
from rules.engine.fight.board_rules import WHOLE_MOVE, BoardRules, Way
from rules.engine.fight.draft import AnyDraft
from rules.engine.fight.scene import MAX_HEIGHT
from rules.engine.fight.space import Point, away_from, distance, exact_distance, off_line, toward
from rules.engine.fight.state import AnyCombatant, AnyFight, Side

TOKEN_WIDTH = 2
Leg = tuple[Point, Point]


def loads_of(fight: AnyFight, who: str) -> list[str]:
    return [each.id for each in fight.present if each.footing.carried_by == who]


def with_loads(fight: AnyFight, who: str) -> list[str]:
    found = [who]
    for each in found:
        found += [load for load in loads_of(fight, each) if load not in found]
    return found


def is_rescued(rules: BoardRules, fight: AnyFight, combatant: AnyCombatant) -> bool:
    return is_to_be_saved(rules, fight, combatant) and terrain.is_safe(fight, combatant.footing.at)


def is_to_be_saved(rules: BoardRules, fight: AnyFight, combatant: AnyCombatant) -> bool:
    return combatant.side is Side.BYSTANDERS and not rules.is_object(fight, combatant)


def put(draft: AnyDraft, who: str, to: Point) -> None:
    """Whoever they carry goes along, and a wall keeps its length and its lie."""
    rules, aloft = terrain.rules_of(draft.system), terrain.is_aloft(draft.fight, to)
    for each in with_loads(draft.fight, who):
        before = draft[each]
        draft.set_footing(each, at=to, aloft=aloft, perched=False)
        if (end := before.footing.wall_to) and (at := before.footing.at):
            end = Point(end.east + to.east - at.east, end.south + to.south - at.south, to.height)
            draft.set_footing(each, wall_to=end)
        was_safe, is_safe = (is_rescued(rules, draft.fight, one) for one in (before, draft[each]))
        if is_safe != was_safe and draft.fight.clock.round:
            draft.log("rescued" if is_safe else "endangered", each)


def hold_up(draft: AnyDraft, who: str) -> None:
    """Someone who is placed in the air does not fall. They fly if that costs nothing, or else are perched."""
    rules = terrain.rules_of(draft.system)
    if not height_to_fall(rules, draft.fight, draft[who]):
        return
    for way in rules.ways(draft.fight, draft[who]):
        if way.usual and way.travel in ("fly", "glide") and not way.moves:
            rules.take_way(draft, who, way, aloft=True)
            break
    draft.set_footing(who, perched=bool(height_to_fall(rules, draft.fight, draft[who])))


def let_go(draft: AnyDraft, who: str) -> None:
    """They are no longer carried, and stand beside their carrier."""
    at = terrain.position(draft[who])
    draft.set_footing(who, carried_by="", drives=False)
    spot = terrain.spot_beside(draft.fight, at)
    if not terrain.first_met(terrain.obstacles(draft.fight, hidden=True), at, spot):
        put(draft, who, spot)


def spend(draft: AnyDraft, who: str, share: int) -> None:
    """Below 0 it adds, as a Move action does."""
    this_round, (when, spent) = draft.fight.clock.round, draft[who].footing.moved
    draft.set_footing(who, moved=(this_round, (spent if when == this_round else 0) + share))


def add_a_move(draft: AnyDraft, who: str) -> None:
    spend(draft, who, -WHOLE_MOVE)


def can_afford(
    rules: BoardRules, fight: AnyFight, combatant: AnyCombatant, trip: Trip, more: int = 0
) -> bool:
    return trip.cost <= trips.metres_in(trip.way, trips.movement_left(rules, fight, combatant) + more)


def go(draft: AnyDraft, who: str, trip: Trip) -> bool:
    """Make the trip, and pay for what is made of it. Returns whether they came to its end, still standing."""
    rules, way, fight = terrain.rules_of(draft.system), trip.way, draft.fight
    legs, obstacle = _as_far_as_it_goes(fight, trip)
    metres = sum(distance(*leg) for leg in legs) if obstacle else trip.metres
    spend(draft, who, trip.share * max(1, metres) // trip.metres if metres < trip.metres else trip.share)
    aloft = terrain.is_aloft(fight, trip.end)
    if way.key != trips.DRIVING and not rules.take_way(draft, who, way, aloft=aloft):
        return False
    words = _in_words(rules, fight, metres, legs[0][0], legs[-1][1])
    draft.log("goes", who, other=way.moves, what=way.name, detail=words)
    _follow(draft, way.moves or who, legs, obstacle, jumps=way.travel == "teleport")
    return obstacle is None and not draft.system.is_down(draft.fight, draft[who])


def _in_words(rules: BoardRules, fight: AnyFight, metres: int, start: Point, end: Point) -> str:
    """Such as "14 m, to the Quay, 6 m up"."""
    entered = [f"to {each.name}" for each in terrain.places_at(fight, end) if not each.holds(start)]
    height = [f"{rules.distance_in_words(end.height)} up"] if end.height else []
    return ", ".join((rules.distance_in_words(metres), *entered[-1:], *height))


def dash(draft: AnyDraft, who: str, to: Point) -> None:
    """Straight there, as far as nothing stops them, and for none of the round's movement."""
    start, among = terrain.position(draft[who]), terrain.obstacles(draft.fight)
    _follow(draft, who, [(start, terrain.short_of(among, start, to))], terrain.first_met(among, start, to))


def _follow(
    draft: AnyDraft, who: str, legs: list[Leg], obstacle: Obstacle | None = None, *, jumps: bool = False
) -> None:
    put(draft, who, legs[-1][1])
    if obstacle:
        stop_at(draft, who, obstacle)
    for each in with_loads(draft.fight, who):
        stakes.pass_through(draft, each, legs, jumps=jumps)


def _as_far_as_it_goes(fight: AnyFight, trip: Trip) -> tuple[list[Leg], Obstacle | None]:
    """The plan took no account of hidden barriers."""
    hidden = trips.in_the_way(fight, trip.way, hidden=True)
    legs, obstacle = trip.legs, trip.stopped_by(hidden)
    if obstacle is None:
        return legs, None
    if trip.way.travel == "teleport":
        return [(trip.path[0], trip.path[0])], obstacle
    last = next(place for place, leg in enumerate(legs) if terrain.first_met(hidden, *leg))
    start, end = legs[last]
    # Rounded to the metre, the stop could lie in something that the line only passes by.
    stop = terrain.short_of(hidden + trips.in_the_way(fight, trip.way), start, end)
    return [*legs[:last], (start, stop.at_height(min(stop.height, MAX_HEIGHT)))], obstacle


def stop_at(draft: AnyDraft, who: str, obstacle: Obstacle) -> None:
    reveal(draft, obstacle, by=who)
    if not (obstacle.hidden and draft[who].hidden):
        draft.log("stopped-by", who, other=obstacle.token, what=obstacle.name)


def reveal(draft: AnyDraft, obstacle: Obstacle, by: str) -> None:
    """A hidden barrier is revealed when it stops someone whom the players can see."""
    if not obstacle.hidden or draft[by].hidden:
        return
    if obstacle.place:
        stakes.show(draft, obstacle.id)
    else:
        draft.set(obstacle.id, hidden=False)
        draft.log("shown", obstacle.id)


def step_into_reach(
    rules: BoardRules,
    fight: AnyFight,
    combatant: AnyCombatant,
    target: AnyCombatant,
    ways: list[Way] | None = None,
) -> Trip | None:
    """The step that a blow includes, or None if it needs none. Raises Refused if it is too far."""
    here = terrain.position(combatant)
    reach = rules.reach(fight, combatant)
    if trips.is_within_reach(fight, here, target, reach):
        return None
    if ways is None:
        ways = [each for each in trips.ways_of(rules, fight, combatant) if each.usual]
    trip = trips.approach(fight, combatant, target, reach, ways)
    if trip is None:
        away = rules.distance_in_words(distance(here, terrain.spot_nearest(target, here)))
        why = f"{target.name} is {away} away, and {combatant.name} has no way to get within reach."
        raise OutOfReach(why, "targets")
    if not can_afford(rules, fight, combatant, trip):
        short = trip.cost - trips.metres_in(trip.way, trips.movement_left(rules, fight, combatant))
        why = f"{target.name} is out of reach: the free move is {rules.distance_in_words(short)} short."
        raise OutOfReach(why, "targets")
    return trip


class OutOfReach(Refused):
    """The panel answers it by offering the actions that cover more ground."""


def come_within_reach(draft: AnyDraft, who: str, target: str) -> bool:
    """For any action that takes a touch. With no board, everyone is within reach."""
    if not draft.fight.board or who == target:
        return True
    trip = step_into_reach(terrain.rules_of(draft.system), draft.fight, draft[who], draft[target])
    if trip and not go(draft, who, trip):
        return False
    here = terrain.position(draft[who])
    hidden = [each for each in terrain.obstacles(draft.fight, hidden=True) if each.id != target]
    if obstacle := terrain.first_met(hidden, here, terrain.spot_nearest(draft[target], here)):
        stop_at(draft, who, obstacle)
    return obstacle is None


class Collision(Struct, frozen=True):
    obstacle: Obstacle  # with neither a place nor ends, it is an object's token
    metres_left: int


def knock_back(draft: AnyDraft, who: str, source: Point, metres: int) -> Collision | None:
    """The token moves level and straight away. The board's edge stops it with no harm."""
    fight, rules, start = draft.fight, terrain.rules_of(draft.system), terrain.position(draft[who])
    board = terrain.board_of(fight)
    furthest = min(metres, board.width + board.depth)
    ends = (away_from(source, start, far) for far in range(furthest, -1, -1))
    stop, obstacle = first_in_the_way(rules, fight, start, next(filter(board.holds, ends)))
    if stop != start:
        draft.log("knocked-back", who, what=rules.distance_in_words(distance(start, stop)))
        put(draft, who, stop)
    if obstacle:
        reveal(draft, obstacle, by=who)
        is_secret = obstacle.hidden and draft[who].hidden
        draft.log("collides", who, other=obstacle.token, what="something" if is_secret else obstacle.name)
    for each in with_loads(draft.fight, who):
        stakes.pass_through(draft, each, [(start, stop)])
    return Collision(obstacle, max(0, metres - distance(start, stop))) if obstacle else None


def first_in_the_way(
    rules: BoardRules, fight: AnyFight, start: Point, end: Point
) -> tuple[Point, Obstacle | None]:
    """Where someone who is thrown along the line stops, and the barrier or the object that stops them."""
    among = terrain.obstacles(fight)
    stop, obstacle = terrain.short_of(among, start, end), terrain.first_met(among, start, end)
    # In a crowd most are far from the line, and that is the quickest thing to ask.
    reach = exact_distance(start, end) + 2 * TOKEN_WIDTH
    for thing, at in terrain.tokens(fight):
        if abs(at.east - start.east) > reach or abs(at.south - start.south) > reach:
            continue
        if thing.footing.wall_to or thing.footing.carried_by or not rules.is_object(fight, thing):
            continue
        ahead, aside = off_line(start, end, at)
        if aside >= TOKEN_WIDTH or not 0 < ahead < exact_distance(start, stop) + TOKEN_WIDTH / 2:
            continue
        if not terrain.first_met(among, start, at):
            obstacle = Obstacle(thing.id, thing.name, thing.hidden)
            stop = terrain.short_of(among, start, toward(start, end, max(0.0, ahead - TOKEN_WIDTH)))
    return stop, obstacle


def height_to_fall(rules: BoardRules, fight: AnyFight, combatant: AnyCombatant) -> int:
    footing, at = combatant.footing, combatant.footing.at
    if at is None or not at.height or combatant.removed:
        return 0
    if (
        footing.perched
        or footing.carried_by
        or footing.wall_to
        or (footing.vehicle and footing.vehicle.flies)
    ):
        return 0
    drop = at.height - terrain.floor_under(fight, at, hidden_too=True)
    return drop if drop and not rules.stays_aloft(fight, combatant) else 0


def drop(draft: AnyDraft, who: str, metres: int) -> None:
    """Bring a token down. The harm of it is the caller's to deal."""
    start = terrain.position(draft[who])
    end = start.at_height(start.height - metres)
    draft.log("falls", who, what=terrain.rules_of(draft.system).distance_in_words(metres))
    hidden = terrain.obstacles(draft.fight, hidden=True)
    if roof := terrain.first_met(hidden, end, end.at_height(max(0, end.height - 1))):
        reveal(draft, roof, by=who)
    _follow(draft, who, [(start, end)])
