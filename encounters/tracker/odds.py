"""The odds under the pools, and advice, in shapes that any game system can fill."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from hashlib import blake2s

from encounters.tracker.context import TrackerContext
from rules.engine.core.refusal import Refused
from rules.engine.core.work import MAX_WORK, QUICK_WORK, WorkBudget
from rules.engine.fight.command import Command
from rules.engine.fight.seat import Seat
from rules.engine.fight.state import AnyFight
from rules.engine.fight.telling import sees_dice_of
from rules.odds.charts import Chart, Figure

BARS = 24


@dataclass(frozen=True, slots=True)
class OddsSummary:
    figures: Sequence[Figure] = ()
    chart: Chart | None = None
    notes: Sequence[str] = ()
    advisable: bool = False  # whether to offer advice
    later: str = ""  # set if the page is to fetch the rest


@dataclass(frozen=True, slots=True)
class AdviceCell:
    """A line of play. A click sends its command."""

    command: Command
    value: str
    unit: str
    detail: str
    explain: str
    best: bool = False
    now: bool = False


@dataclass(frozen=True, slots=True)
class AdviceRow:
    heading: str
    note: str
    tips: Sequence[AdviceCell | None]  # one for each column


@dataclass(frozen=True, slots=True)
class Advice:
    note: str
    corner: str = ""
    columns: Sequence[str] = ()
    rows: Sequence[AdviceRow] = ()
    more: str = ""  # the heading over `more_rows`, which are folded away
    more_rows: Sequence[AdviceRow] = ()
    later: str = ""  # set if the page is to fetch it


HIDDEN = OddsSummary(notes=["No odds: they would give away numbers that the GM keeps hidden."])


def all_open(fight: AnyFight, seat: Seat, names: Iterable[str]) -> bool:
    return all(sees_dice_of(fight, seat, who) for who in names)


def strip_for(scene: TrackerContext, command: Command) -> OddsSummary | None:
    """Odds that are out of reach never stand in the way of the roll."""
    budget = _budget(scene)
    try:
        strip = scene.game.odds(scene, command, budget)
    except Refused as refusal:
        strip = OddsSummary(notes=[str(refusal)])
    if strip and (later := _later(scene, command, budget)):
        return replace(strip, notes=(), later=later)
    return strip


def advice_for(scene: TrackerContext, command: Command) -> Advice | None:
    budget = _budget(scene)
    try:
        advice = scene.game.advice(scene, command, budget)
    except Refused as refusal:
        advice = Advice(str(refusal))
    later = _later(scene, command, budget)
    return Advice("", later=later) if later else advice


def _budget(scene: TrackerContext) -> WorkBudget:
    return WorkBudget(MAX_WORK if scene.slow_odds else QUICK_WORK)


def _later(scene: TrackerContext, command: Command, budget: WorkBudget) -> str:
    """A name for the question, if more of it could be answered apart from the page."""
    if scene.slow_odds or not budget.fell_short:
        return ""
    return blake2s(repr(command).encode(), digest_size=6).hexdigest()
