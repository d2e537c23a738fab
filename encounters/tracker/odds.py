"""The odds under the pools, and advice, in shapes that any game system can fill."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from encounters.tracker.scene import Scene
from rules.engine.fight.command import Command
from rules.engine.fight.seat import Seat
from rules.engine.fight.state import AnyFight
from rules.engine.fight.telling import sees_dice_of
from rules.engine.refusal import Refused
from rules.odds.charts import Chart, Figure

BARS = 24


@dataclass(frozen=True, slots=True)
class Strip:
    figures: Sequence[Figure] = ()
    chart: Chart | None = None
    notes: Sequence[str] = ()
    advisable: bool = False  # whether to offer advice


@dataclass(frozen=True, slots=True)
class Tip:
    """A line of play. A click sends its command."""

    command: Command
    value: str
    unit: str
    detail: str
    explain: str
    best: bool = False
    now: bool = False


@dataclass(frozen=True, slots=True)
class TipRow:
    heading: str
    note: str
    tips: Sequence[Tip | None]  # one for each column


@dataclass(frozen=True, slots=True)
class Advice:
    note: str
    corner: str = ""
    columns: Sequence[str] = ()
    rows: Sequence[TipRow] = ()
    more: str = ""  # the heading over `more_rows`, which are folded away
    more_rows: Sequence[TipRow] = ()


HIDDEN = Strip(notes=["No odds: they would give away numbers that the GM keeps hidden."])


def all_open(fight: AnyFight, seat: Seat, names: Iterable[str]) -> bool:
    return all(sees_dice_of(fight, seat, who) for who in names)


def strip_for(scene: Scene, command: Command) -> Strip | None:
    """Odds that are out of reach never stand in the way of the roll."""
    try:
        return scene.game.odds(scene, command)
    except Refused as refusal:
        return Strip(notes=[str(refusal)])


def advice_for(scene: Scene, command: Command) -> Advice | None:
    try:
        return scene.game.advice(scene, command)
    except Refused as refusal:
        return Advice(str(refusal))
