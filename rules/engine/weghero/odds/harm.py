"""The odds of what damage does: STUN, shaken, wounds and a knockout."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from rules.engine.core.work import convolving
from rules.engine.weghero.combat import chart
from rules.engine.weghero.combat.chart import Wound
from rules.engine.weghero.effects.kind import AIMED
from rules.engine.weghero.fighter import FightRules
from rules.engine.weghero.odds import tables
from rules.engine.weghero.odds.inputs import Blow, Case, Victim
from rules.engine.weghero.odds.totals import Chances, added, at_least, fixed, mean, span

_LADDER = tuple(Wound)
LEVELS = chart.TOP_RUNG + 1
_PAIRS_OF_WOUNDS = len(_LADDER) * (len(_LADDER) + 1) // 2  # before and after a blow


class HarmOdds(Struct, frozen=True):
    """What the target comes to, given a hit. With Autofire or linked powers, it is all of them together."""

    stun: Chances
    mean_stun: float
    shaken: tuple[float, ...]  # the chance of at least 0, 1, 2, 3 and 4 levels
    wound: tuple[float, ...]  # the chance of ending at least at each step of the ladder, by `Wound`
    wounding: float  # the chance of ending with a worse wound than now
    knockout: float  # out, by STUN or by wounds


class DamageDistribution(Struct, frozen=True):
    """Blows so far. STUN and wounds are counted together, as a knockout can come of either."""

    hurt: Chances  # a row for each wound, a column for each amount of STUN
    shaken: Chances  # the chance that the worst level is at most 0, 1, 2, 3, and any
    times: int = 1  # of one blow alone, how many times its wound is dealt


@lru_cache(maxsize=64)
def harmful(cases: tuple[Case, ...]) -> Mapping[tuple[Blow, ...], float]:
    """The chance of each run of harmful blows. Which power deals a blow makes no difference to its harm."""
    runs: dict[tuple[Blow, ...], float] = {}
    for share, blows in cases:
        run = tuple(replace(blow, part=0) if blow.part else blow for blow in blows if blow.harms)
        runs[run] = runs.get(run, 0.0) + share
    return runs


def table_work(blow: Blow, wild: bool) -> int:
    """The work of setting every total of a blow against every total of its defense."""
    shifted = max(0, blow.plus) + blow.needs  # each total that this adds is read off the chart by itself
    return 100 + 2 * shifted + _roll_span(blow, wild) * (span(blow.defense, wild) + blow.needs) // 30


def stun_span(blow: Blow, wild: bool) -> int:
    return _roll_span(blow, wild) * blow.vulnerability // 100


def _roll_span(blow: Blow, wild: bool) -> int:
    return span(blow.pips, wild) + max(0, blow.plus)


def harm_work(cases: tuple[Case, ...], most_hits: int, wild: bool) -> int:
    """The work of `damage_in_all`."""
    runs = harmful(cases)
    work = sum(table_work(blow, wild) for blow in {blow for run in runs for blow in run})
    for run in filter(None, runs):
        spans = [stun_span(blow, wild) for blow in run]
        strikes = most_hits + (len(run) - 1) * most_hits * (most_hits + 1) // 2
        if strikes > 1:
            work += strikes * (30 + _PAIRS_OF_WOUNDS * convolving(most_hits * sum(spans) // 2, max(spans)))
    return work


def hurt_table(blow: Blow, rules: FightRules, shape: tables.Shape) -> tuple[tables.Table, int]:
    """Wound and STUN in one number: the place in `tables.DEALT` × `amounts` + STUN. With it, `amounts`."""
    stun = tables.margins(shape)
    if blow.nnd:
        stun = stun[[chart.defense_to_stun(defense, nnd=True) for defense in range(shape[0])]]
    if blow.vulnerability != 100 or blow.reduction or blow.least:
        scaled = [
            chart.scaled_stun(each, blow.vulnerability, blow.reduction, blow.least)
            for each in range(shape[1])
        ]
        stun = np.array(scaled)[stun]
    amounts = int(stun[0, -1]) + 1
    if not AIMED[blow.kind].wounds:
        return stun, amounts
    wounds = tables.wounds(shape, rules)
    if blow.split_wounds:
        wounds = wounds[:, [chart.split_damage(damage) for damage in range(shape[1])]]
    return wounds * amounts + stun, amounts


def shaken_table(blow: Blow, shape: tables.Shape) -> tables.Table:
    return tables.rungs(shape) if blow.shakes else np.zeros(shape, np.intp)


@lru_cache(maxsize=512)
def damage_of(blow: Blow, rules: FightRules) -> DamageDistribution:
    """One blow alone. Its rows are those of `tables.DEALT`, whatever the target already has."""
    damage, defense = blow.rolls(rules.wild_die), blow.defenses(rules.wild_die)
    shape = len(defense), len(damage)
    outcomes, amounts = hurt_table(blow, rules, shape)
    cells = tables.pairs(damage, defense)
    hurt = tables.weighed(outcomes, cells, len(tables.DEALT) * amounts).reshape(-1, amounts)
    return DamageDistribution(
        hurt, tables.weighed(shaken_table(blow, shape), cells, LEVELS).cumsum(), 1 + blow.split_wounds
    )


@lru_cache(maxsize=32)
def _steps(current: Wound, lethal: bool, times: int) -> Chances:
    """Turns rows of the wound dealt into rows of the wound that it leaves."""
    steps = np.zeros((len(_LADDER), len(tables.DEALT)))
    for row, dealt in enumerate(tables.DEALT):
        steps[chart.wound_after(current, dealt, lethal=lethal, times=times), row] = 1.0
    return steps


def _struck(
    so_far: DamageDistribution | None, blow: DamageDistribution, victim: Victim, lethal: bool
) -> DamageDistribution:
    if so_far is None:
        return DamageDistribution(_steps(victim.wound, lethal, blow.times) @ blow.hurt, blow.shaken)
    hurt = np.zeros((len(_LADDER), so_far.hurt.shape[1] + blow.hurt.shape[1] - 1))
    for current, before in zip(_LADDER, so_far.hurt, strict=True):
        if before.any():
            for left, stun in enumerate(_steps(current, lethal, blow.times) @ blow.hurt):
                if stun.any():
                    hurt[left] += np.convolve(before, stun)
    return DamageDistribution(hurt, so_far.shaken * blow.shaken)


def _untouched(victim: Victim) -> DamageDistribution:
    hurt = np.zeros((len(_LADDER), 1))
    hurt[victim.wound] = 1.0
    return DamageDistribution(hurt, np.ones(LEVELS))


def _after_hits(
    blows: list[DamageDistribution], hits: list[float], victim: Victim, lethal: bool
) -> list[tuple[float, DamageDistribution]]:
    """The damage of each number of hits. As in play, each effect lands all its shots before the next."""
    outcomes, first = [], None
    for count, chance in enumerate(hits, 1):
        so_far = first = _struck(first, blows[0], victim, lethal)
        for blow in blows[1:]:
            for _ in range(count):
                so_far = _struck(so_far, blow, victim, lethal)
        outcomes.append((chance, so_far))
    return outcomes


def damage_in_all(
    cases: tuple[Case, ...], hits: list[float], victim: Victim, lethal: bool, rules: FightRules
) -> DamageDistribution:
    """`hits` has the chance of one hit, two and so on, given that there is any. STUN left plays no part."""
    outcomes: list[tuple[float, DamageDistribution]] = []
    for run, share in harmful(cases).items():
        alone = [damage_of(blow, rules) for blow in run]
        ways = _after_hits(alone, hits, victim, lethal) if alone else [(1.0, _untouched(victim))]
        outcomes += [(share * chance, outcome) for chance, outcome in ways]
    hurt, shaken = outcomes[0][0] * outcomes[0][1].hurt, outcomes[0][0] * outcomes[0][1].shaken
    for chance, outcome in outcomes[1:]:
        hurt, shaken = added(hurt, chance * outcome.hurt), shaken + chance * outcome.shaken
    return DamageDistribution(hurt, shaken)


def knockout_chance(damage: DamageDistribution, wound: Sequence[float], stun: int | None) -> float:
    """By a `wound`, whose chances are as `HarmOdds` has them, or by losing the `stun` that is left."""
    chance = wound[Wound.INCAPACITATED]
    if stun is not None and stun < damage.hurt.shape[1]:
        chance += float(damage.hurt[: Wound.INCAPACITATED, max(0, stun) :].sum())
    return min(1.0, chance)


def harm_odds(damage: DamageDistribution, victim: Victim) -> HarmOdds:
    stun = fixed(damage.hurt.sum(axis=0))
    wound = (*at_least(damage.hurt.sum(axis=1)), 0.0)
    *lesser, whole = damage.shaken.tolist()
    return HarmOdds(
        stun,
        mean(stun),
        (1.0, *(max(0.0, whole - chance) for chance in lesser)),
        wound[:-1],
        wound[victim.wound + 1],
        knockout_chance(damage, wound, victim.stun),
    )
