"""The chance of each total that a pool can roll."""

from functools import cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from rules.engine.core.refusal import Refused
from rules.engine.weghero.dice import MAX_PIPS, dice_and_plus, die_code

Chances = NDArray[np.float64]  # the chance of each whole number, from 0 up

# The wild die is followed through this many sixes, and the throw after them stands even if it is
# another. That touches one roll in 6^17, which is under 1e-13.
WILD_SIXES = 16


def fixed(chances: Chances) -> Chances:
    """What is cached is shared, so nobody may write to it."""
    chances.setflags(write=False)
    return chances


def certainly(total: int) -> Chances:
    chances = np.zeros(total + 1)
    chances[total] = 1.0
    return chances


def added(one: Chances, other: Chances) -> Chances:
    """Chances summed place by place, along a last axis that may differ in length."""
    if one.shape[-1] < other.shape[-1]:
        one, other = other, one
    total = one.copy()
    total[..., : other.shape[-1]] += other
    return total


def capped(chances: Chances, most: int) -> Chances:
    """Along the last axis."""
    return np.concatenate((chances[..., :most], chances[..., most:].sum(-1, keepdims=True)), -1)


def at_least(chances: Chances) -> list[float]:
    return [min(1.0, chance) for chance in accumulate(reversed(chances.tolist()))][::-1]


def mean(chances: Chances) -> float:
    return float(chances @ np.arange(len(chances)))


def totals(pips: int, wild: bool = False) -> Chances:
    if pips > MAX_PIPS:
        raise Refused(f"{die_code(pips)} is too many dice for exact odds. The most is {die_code(MAX_PIPS)}.")
    return _totals(pips, wild)


def span(pips: int, wild: bool) -> int:
    """About how long `totals` is."""
    return 2 * pips + 1 + 6 * WILD_SIXES * wild


@cache
def _totals(pips: int, wild: bool) -> Chances:
    count, plus = dice_and_plus(pips)
    faces = _with_wild_die(count) if wild and count else _dice(count, 6)
    return fixed(shifted(faces, plus))


def shifted(chances: Chances, by: int) -> Chances:
    """No total is below 0."""
    if by >= 0:
        return np.concatenate((np.zeros(by), chances)) if by else chances
    return np.concatenate(([chances[: 1 - by].sum()], chances[1 - by :]))


@cache
def _dice(count: int, top: int) -> Chances:
    """The chance that `count` dice make each total with no face above `top`."""
    if count <= 1:
        return np.array([0.0] + [1 / 6] * top if count else [1.0])
    return np.convolve(_dice(count // 2, top), _dice(count - count // 2, top))


def _with_wild_die(count: int) -> Chances:
    wild = np.zeros(6 * (WILD_SIXES + 1) + 1)
    for sixes in range(WILD_SIXES + 1):
        wild[6 * sixes + 1 : 6 * sixes + 6] = 6.0 ** -(sixes + 1)
    wild[-1] = wild[-2]
    wild[1] = 0.0  # a first-roll 1 is dropped, and takes the highest other die with it
    return added(np.convolve(wild, _dice(count - 1, 6)), _without_highest(count - 1) / 6)


def _without_highest(count: int) -> Chances:
    if not count:
        return certainly(0)
    chances = np.zeros(1)
    for top in range(1, 7):
        topped = added(_dice(count, top), -_dice(count, top - 1))
        chances = added(chances, np.maximum(topped[top:], 0.0))
    chances[: count - 1] = 0.0  # impossible, whatever the subtraction left there
    return chances
