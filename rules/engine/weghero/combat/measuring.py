"""An attack on the board: the step that it includes, its range and cover, and whom its area catches.

Nothing hidden decides a refusal here. What a hidden barrier stops is found as the attack is made.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.engine.core.refusal import Refused
from rules.engine.fight.board import areas, moving, terrain, trips
from rules.engine.fight.board.areas import Footprint
from rules.engine.fight.board.trips import Trip
from rules.engine.fight.board_rules import WHOLE_MOVE, Way
from rules.engine.fight.space import Point, distance, toward
from rules.engine.fight.state import Side
from rules.engine.weghero import distances
from rules.engine.weghero.combat import arsenal, maneuvers, powers, switching, ways, weights
from rules.engine.weghero.combat.board_rules import BOARD
from rules.engine.weghero.combat.condition import HeroCombatant, HeroFight, active_sheet, is_object, is_out
from rules.engine.weghero.combat.plan import AttackPlan, Layout
from rules.engine.weghero.combat.ranges import check_line, require_in_range
from rules.engine.weghero.combat.ways import movement_powers

CAR_RADIUS = 2  # of a thrown car, and of any other attack that the GM calls an area
FRIEND, BYSTANDER = 1.5, 10  # how many foes it is worth giving up to spare one


def range_of(fight: HeroFight, plan: AttackPlan, kg: int = 0) -> int | None:
    """None if it must be within reach."""
    ability = plan.ability
    if ability is arsenal.THROW or plan.maneuver is maneuvers.THROW_AFAR:
        lifting = arsenal.lifting_pips(fight, plan.attacker, ability)
        return max(distances.LEAST_THROW, distances.throw_metres(lifting, weights.pips_to_lift(kg)))
    return distances.range_of(ability)


def measured(fight: HeroFight, plan: AttackPlan, targets: Sequence[HeroCombatant], kg: int = 0) -> AttackPlan:
    """The plan with its layout, and with range, cover and distances as the board has them. Raises Refused."""
    most, here = range_of(fight, plan, kg), terrain.position(plan.attacker)
    if plan.area:
        return _area(fight, plan, targets, most, here)
    others = [each for each in targets if each.id != plan.attacker.id]
    if not others:
        return _with(plan, Layout(here, 0, most or 0))
    if plan.way:
        return _charge(fight, plan, others[0])
    if most is None:
        return _blow(fight, plan, others[0])
    spots = [terrain.spot_nearest(each, here) for each in others]
    for target, spot in zip(others, spots, strict=True):
        check_line(fight, plan, spot, most, target)
    metres = max(distance(here, spot) for spot in spots)
    cover = 0 if plan.effect.mental else terrain.cover_between(fight, here, spots[0])
    return _with(plan, Layout(here, metres, most), distances.range_step(metres), cover)


def _with(plan: AttackPlan, layout: Layout, step: int = 0, cover: int = 0, **changes: object) -> AttackPlan:
    given = plan.circumstances
    step, cover = given.range if given.range_ruled else step, given.cover if given.cover_ruled else cover
    return replace(plan, layout=layout, circumstances=replace(given, range=step, cover=cover, **changes))


def require_at_hand(
    fight: HeroFight, plan: AttackPlan, thing: HeroCombatant, targets: Sequence[HeroCombatant]
) -> None:
    """Of an object that is to be thrown. Only Telekinesis need not be beside it."""
    me = plan.attacker
    if thing in targets or me.id in moving.with_loads(fight, thing.id):
        raise Refused(f"Choose something other than {thing.name} to throw.", "thing")
    for rider in (fight.combatants[each] for each in moving.loads_of(fight, thing.id)):
        if not rider.hidden:
            raise Refused(f"{thing.name} cannot be thrown with {rider.name} in it.", "thing")
    if plan.maneuver:
        require_in_range(fight, plan, thing)
    elif not trips.is_within_reach(fight, terrain.position(me), thing, BOARD.reach(fight, me)):
        raise Refused(f"Move next to {thing.name} first.", "thing")


def ways_with(fight: HeroFight, plan: AttackPlan) -> list[Way]:
    """The usual ways, less any slot that would have to stay on beside the attack's and cannot."""
    me, fighter = plan.attacker, active_sheet(fight, plan.attacker)
    slots = [each for each in plan.abilities if each.reserve]
    barred = {
        each.id
        for each in (movement_powers(fighter, fight.combatants[me.id].condition.on) if slots else ())
        if each.reserve and powers.is_switched(each)
        if not switching.can_have_on(fighter, me.condition, [each, *slots])
    }
    return [
        each
        for each in trips.ways_of(BOARD, fight, fight.combatants[me.id])
        if each.usual and each.key not in barred
    ]


