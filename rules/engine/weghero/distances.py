"""How far powers reach and how much ground they cover, in whole metres.

Whatever follows a power's dice takes `pips`, for one that is not at full strength.
"""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from rules.engine.weghero.bonuses import REACH
from rules.engine.weghero.dice import PIPS_PER_DIE
from rules.engine.weghero.effects.barrier import Barrier
from rules.engine.weghero.effects.environment import Environment
from rules.engine.weghero.fighter import Ability

USUAL_REACH = 2
REACH_A_PIP = 2
SHORT_RANGE = 30  # there is no penalty up to here
LONG_RANGE = 100  # and past here it is extreme
RANGE_A_POINT = 10
RANGE_A_LEVEL = 5  # times as far, with Increased Maximum Range
LEAST_THROW = 10
THROW_A_PIP = 4
WALL_A_PIP = 2


class Area(Struct, frozen=True):
    shape: Literal["radius", "cone", "line", "spots", "wall"]
    size: int  # a radius or a length, or how many spots


def range_of(ability: Ability) -> int | None:
    """The furthest that it can be aimed, or none if it must be within reach."""
    if not ability.effects[0].ranged:
        return None
    if ability.play.short_range:
        return SHORT_RANGE
    return int(max(LONG_RANGE, RANGE_A_POINT * ability.active) * RANGE_A_LEVEL**ability.play.long_range)


def area_of(ability: Ability, pips: int | None = None) -> Area | None:
    """Some kinds cover ground by their nature. An area advantage on one of those can only enlarge it."""
    level = ability.level if pips is None else pips
    if ability.kind == Barrier.key:
        return Area("wall", WALL_A_PIP * level)
    own = 2**level if ability.kind == Environment.key else level if ability.effects[0].sustained else 0
    if not ability.play.area:
        return Area("radius", own) if own else None
    bought = _bought_area(ability, level)
    return Area(bought.shape, max(1, bought.size, own if bought.shape == "radius" else 0))


def _bought_area(ability: Ability, level: int) -> Area:
    play = ability.play
    points = play.area_points * level // ability.level if ability.level else play.area_points
    return area_by_points(play.shape, points, level * play.explosion, play.area_size)


def area_by_points(shape: str, points: int, blast: int = 0, times: int = 1) -> Area:
    """An explosion's `blast` takes the place of the size that the points would give."""
    match shape:
        case "hex":
            return Area("radius", times)
        case "cone":
            return Area("cone", (blast or 2 + 2 * points // 5) * times)
        case "line" | "trail":
            return Area("line", (blast or 4 * points // 5) * times)
        case "any":
            return Area("spots", max(1, points // 10) * times)
    return Area("radius", (blast or max(1, points // 5)) * times)


def times_as_tall(ability: Ability) -> int:
    return int(2 ** (ability.level // PIPS_PER_DIE)) if ability.play.giant else 1


def reach_of(running: Iterable[Ability]) -> int:
    """With these powers on. A giant's arms grow with them, and what they stretch is added to that."""
    arms, stretch = USUAL_REACH, 0
    for ability in running:
        arms *= times_as_tall(ability)
        if ability.bonuses:
            stretch += sum(bonus.at(ability.level) for bonus in ability.bonuses if bonus.trait == REACH)
    return max(1, arms + REACH_A_PIP * stretch)


def range_step(metres: int) -> int:
    """0 with no penalty, 1 for long range and 2 for extreme."""
    return (metres > SHORT_RANGE) + (metres > LONG_RANGE)


def throw_metres(lifting: int, needed: int) -> int:
    """How far these pips of Lifting throw a thing that takes `needed` to lift. Too heavy goes nowhere."""
    return LEAST_THROW + THROW_A_PIP * (lifting - needed) if lifting >= needed else 0
