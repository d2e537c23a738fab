"""What so many APs come to in the real world. Each AP doubles a benchmark."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from math import floor, log10

from rules.engine.megs.distances import METRES_AT_0_APS
from rules.engine.megs.sheet.block import KG_AT_0_APS, Ability, StatBlock


class Measure(StrEnum):
    DISTANCE = "distance"
    SPEED = "speed"
    RANGE = "range"
    WEIGHT = "weight"
    LIFT = "lift"
    TIME = "time"
    VOLUME = "volume"
    MONEY = "money"
    INCOME = "income"
    INFORMATION = "information"


# Each unit as its size in the first, its singular and its plural.
Units = Sequence[tuple[float, str, str]]

_LENGTHS: Units = ((1, "m", "m"), (1000, "km", "km"), (9.46e15, "light-year", "light-years"))
_WEIGHTS: Units = ((1, "kg", "kg"), (1000, "tonne", "tonnes"))
_VOLUMES: Units = ((1, "litre", "litres"), (1000, "m³", "m³"), (1e12, "km³", "km³"))
_TEXTS: Units = ((1, "paragraph", "paragraphs"), (4, "page", "pages"), (1024, "book", "books"))
_TIMES: Units = (
    (1, "second", "seconds"),
    (60, "minute", "minutes"),
    (3600, "hour", "hours"),
    (86_400, "day", "days"),
    (31_557_600, "year", "years"),
)
LITRES_AT_0_APS = 28.3  # a cubic foot
SECONDS_AT_0_APS = 4
DOLLARS_AT_0_APS = 25
INCOMES = {0: 1250, 10: 1_000_000}  # in a year of 1990; the published table rounds down at 10 APs

_SCALES: dict[Measure, tuple[float, Units, str]] = {
    Measure.DISTANCE: (METRES_AT_0_APS, _LENGTHS, "about {}"),
    Measure.SPEED: (METRES_AT_0_APS, _LENGTHS, "about {} a phase"),
    Measure.RANGE: (METRES_AT_0_APS, _LENGTHS, "reaches about {}"),
    Measure.WEIGHT: (KG_AT_0_APS, _WEIGHTS, "about {}"),
    Measure.LIFT: (KG_AT_0_APS, _WEIGHTS, "lifts about {}"),
    Measure.TIME: (SECONDS_AT_0_APS, _TIMES, "about {}"),
    Measure.VOLUME: (LITRES_AT_0_APS, _VOLUMES, "about {}"),
    Measure.INFORMATION: (1, _TEXTS, "about {}"),
}
_ROUND_FIGURES = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9, 10)
_LARGE = {6: "million", 9: "billion", 12: "trillion"}
_MOST_APS = 999  # a float holds no more doublings
_MEASURES_OF = {"str": Measure.LIFT, "weight": Measure.WEIGHT, "wealth": Measure.INCOME}


@cache
def in_real_units(aps: int, measure: str) -> str:
    """Such as "about 400 m a phase". With no known measure, or below 0 APs, there is nothing to say."""
    if measure not in tuple(Measure) or not 0 <= aps <= _MOST_APS:
        return ""
    if measure == Measure.MONEY:
        return f"about ${_dollars(DOLLARS_AT_0_APS << aps)}"
    if measure == Measure.INCOME:
        start = max(each for each in INCOMES if each <= aps)
        return f"about ${_dollars(INCOMES[start] << aps - start)} a year"
    benchmark, units, wording = _SCALES[Measure(measure)]
    amount = benchmark * 2.0**aps
    size, one, several = max(unit for unit in units if unit[0] <= amount)
    figure = _rounded(amount / size)
    return wording.format(f"{_written(figure)} {one if figure == 1 else several}")


def stat_in_real_units(stat: str, aps: int) -> str:
    """For an attribute, `weight` or `wealth`. Most attributes measure nothing."""
    return in_real_units(aps, _MEASURES_OF.get(stat, ""))


def ability_in_real_units(block: StatBlock, ability: Ability, aps: int) -> str:
    """One that stands in for STR lifts nothing of its own until it is the stronger."""
    play = ability.play
    if not play or (play.measure == Measure.LIFT and "str" in play.replaces and aps <= block.stat("str")):
        return ""
    return in_real_units(aps, play.measure)


def _dollars(amount: int) -> str:
    return _written(amount if amount < 10 ** min(_LARGE) else _rounded(amount))


def _rounded(amount: float) -> float:
    if amount < 2:
        return round(amount * 2) / 2
    if amount < 15:
        return round(amount)
    scale: float = 10.0 ** floor(log10(amount))
    return scale * min(_ROUND_FIGURES, key=lambda figure: abs(figure - amount / scale))


def _written(figure: float) -> str:
    digits = floor(log10(figure) + 1e-9)
    if word := _LARGE.get(digits // 3 * 3):
        return f"{figure / 10 ** (digits // 3 * 3):g} {word}"
    if digits > max(_LARGE):
        return f"{figure / 10**digits:g} × 10^{digits}"
    return f"{figure:,g}"
