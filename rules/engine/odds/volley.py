"""Several attacks in a row on one target, where each hit that shakes or wounds them helps the next."""

from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np
from msgspec import Struct

from rules.engine.combat import chart
from rules.engine.combat.chart import Wound
from rules.engine.fighter import FightRules
from rules.engine.odds import rolls, tables
from rules.engine.odds.harm import LEVELS, hurt_table
from rules.engine.odds.setup import Blow, Setup
from rules.engine.odds.totals import Chances, added, certainly, mean, totals

State = tuple[int, Wound]  # the worst shaken level dealt, as far as 4, and a wound
Spread = dict[State, Chances]  # the chance of each state together with each amount of STUN


class Volley(Struct, frozen=True):
    stun: float  # expected, counting the whole of the blow that fells them and none after it
    knockout: float
    progress: float  # the share of their STUN that is expected to go, where a knockout counts as all


def _gathered(parts: Iterable[tuple[State, Chances]]) -> Spread:
    spread: Spread = {}
    for state, stun in parts:
        spread[state] = added(spread[state], stun) if state in spread else stun
    return spread


@lru_cache(maxsize=256)
def _dealt(blow: Blow, rules: FightRules) -> Spread:
    damage, defense = totals(blow.pips, rules.wild_die), totals(blow.defense, rules.wild_die)
    shape = len(defense), len(damage)
    hurt, amounts = hurt_table(blow, rules, shape)
    size = len(tables.DEALT) * amounts
    joint = tables.weighed(tables.rungs(shape) * size + hurt, tables.pairs(damage, defense), LEVELS * size)
    return {
        (level, wound): stun
        for level, by_wound in enumerate(joint.reshape(LEVELS, -1, amounts))
        for wound, stun in zip(tables.DEALT, by_wound, strict=True)
        if stun.any()
    }


def _struck(spread: Spread, dealt: Spread, lethal: bool) -> Spread:
    return _gathered(
        ((max(shaken, level), chart.wound_after(wound, new, lethal=lethal)), np.convolve(before, stun))
        for (shaken, wound), before in spread.items()
        for (level, new), stun in dealt.items()
    )


@lru_cache(maxsize=512)
def _landed(blows: tuple[Blow, ...], wound: Wound, lethal: bool, rules: FightRules) -> Spread:
    if not blows:
        return {(0, wound): certainly(0)}
    return _struck(_landed(blows[:-1], wound, lethal, rules), _dealt(blows[-1], rules), lethal)


def _in_order(blows: tuple[Blow, ...], hits: int) -> tuple[Blow, ...]:
    return tuple(blow for blow in blows if blow.harms for _ in range(hits))


@lru_cache(maxsize=512)
def _one_try(setup: Setup) -> tuple[Spread, float]:
    """What it leaves, misses included, and the STUN that it is expected to deal."""
    wound, works = setup.victim.wound, rolls.chance_to_activate(setup.activation)
    scored = rolls.hits_scored(setup.to_hit, setup.rules.wild_die).tolist() if setup.to_hit else [0.0, 1.0]
    scored = [1 - works + works * scored[0], *(works * chance for chance in scored[1:])]
    spread = _gathered(
        (state, chance * share * stun)
        for hits, chance in enumerate(scored)
        for share, blows in (setup.cases if chance else ())
        for state, stun in _landed(_in_order(blows, hits), wound, setup.lethal, setup.rules).items()
    )
    return spread, sum(map(mean, spread.values()))


def volley(attack: Callable[[int, State], Setup], attacks: int, wound: Wound, stun_left: int) -> Volley:
    """`attack` gives the setup of each, from 0, against the target in a state. They stop at a fall."""
    standing: Spread = {(0, wound): certainly(0)}
    expected = knockout = 0.0
    for number in range(attacks):
        parts = []
        for (shaken, now), lost in standing.items():
            spread, dealt = _one_try(attack(number, (shaken, now)))
            expected += dealt * float(lost.sum())
            parts += [
                ((max(shaken, level), left), np.convolve(lost, stun))
                for (level, left), stun in spread.items()
            ]
        standing = {}
        for state, stun in _gathered(parts).items():
            survived = 0 if state[1] >= Wound.INCAPACITATED else stun_left
            knockout += float(stun[survived:].sum())
            if stun[:survived].any():
                standing[state] = stun[:survived]
    return Volley(expected, min(1.0, knockout), knockout + sum(map(mean, standing.values())) / stun_left)
