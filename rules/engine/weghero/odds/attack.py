"""The odds of a whole attack, from its `AttackInputs`."""

from functools import lru_cache

import numpy as np
from msgspec import Struct

from rules.engine.core.work import WorkBudget
from rules.engine.weghero.combat import chart
from rules.engine.weghero.fighter import EffectKind
from rules.engine.weghero.odds import rolls, tables
from rules.engine.weghero.odds.harm import HarmOdds, harm_odds, harm_work, table_work
from rules.engine.weghero.odds.inputs import AttackInputs, Blow
from rules.engine.weghero.odds.totals import Chances, added, certainly, fixed, totals

_BY_DIFFERENCE: dict[EffectKind, tables.Rule] = {
    EffectKind.ADJUST: chart.pips_adjusted,
    EffectKind.BLIND: chart.rounds_blind,
}


class EffectOdds(Struct, frozen=True):
    """An effect other than harm, given a hit.

    Its amounts are rungs, pips adjusted, rounds blind or the Healing roll. For a hold, or damage to
    an object, 1 is held or broken. 0 is always nothing.
    """

    blow: Blow
    amounts: Chances

    @property
    def chance(self) -> float:
        return min(1.0, float(self.amounts[1:].sum()))


class AttackOdds(Struct, frozen=True):
    hit: float  # it activates, and hits at least once
    mean_hits: float  # given a hit
    harm: HarmOdds  # all zero if nothing in the attack does damage
    results: tuple[EffectOdds, ...]

    @property
    def expected_stun(self) -> float:
        """For each try, counting a miss as 0."""
        return self.hit * self.harm.mean_stun

    @property
    def knockout(self) -> float:
        """For each try."""
        return self.hit * self.harm.knockout


def _scored(setup: AttackInputs) -> list[float]:
    """The chance of one hit, two and so on, once it has activated."""
    return rolls.hits_scored(setup.to_hit, setup.rules.wild_die).tolist()[1:] if setup.to_hit else [1.0]


def chance_to_land(setup: AttackInputs) -> float:
    """That it activates, and hits at least once."""
    return min(1.0, sum(_scored(setup))) * rolls.chance_to_activate(setup.activation)


def odds_of(setup: AttackInputs, budget: WorkBudget | None = None) -> AttackOdds:
    """Raises TooMuchWork. With no `budget`, this is the whole question."""
    budget = budget or WorkBudget()
    if budget.first_time(setup):
        budget.spend(_work(setup))
    return _odds(setup)


@lru_cache(maxsize=2048)
def _work(setup: AttackInputs) -> int:
    wild, hits = setup.rules.wild_die, setup.most_hits
    others = (blow for _, blows in setup.cases for blow in blows if not blow.harms)
    effects = sum(table_work(blow, wild) + 20 * hits for blow in others)
    return rolls.to_hit_work(setup.to_hit, wild) + harm_work(setup.cases, hits, wild) + effects


@lru_cache(maxsize=2048)
def _odds(setup: AttackInputs) -> AttackOdds:
    scored = _scored(setup)
    lands = sum(scored)
    hits = [chance / lands for chance in scored] if lands else [1.0]
    return AttackOdds(
        chance_to_land(setup),
        sum(count * chance for count, chance in enumerate(hits, 1)),
        harm_odds(setup.cases, hits, setup.victim, setup.lethal, setup.rules),
        _results(setup, hits),
    )


def _results(setup: AttackInputs, hits: list[float]) -> tuple[EffectOdds, ...]:
    found: dict[int, EffectOdds] = {}
    for share, blows in setup.cases:
        for blow in blows:
            if not blow.harms:
                once = _amounts(blow, setup.rules.wild_die)
                amounts = found[blow.part].amounts if blow.part in found else np.zeros(1)
                for count, chance in enumerate(hits, 1):
                    amounts = added(amounts, share * chance * _repeated(blow, once, count))
                found[blow.part] = EffectOdds(blow, amounts)
    for result in found.values():
        # In the other cases its power did not activate.
        result.amounts[0] = 1.0 - result.chance
        fixed(result.amounts)
    return tuple(found[part] for part in sorted(found))


def _amounts(blow: Blow, wild: bool) -> Chances:
    if blow.certain:
        is_empty = blow.kind is EffectKind.HOLD and not blow.pips
        return certainly(0 if is_empty else 1)
    roll, defense = totals(blow.pips, wild), totals(blow.defense, wild)
    shape = len(defense), len(roll)
    if blow.at_object:
        return tables.weighed(tables.breakages(shape), tables.pairs(roll, defense))
    if blow.kind in _BY_DIFFERENCE:
        return tables.contest(_BY_DIFFERENCE[blow.kind], roll, defense)
    if blow.kind is EffectKind.HEAL:
        return roll
    return tables.weighed(tables.rungs(shape), tables.pairs(roll, defense))


def _repeated(blow: Blow, once: Chances, count: int) -> Chances:
    """After `count` hits. On a ladder the last that takes hold stands, and otherwise the greatest."""
    if count == 1:
        return once
    if blow.kind is not EffectKind.LADDER:
        greatest: Chances = np.diff(once.cumsum() ** count, prepend=0.0)
        return greatest
    amounts: Chances = once * sum(once[0] ** resisted for resisted in range(count))
    amounts[0] = once[0] ** count
    return amounts