def _blow(fight: HeroFight, plan: AttackPlan, target: HeroCombatant) -> AttackPlan:
    me, reach = plan.attacker, BOARD.reach(fight, plan.attacker)
    here, trip = terrain.position(me), None
    near = plan.passes_walls(fight) and distance(here, terrain.spot_nearest(target, here)) <= reach
    if not (near or plan.circumstances.range_ruled or trips.is_within_reach(fight, here, target, reach)):
        trip = moving.step_into_reach(BOARD, fight, me, target, ways_with(fight, plan))
    origin = trips.strikes_from(trip, target, reach) if trip else here
    return _with(plan, Layout(origin, distance(origin, terrain.spot_nearest(target, origin)), reach, trip))


def _charge(fight: HeroFight, plan: AttackPlan, target: HeroCombatant) -> AttackPlan:
    """The free move that is left comes first, and only the whole move after it counts for speed."""
    me, maneuver, given = plan.attacker, plan.maneuver or maneuvers.MOVE_BY, plan.circumstances
    reach, here = BOARD.reach(fight, me), terrain.position(me)
    usable = [each for each in ways_with(fight, plan) if each.travel != "teleport"]
    if not usable:
        raise Refused(f"{me.name} cannot move.", "using")
    if target.id in moving.with_loads(fight, me.footing.carried_by or me.id):
        raise Refused(f"{target.name} goes along with {me.name}, and so cannot be charged.", "targets")
    budget, trip = trips.movement_left(BOARD, fight, me) + WHOLE_MOVE, None
    if not trips.is_within_reach(fight, here, target, reach):
        trip = trips.approach(fight, me, target, reach, usable, straight=maneuver.recoils)
        if trip is None:
            way_there = "straight way" if maneuver.recoils else "way"
            raise moving.OutOfReach(f"There is no {way_there} to {target.name}.", "targets")
        if (short := trip.cost - trips.metres_in(trip.way, budget)) > 0:
            why = f"{target.name} is out of reach: a {maneuver.name} is {short:,} m short."
            raise moving.OutOfReach(why, "targets")
    way = trip.way if trip else max(usable, key=lambda each: each.metres)
    origin, gone = (trips.strikes_from(trip, target, reach), trip.metres) if trip else (here, 0)
    run_on = None
    if not maneuver.recoils:
        left = min(WHOLE_MOVE, budget - (trip.share if trip else 0))
        most = way.metres if given.metres is None else given.metres
        run_on = _run_on(fight, way, trip.end if trip else here, target, given.at, left, most - gone)
    metres = min(way.metres, gone + (run_on.metres if run_on else 0))
    layout = Layout(origin, distance(origin, terrain.spot_nearest(target, origin)), reach, trip, run_on)
    return _with(replace(plan, way=ways.Way(way.name, way.metres)), layout, metres=metres)


def _run_on(
    fight: HeroFight, way: Way, start: Point, target: HeroCombatant, to: Point | None, share: int, metres: int
) -> Trip | None:
    """With nowhere named, a Move By carries straight on past its target, if it can."""
    if to is not None:
        terrain.require_on_board(fight, to, "at")
        return None if to == start else trips.cut_to(fight, trips.trip_by(fight, way, start, to), share)
    if metres <= 0 or way.travel == "jump":
        return None
    past = toward(start, terrain.spot_nearest(target, start).at_height(start.height), metres)
    to = terrain.short_of(trips.in_the_way(fight, way), start, terrain.board_of(fight).nearest(past))
    try:
        return _run_on(fight, way, start, target, to, share, metres)
    except Refused:  # the roof ends first
        return None


# Areas


def footprint_of(
    plan: AttackPlan, here: Point, aim: Point, targets: Sequence[HeroCombatant] = (), *, ranged: bool
) -> Footprint:
    pips = powers.power_pool(plan.attacker, plan.ability).pips if plan.ability.pips is not None else None
    area = distances.area_of(plan.ability, pips) or distances.Area("radius", CAR_RADIUS)
    if area.shape == "cone" or area.shape == "line":
        return areas.laid(area.shape, area.size, here, aim, ranged=ranged)
    if area.shape != "spots":
        return areas.laid("radius", area.size, here, aim, ranged=ranged)
    if len(targets) > area.size:
        raise Refused(f"{plan.ability.name} covers up to {area.size} spots.", "targets")
    spots = tuple(terrain.spot_nearest(each, here) for each in targets) or (aim,)
    return Footprint("spots", area.size, spots[0], spots=spots)


