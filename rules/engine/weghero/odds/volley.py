"""Several attacks in a row on one target, where each hit that shakes or wounds them helps the next."""

from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np
from msgspec import Struct

from rules.engine.core.refusal import Refused
from rules.engine.core.work import WorkBudget, convolving
from rules.engine.weghero.combat import chart
from rules.engine.weghero.combat.chart import Wound
from rules.engine.weghero.fighter import FightRules
from rules.engine.weghero.odds import rolls, tables
from rules.engine.weghero.odds.harm import (
    LEVELS,
    damage_of,
    harmful,
    hurt_table,
    shaken_table,
    stun_span,
    table_work,
)
from rules.engine.weghero.odds.inputs import AttackInputs, Blow, Victim
from rules.engine.weghero.odds.totals import Chances, added, capped, certainly, mean

State = tuple[int, Wound]  # the worst shaken level dealt, as far as 4, and a wound
Spread = dict[State, Chances]  # the chance of each state together with each amount of STUN

MAX_BLOWS = 100  # over all the shots and effects of one attack
_EACH_BLOW = 100  # units of work, besides its convolutions
_USUAL_STATES = 15  # of the 30 that there are, as hard blows both shake and wound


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
    damage, defense = blow.rolls(rules.wild_die), blow.defenses(rules.wild_die)
    shape = len(defense), len(damage)
    hurt, amounts = hurt_table(blow, rules, shape)
    size = len(tables.DEALT) * amounts
    joint = tables.weighed(
        shaken_table(blow, shape) * size + hurt, tables.pairs(damage, defense), LEVELS * size
    )
    return {
        (level, wound): stun
        for level, by_wound in enumerate(joint.reshape(LEVELS, -1, amounts))
        for wound, stun in zip(tables.DEALT, by_wound, strict=True)
        if stun.any()
    }


@lru_cache(maxsize=256)
def _landed(
    run: tuple[Blow, ...], most_hits: int, victim: Victim, lethal: bool, rules: FightRules
) -> list[Spread]:
    """What each number of hits leaves, from none. Each effect lands all its shots before the next."""
    first: Spread = {(0, victim.wound): certainly(0)}
    spreads = [first]
    for hits in range(1, most_hits + 1):
        so_far = first = _struck(first, run[0], victim, lethal, rules) if run else first
        for blow in run[1:]:
            for _ in range(hits):
                so_far = _struck(so_far, blow, victim, lethal, rules)
        spreads.append(so_far)
    return spreads


def _struck(before: Spread, blow: Blow, victim: Victim, lethal: bool, rules: FightRules) -> Spread:
    """The states so far are laid end to end, with room between, so that one convolution serves them all."""
    dealt = _dealt(blow, rules)
    amounts = _upto(np.array(list(dealt.values())), victim)
    stun = np.array(list(before.values()))
    spaced = np.zeros((len(before), stun.shape[1] + amounts.shape[1] - 1))
    spaced[:, : stun.shape[1]] = stun
    pairs = np.array([np.convolve(spaced.ravel(), each)[: spaced.size] for each in amounts])
    states, leads_to = _states_after(tuple(before), tuple(dealt), lethal, 1 + blow.split_wounds)
    return dict(zip(states, _upto(leads_to @ pairs.reshape(-1, spaced.shape[1]), victim), strict=True))


@lru_cache(maxsize=256)
def _states_after(
    before: tuple[State, ...], dealt: tuple[State, ...], lethal: bool, times: int
) -> tuple[list[State], Chances]:
    """Each with a row that has 1 for every pair, of a state dealt and one before, that leads to it."""
    after = [
        (max(shaken, level), chart.wound_after(wound, new, lethal=lethal, times=times))
        for level, new in dealt
        for shaken, wound in before
    ]
    states = list(dict.fromkeys(after))
    return states, np.eye(len(states))[:, [states.index(each) for each in after]]


def _upto(stun: Chances, victim: Victim) -> Chances:
    """STUN past what the victim has left is not told apart, which keeps the sums short."""
    return capped(stun, victim.stun) if victim.stun and stun.shape[-1] > victim.stun else stun


@lru_cache(maxsize=2048)
def _one_try(inputs: AttackInputs) -> tuple[Spread, float]:
    """What it leaves, misses included, and the STUN that it is expected to deal."""
    rules, works = inputs.rules, inputs.works
    scored = rolls.hits_scored(inputs.to_hit, rules.wild_die).tolist() if inputs.to_hit else [0.0, 1.0]
    scored = [1 - works + works * scored[0], *(works * chance for chance in scored[1:])]
    parts, expected = [], 0.0
    for run, share in harmful(inputs.cases).items():
        a_hit = sum(mean(damage_of(blow, rules).hurt.sum(axis=0)) for blow in run)
        landed = _landed(run, inputs.most_hits, inputs.victim, inputs.lethal, rules)
        for hits, chance in enumerate(scored):
            if chance:
                expected += share * chance * hits * a_hit
                parts += [(state, share * chance * stun) for state, stun in landed[hits].items()]
    return _gathered(parts), expected


def _pay_for_a_try(inputs: AttackInputs, budget: WorkBudget) -> None:
    if not budget.first_time((_one_try, inputs)):
        return
    wild, hits, runs = inputs.rules.wild_die, inputs.most_hits, harmful(inputs.cases)
    budget.spend(len(runs) * (30 + hits * _USUAL_STATES * 3))
    if budget.first_time(inputs.to_hit):
        budget.spend(rolls.to_hit_work(inputs.to_hit, wild))
    for run in filter(None, runs):
        if len(run) * hits > MAX_BLOWS:
            raise Refused(f"Advice follows up to {MAX_BLOWS} blows in one attack.")
        budget.spend(sum(2 * table_work(blow, wild) for blow in run if budget.first_time((_dealt, blow))))
        if budget.first_time((_landed, run, inputs.victim, hits)):
            spans = [stun_span(blow, wild) for blow in run]
            most = inputs.victim.stun or hits * sum(spans)
            later_blows = hits - 1 + (len(run) - 1) * hits * (hits + 1) // 2
            longest = min(most, max(spans))
            spaced = _USUAL_STATES * (min(most, hits * sum(spans)) + longest)
            budget.spend(
                _EACH_BLOW + later_blows * (_EACH_BLOW + _USUAL_STATES * convolving(spaced, longest))
            )


def volley(
    attack: Callable[[int, State], AttackInputs],
    attacks: int,
    wound: Wound,
    stun_left: int,
    budget: WorkBudget,
) -> Volley:
    """`attack` gives the inputs of each, from 0, against the target in a state. They stop at a fall."""
    standing: Spread = {(0, wound): certainly(0)}
    expected = knockout = 0.0
    for number in range(attacks):
        parts = []
        for (shaken, now), lost in standing.items():
            inputs = attack(number, (shaken, now))
            _pay_for_a_try(inputs, budget)
            spread, dealt = _one_try(inputs)
            budget.spend(len(spread) * convolving(len(lost), max(map(len, spread.values()))))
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
