"""Where a fight is, what is at stake in it, and where each combatant stands. These shapes are stored data."""

from typing import Annotated, Literal

from msgspec import Struct

from rules.engine.fight.fields import Behaviour
from rules.engine.fight.space import Outline, Point, Span, overlap, span_between

LEAST_SIDE, MAX_SIDE = 10, 2000  # metres, of a board
MAX_HEIGHT = 1000
MAX_PLACES = 40
MAX_COUNTDOWNS = 12
MAX_SEGMENTS = 20
MAX_SEATS = 60
MAX_NOTE = 2000


class Board(Struct, frozen=True, omit_defaults=True):
    width: int
    depth: int
    name: str = ""
    picture: str = ""  # the key of a stored picture, which covers the whole board
    starts: dict[str, Point] = {}  # by side, the spot about which it is laid out

    def holds(self, point: Point) -> bool:
        return (
            0 <= point.east <= self.width
            and 0 <= point.south <= self.depth
            and 0 <= point.height <= MAX_HEIGHT
        )

    def nearest(self, point: Point) -> Point:
        if self.holds(point):
            return point
        east, south = max(0, min(self.width, point.east)), max(0, min(self.depth, point.south))
        return Point(east, south, max(0, min(MAX_HEIGHT, point.height)))


class Hazard(Struct, frozen=True, omit_defaults=True):
    """Each game reads the first three in its own way."""

    strength: int
    against: str = ""
    kind: str = ""
    descriptors: tuple[str, ...] = ()
    grows: int = 0  # metres a round
    ticked: tuple[str, ...] = ()  # whom it lands on, if there is no board or it has no outline
    emblem: str = ""  # a blank or unknown one gives what its name suggests


class PlaceState(Struct, frozen=True, omit_defaults=True):
    """What play changes of a place, and so what Strike out can reverse."""

    hidden: bool = False  # it gives no cover, darkness, slowness or safety until it is shown
    opened: bool = False
    dormant: bool = False  # its hazard has not begun, or has been stopped
    grown: Annotated[int, Behaviour.COUNT] = 0
    shrunk: Annotated[int, Behaviour.COUNT] = 0
    stopped: bool = False  # it went dormant in play, so the players know of it


class Place(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    drawn: Outline | None = None  # a hazard needs none
    ceiling: int = 0  # with none, it goes all the way up
    cover: Literal[0, 1, 2] = 0  # half, or heavy
    defense: int | None = None  # of its edge, if it is sealed
    bars_teleporting: bool = False
    dark: bool = False
    slow: bool = False
    safe: bool = False
    hazard: Hazard | None = None
    state: PlaceState = PlaceState()
    # For the ground that a power covers while it is kept up.
    kept_by: str = ""
    power: str = ""
    spares: tuple[str, ...] = ()

    @property
    def outline(self) -> Outline | None:
        """As it now is. None if it was never drawn, or has shrunk to nothing."""
        growth = self.state.grown - self.state.shrunk
        return self.drawn.grown(growth) if growth and self.drawn else self.drawn

    @property
    def is_sealed(self) -> bool:
        return self.defense is not None and not self.state.opened

    @property
    def is_hazardous(self) -> bool:
        return self.hazard is not None and not self.state.dormant

    @property
    def is_stopped(self) -> bool:
        return self.hazard is not None and self.state.dormant and self.state.stopped

    def holds(self, point: Point | None) -> bool:
        """Being inside is derived from the position. Someone at its ceiling's height is on its roof."""
        outline = self.outline
        return bool(outline and point and outline.holds(point) and not 0 < self.ceiling <= point.height)

    def span(self, start: Point, end: Point) -> Span | None:
        """The stretch of the line that is inside."""
        outline = self.outline
        span = outline.span(start, end) if outline else None
        if span and self.ceiling:
            return overlap(span, span_between(start.height, end.height, -1, self.ceiling - 0.5))
        return span


class Countdown(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    segments: int
    filled: int = 0
    each_round: bool = False
    hidden: bool = False
    # What comes when it is full.
    note: str = ""  # for the GM
    reveals: tuple[str, ...] = ()  # combatants, each with their group
    opens: str = ""
    starts: str = ""


class Scene(Struct, frozen=True, omit_defaults=True):
    board: Board | None = None
    put_away: bool = False  # the board and the positions are kept, in case it comes out again
    places: tuple[Place, ...] = ()
    countdowns: tuple[Countdown, ...] = ()

    def place(self, id: str) -> Place | None:
        return next((each for each in self.places if each.id == id), None)


class Vehicle(Struct, frozen=True, omit_defaults=True):
    metres: int  # one whole move
    seats: int
    flies: bool = False


class KeptGround(Struct, frozen=True, omit_defaults=True):
    """Where a power that is kept up was aimed. Its place is derived from this."""

    center: Point
    radius: int
    spares: tuple[str, ...] = ()


class Footing(Struct, frozen=True, omit_defaults=True):
    """A combatant's part of the scene."""

    at: Point | None = None
    # A round, and the parts of `WHOLE_MOVE` spent in it, less those that actions added.
    moved: tuple[int, int] = (0, 0)
    aloft: bool = False  # the board keeps this true, for the rules that look only at a combatant
    perched: bool = False  # the GM put them up there, so they do not fall
    carried_by: str = ""  # someone, or a vehicle
    drives: bool = False
    met: dict[str, int] = {}  # hazards, each with the last round in which they entered it
    wall_to: Point | None = None  # it is a wall, from `at` to here
    vehicle: Vehicle | None = None
    grounds: dict[str, KeptGround] = {}  # by power