def _caught(fight: HeroFight, plan: AttackPlan, footprint: Footprint) -> list[HeroCombatant]:
    """An area with no range spares its user, and only damage bothers an object."""
    play, inside = (
        plan.ability.play,
        areas.caught_in(fight, footprint, passes_walls=plan.passes_walls(fight)),
    )
    takes_user = (plan.effect.ranged or plan.is_friendly or play.self_only) and not play.others_only

    def takes(each: HeroCombatant) -> bool:
        if each.id == plan.attacker.id:
            return takes_user
        is_affected = plan.kind.wounds or not is_object(fight, each)
        return is_affected and not play.self_only and each.id != plan.circumstances.thing

    return list(filter(takes, inside))


def _is_meant(plan: AttackPlan, other: HeroCombatant) -> bool:
    """Whom its user would choose: the foes in sight, or for a friendly power, their own side."""
    is_friend = other.side is plan.attacker.side
    return (
        other.side is not Side.BYSTANDERS
        and (is_friend or not other.hidden)
        and is_friend == plan.is_friendly
    )


def _area(
    fight: HeroFight, plan: AttackPlan, targets: Sequence[HeroCombatant], most: int | None, here: Point
) -> AttackPlan:
    given, play = plan.circumstances, plan.ability.play
    aim = given.at or (terrain.spot_nearest(targets[0], here) if targets else None)
    if aim is None and (most is not None or play.shape in ("cone", "line", "trail", "any")):
        raise Refused("Choose where to aim it.", "at")
    aim = terrain.require_on_board(fight, aim or here, "at")
    footprint = footprint_of(plan, here, aim, targets, ranged=most is not None)
    aims = footprint.spots or ((aim,) if most is not None else ())
    for spot in aims:
        check_line(fight, plan, spot, most or moving.TOKEN_WIDTH * (1 + footprint.size))
    named, caught = {each.id for each in targets}, _caught(fight, plan, footprint)
    if play.selective:
        caught = [each for each in caught if (each.id in named if named else _is_meant(plan, each))]
    metres = max((distance(here, spot) for spot in aims), default=0)
    layout = Layout(
        here,
        metres,
        most or 0,
        footprint=footprint,
        caught=tuple(each.id for each in caught),
        unbidden=tuple(each.id for each in caught if each.hidden and each.id not in named),
    )
    out = tuple(
        (each.id, footprint.metres_out(terrain.spot_nearest(each, footprint.origin))) for each in caught
    )
    return _with(plan, layout, distances.range_step(metres), from_center=out if play.explosion else ())


def best_spot(fight: HeroFight, plan: AttackPlan, first: str = "", kg: int = 0) -> Point | None:
    """Where it catches the most foes who stand, and spares friends and, above all, bystanders.

    Give it a fight `without_secrets`. The `first` is a foe whom it should favor.
    """
    me, most = plan.attacker, range_of(fight, plan, kg)
    here, spares = terrain.position(me), plan.ability.play.selective

    def value(each: HeroCombatant) -> float:
        if is_object(fight, each) or (each.id == me.id and plan.ability.play.personal_immunity):
            return 0
        if _is_meant(plan, each):
            return 0 if is_out(fight, each) and not plan.is_friendly else 1 + 0.1 * (each.id == first)
        if spares or (each.hidden and each.side is not me.side):
            return 0
        return -BYSTANDER if each.side is Side.BYSTANDERS and not plan.is_friendly else -FRIEND

    def worth(spot: Point) -> float | None:
        try:
            if most is not None:
                check_line(fight, plan, spot, most)
        except Refused:
            return None
        footprint = footprint_of(plan, here, spot, ranged=most is not None)
        caught = _caught(fight, plan, footprint)
        gains = [values[each.id] for each in caught]
        # An explosion is strongest at its center.
        nearest = min(
            (footprint.metres_out(spots[each.id]) for each in caught if values[each.id] > 0), default=None
        )
        return None if nearest is None else sum(gains) - nearest / 1000

    spots = {each.id: at for each, at in terrain.tokens(fight)}
    values = {who: value(fight.combatants[who]) for who in spots}
    focus = spots.get(first, here)
    foes = sorted((at for who, at in spots.items() if values[who] > 0), key=lambda at: distance(focus, at))
    size = footprint_of(plan, here, focus, ranged=most is not None).size
    return areas.best_spot(fight, foes, size, worth)
