"""The tactics' one yardstick: putting an enemy out of the fight is worth 1.

The chances are exact. What a lesser result is worth is a judgment, and its figures are here or, for
one kind of effect, in that kind's module.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from rules.engine.core.work import WorkBudget
from rules.engine.weghero.combat.chart import Wound
from rules.engine.weghero.dice import MAX_PIPS
from rules.engine.weghero.fighter import FightRules
from rules.engine.weghero.odds.attack import work_of
from rules.engine.weghero.odds.harm import (
    DamageDistribution,
    HarmOdds,
    damage_in_all,
    harm_odds,
    knockout_chance,
)
from rules.engine.weghero.odds.inputs import AttackInputs, Case, ToHit, Victim
from rules.engine.weghero.odds.rolls import hits_scored
from rules.engine.weghero.odds.tables import contest
from rules.engine.weghero.odds.totals import mean, totals

ALL_STUN = 0.7  # wearing down all the STUN that they have left, short of the last point
SHAKEN = (0.14, 0.08, 0.03)  # each further level
WOUND = 0.25
# A round that they lose is worth what I would do to them in one, within these bounds.
LEAST_ROUND, MOST_ROUND = 0.05, 0.3
ROUNDS_AHEAD = 3  # how long a lasting effect is counted for
LONG_SHOT = 0.2  # a roll with less chance is not worth weighing
ROUNDS_OF_A_GRAB = 1  # counted for longer, it lost more duels than it won
LEAST_TO_CLOSE_FOR = 0.01  # someone who does no damage may yet have a touch that works
A_PIP = 0.015  # of a trait, that Absorption gains
LEAST_UNABSORBED = 0.1  # the share of a hit's worth that no Absorption takes away
IN_TIME = 0.75  # of a power's worth is left for each step of Extra Time, as it is late and can be spoiled


def in_range(pips: int) -> int:
    return max(0, min(MAX_PIPS, pips))


@lru_cache(maxsize=512)
def mean_roll(pips: int) -> float:
    return mean(totals(in_range(pips), False))


@lru_cache(maxsize=8192)
def mean_up_to(most: int, pips: int, wild: bool) -> float:
    rolls = totals(in_range(pips), wild)
    return float(rolls @ np.minimum(np.arange(len(rolls)), most))


@lru_cache(maxsize=8192)
def mean_hits(ocv: int, dcv: int, number: int | None, shots: int, wild: bool) -> float:
    return mean(hits_scored(ToHit(in_range(ocv), in_range(dcv), number, shots), wild))


def with_more_dice(cases: tuple[Case, ...], pips: int) -> tuple[Case, ...]:
    """`pips` go to the attack's first effect."""
    return tuple(
        (
            chance,
            tuple(
                replace(
                    blow, pips=in_range(blow.pips + pips * (not blow.part)), defense=in_range(blow.defense)
                )
                for blow in blows
            ),
        )
        for chance, blows in cases
    )


@lru_cache(maxsize=2048)
def _damage(
    cases: tuple[Case, ...], pips: int, wound: Wound, rules: FightRules
) -> tuple[DamageDistribution, HarmOdds]:
    """It serves for any STUN left, which changes far more often than the rest. Raises TooMuchWork."""
    cases, victim = with_more_dice(cases, pips), Victim(None, wound)
    WorkBudget().spend(work_of(AttackInputs(None, cases, rules)))
    damage = damage_in_all(cases, [1.0], victim, True, rules)
    return damage, harm_odds(damage, victim)


@lru_cache(maxsize=32768)
def harm_worth(cases: tuple[Case, ...], pips: int, victim: Victim, rules: FightRules) -> float:
    """The worth of one hit with that many more `pips`."""
    damage, harm = _damage(cases, pips, victim.wound, rules)
    knockout = knockout_chance(damage, harm.wound, victim.stun)
    left = max(1, victim.stun or 1)
    short = harm.stun[:left]
    worn = float(short @ np.arange(len(short))) / left
    shaken = sum(worth * chance for worth, chance in zip(SHAKEN, harm.shaken[1:], strict=False))
    # A knockout also counts as shaken, and perhaps as a wound: that part is not paid twice.
    shaken = max(0.0, shaken - sum(SHAKEN[:2]) * knockout)
    wounded = max(0.0, harm.wounding - harm.wound[Wound.INCAPACITATED])
    return min(1.0, knockout + ALL_STUN * worn + shaken + WOUND * wounded)


@lru_cache(maxsize=8192)
def chance_that(wins: Callable[[int, int], bool], pips: int, against: int, wild: bool) -> float:
    """`wins` is the rule that play settles the contest by."""
    return float(contest(wins, totals(in_range(pips), wild), totals(in_range(against), wild))[1:].sum())


def over_several(each: float, actions: int, enemies: int) -> float:
    """Later actions add less, as there may be nobody left to use them on."""
    return enemies * (1 - (1 - (each if each < 1 else 1) / enemies) ** actions)
