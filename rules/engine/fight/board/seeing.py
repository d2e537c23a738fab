"""The scene as one seat sees it. Use it through `sight.see`."""

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.fight.board import moving, stakes, terrain
from rules.engine.fight.board_rules import BoardRules
from rules.engine.fight.scene import Board, Countdown, Place
from rules.engine.fight.seat import Seat
from rules.engine.fight.space import Outline, Point
from rules.engine.fight.state import AnyCombatant, AnyFight
from rules.engine.fight.system import AnyCombatRules


class SeenToken(Struct, frozen=True):
    """The rest of what a token shows is in the row with the same id."""

    id: str
    at: Point
    carried_by: str = ""
    wall_to: Point | None = None
    is_vehicle: bool = False
    rescued: bool = False


class SeenPlace(Struct, frozen=True):
    id: str
    name: str
    outline: Outline | None
    # Those it has of: sealed, open, cover, dark, slow, safe, hazard, dormant, stopped, power.
    traits: tuple[str, ...]
    words: str  # "sealed · 6d6 · 4 m high"
    hidden: bool = False
    exposed: tuple[str, ...] = ()  # whom its hazard would land on now
    emblem: str = ""  # chosen for its hazard


class SceneView(Struct, frozen=True):
    board: Board | None
    tokens: tuple[SeenToken, ...]
    places: tuple[SeenPlace, ...]
    countdowns: tuple[Countdown, ...]
    rescued: int
    to_rescue: int  # 0 unless there is a safe place to bring them to


def scene_for(system: AnyCombatRules, fight: AnyFight, seat: Seat) -> SceneView | None:
    """`fight` is already `without_secrets`."""
    scene, board = fight.scene, fight.board
    places = [
        each
        for each in scene.places
        if (board and each.outline) or (each.hazard and (seat.gm or each.is_hazardous))
    ]
    if system.board is None or not (board or places or scene.countdowns):
        return None
    rules, present = system.board, terrain.tokens(fight)
    tokens = tuple(_token(rules, fight, each, at) for each, at in present)
    has_refuge = any(each.safe for each in places)
    return SceneView(
        board if seat.gm or board is None else replace(board, starts={}),
        tokens,
        tuple(_place(rules, fight, seat, each) for each in places),
        scene.countdowns,
        sum(each.rescued for each in tokens),
        sum(moving.is_to_be_saved(rules, fight, each) for each, _ in present if has_refuge),
    )


def _token(rules: BoardRules, fight: AnyFight, combatant: AnyCombatant, at: Point) -> SeenToken:
    footing, rescued = combatant.footing, moving.is_rescued(rules, fight, combatant)
    return SeenToken(combatant.id, at, footing.carried_by, footing.wall_to, bool(footing.vehicle), rescued)


def _place(rules: BoardRules, fight: AnyFight, seat: Seat, place: Place) -> SeenPlace:
    """Its dice are the GM's, unless the table plays with open numbers."""
    is_open = seat.gm or fight.table.open_numbers
    hazard = place.hazard if place.is_hazardous or seat.gm else None
    threat = None if place.is_stopped else hazard
    traits = {
        "sealed": "sealed" if place.is_sealed else "",
        "open": "open" if place.defense is not None and place.state.opened else "",
        "cover": ("", "half cover", "heavy cover")[place.cover],
        "dark": "dark" if place.dark else "",
        "slow": "slow" if place.slow else "",
        "safe": "safe" if place.safe else "",
        "hazard": "hazard" if place.is_hazardous else "",
        "dormant": "not begun" if threat and place.state.dormant else "",
        "stopped": "stopped" if place.is_stopped else "",
    }
    words = [
        *traits.values(),
        rules.strength_in_words(place.defense or 0) if place.is_sealed and is_open else "",
        rules.hazard_in_words(threat) if threat and is_open else "",
        f"spreads {rules.distance_in_words(threat.grows)}" if threat and threat.grows and fight.board else "",
        f"{rules.distance_in_words(place.ceiling)} high" if place.ceiling and not place.power else "",
    ]
    exposed = [fight.combatants[who] for who in stakes.exposed_to(fight, place)] if place.is_hazardous else []
    return SeenPlace(
        place.id,
        place.name,
        place.outline if fight.board else None,
        (*(trait for trait, has in traits.items() if has), *(["power"] if place.power else [])),
        " · ".join(filter(None, words)),
        place.state.hidden,
        tuple(each.id for each in exposed if seat.sees(each) and not rules.is_object(fight, each)),
        hazard.emblem if hazard else "",
    )
