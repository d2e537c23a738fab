"""What the board does unasked: newcomers are laid out, loads are dropped, and the unsupported fall."""

from collections.abc import Iterator

from rules.engine.fight.board import moving, terrain
from rules.engine.fight.draft import AnyDraft
from rules.engine.fight.scene import Board, Footing
from rules.engine.fight.space import Point, distance
from rules.engine.fight.state import AnyCombatant, AnyFight, Side

SPACING = 4  # metres between those who are laid out
_MOST_RINGS = 12  # which hold more than a fight can
# Where a side starts if the board does not say, in tenths of its width and depth.
_STARTS = {Side.HEROES: (2, 5), Side.FOES: (8, 5), Side.RIVALS: (5, 2), Side.BYSTANDERS: (5, 8)}


def settle(draft: AnyDraft) -> bool:
    """Returns whether anyone was moved, since the game may then have more to settle."""
    if not (board := draft.fight.scene.board):
        return False
    combatants = draft.fight.combatants
    # Most stand on the ground by themselves, and this runs after every command.
    unsettled = [who for who in draft.fight.order if not _is_grounded(board, combatants[who].footing)]
    for who in unsettled:
        _put_right(draft, board, draft[who])
    if not draft.fight.board:
        return False
    rules, moved = terrain.rules_of(draft.system), False
    for who in unsettled:
        footing = draft[who].footing
        if (footing.at and not footing.carried_by) or draft[who].removed:
            continue
        if footing.at is None:
            draft.set_footing(who, at=_free_spot(draft, board, draft[who]))
            moving.hold_up(draft, who)
            moved = True
        elif not _can_carry_on(draft, draft[footing.carried_by], draft[who]):
            draft.log("sets-down", footing.carried_by, other=who)
            moving.let_go(draft, who)
            moved = True
        elif _is_delivered(draft, draft[who]):
            _set_down_safe(draft, draft[who])
            moved = True
    for who in unsettled:
        if metres := moving.height_to_fall(rules, draft.fight, draft[who]):
            moving.drop(draft, who, metres)
            for each in moving.with_loads(draft.fight, who):
                rules.fall(draft, each, metres)
            moved = True
    return moved


def _is_grounded(board: Board, footing: Footing) -> bool:
    at = footing.at
    return at is not None and not (at.height or footing.aloft or footing.carried_by) and board.holds(at)


def _put_right(draft: AnyDraft, board: Board, combatant: AnyCombatant) -> None:
    """A Strike out can leave someone off the board, apart from their carrier, or carrying their carrier."""
    fight, footing, at = draft.fight, combatant.footing, combatant.footing.at
    if footing.carried_by:
        if lead := _last_carrier(fight, combatant):
            at = lead.footing.at
        else:
            draft.set_footing(combatant.id, carried_by="", drives=False)
    if at and not board.holds(at):
        at = board.nearest(at)
    aloft = bool(at and at.height and fight.board and terrain.is_aloft(fight, at))
    if at != footing.at or aloft != footing.aloft:
        draft.set_footing(combatant.id, at=at, aloft=aloft)


def _last_carrier(fight: AnyFight, load: AnyCombatant) -> AnyCombatant | None:
    """The one whom nobody carries. None if the load's carrier has left, or the chain comes back to it."""
    chain = [load]
    while (next_up := chain[-1].footing.carried_by) and not fight.combatants[next_up].removed:
        if any(each.id == next_up for each in chain):
            return None if next_up == load.id else chain[-1]
        chain.append(fight.combatants[next_up])
    return chain[-1] if chain[1:] and chain[-1].footing.at else None


def _can_carry_on(draft: AnyDraft, carrier: AnyCombatant, load: AnyCombatant) -> bool:
    if carrier.footing.vehicle:
        return True
    rules, fight = terrain.rules_of(draft.system), draft.fight
    return not (draft.system.is_down(fight, carrier) or rules.why_not_carry(fight, carrier, load))


def _is_delivered(draft: AnyDraft, load: AnyCombatant) -> bool:
    """Only as they arrive, so that someone who is safe can still be picked up. A foe keeps a hostage."""
    if not any(event.kind == "rescued" and event.who == load.id for event in draft.events):
        return False
    fight, carrier = draft.fight, draft[load.footing.carried_by]
    drivers = [draft[who] for who in moving.loads_of(fight, carrier.id) if draft[who].footing.drives]
    is_hostage = any(each.side is Side.FOES for each in drivers or [carrier])
    return not is_hostage and terrain.is_safe(fight, _ground_under(fight, load))


def _set_down_safe(draft: AnyDraft, load: AnyCombatant) -> None:
    """A flyer sets them on the ground, and does not drop them."""
    carrier = draft[load.footing.carried_by]
    if carrier.footing.vehicle:
        draft.log("gets-out", load.id, other=carrier.id)
    else:
        draft.log("sets-down", carrier.id, other=load.id)
    moving.put(draft, load.id, _ground_under(draft.fight, load))
    moving.let_go(draft, load.id)


def _ground_under(fight: AnyFight, combatant: AnyCombatant) -> Point:
    at = terrain.position(combatant)
    return at.at_height(terrain.floor_under(fight, at, hidden_too=True))


def start_of(board: Board, side: Side) -> Point:
    east, south = _STARTS[side]
    return board.starts.get(side) or Point(board.width * east // 10, board.depth * south // 10)


def _free_spot(draft: AnyDraft, board: Board, newcomer: AnyCombatant) -> Point:
    """Someone in plain sight takes no account of the hidden, or the gap would betray them."""
    fight, start = draft.fight, start_of(board, newcomer.side)
    taken = {at for each, at in terrain.tokens(fight) if newcomer.hidden or not each.hidden}
    is_parked = newcomer.footing.vehicle and newcomer.side is Side.BYSTANDERS
    if is_parked and (parking := _parking_spot(fight, board, taken)):
        return parking
    if newcomer.owner and (beside := draft[newcomer.owner].footing.at):
        start = beside.at_height(terrain.floor_under(fight, beside))
    start = board.nearest(start)
    among = terrain.obstacles(fight, hidden=False)
    for spot in _rings(start):
        if spot in taken or not board.holds(spot) or terrain.first_met(among, start, spot):
            continue
        is_level = terrain.is_aloft(fight, start) or not terrain.is_aloft(fight, spot)
        if is_level and all(distance(spot, other) >= SPACING for other in taken):
            return spot
    return start


def _parking_spot(fight: AnyFight, board: Board, taken: set[Point]) -> Point | None:
    """Open ground near the south edge, clear of everyone and of where each side starts."""
    avoided = taken | {start_of(board, side) for side in Side}
    for spot in _rings(Point(board.width // 2, board.depth - SPACING)):
        is_inside = 0 < spot.east < board.width and 0 < spot.south < board.depth
        is_unfit = any(each.is_sealed or each.hazard or each.cover for each in terrain.places_at(fight, spot))
        if is_inside and not is_unfit and all(distance(spot, other) >= 2 * SPACING for other in avoided):
            return spot
    return None


def _rings(center: Point) -> Iterator[Point]:
    """Spots on a grid, nearest first, with those to the north and south before those to the sides."""
    for ring in range(_MOST_RINGS):
        offsets = range(-ring, ring + 1)
        edge = [(east, south) for east in offsets for south in offsets if ring in (abs(east), abs(south))]
        for east, south in sorted(edge, key=lambda pair: (abs(pair[0]), abs(pair[1]))):
            yield Point(center.east + SPACING * east, center.south + SPACING * south, center.height)
