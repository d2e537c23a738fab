"""The odds of a whole attack, from its `AttackInputs`."""

from functools import lru_cache

import numpy as np
from msgspec import Struct

from rules.engine.core.work import WorkBudget
from rules.engine.weghero.effects.kind import AIMED
from rules.engine.weghero.odds import rolls, tables
from rules.engine.weghero.odds.harm import HarmOdds, damage_in_all, harm_odds, harm_work, table_work
from rules.engine.weghero.odds.inputs import AttackInputs, Blow
from rules.engine.weghero.odds.totals import Chances, added, certainly, fixed


class EffectOdds(Struct, frozen=True):
    """An effect other than harm, given a hit.

    Its amounts are those of its kind, such as rungs or rounds. 0 is always nothing.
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
        """The STUN of a try, counting a miss as 0."""
        return self.hit * self.harm.mean_stun

    @property
    def knockout(self) -> float:
        """The chance that a try knocks them out."""
        return self.hit * self.harm.knockout


def _scored(inputs: AttackInputs) -> list[float]:
    """The chance of one hit, two and so on, once it has activated."""
    return rolls.hits_scored(inputs.to_hit, inputs.rules.wild_die).tolist()[1:] if inputs.to_hit else [1.0]


def chance_to_land(inputs: AttackInputs) -> float:
    """That it activates, and hits at least once."""
    return min(1.0, sum(_scored(inputs))) * inputs.works


def odds_of(inputs: AttackInputs, budget: WorkBudget | None = None) -> AttackOdds:
    """Raises TooMuchWork. With no `budget`, this is the whole question."""
    budget = budget or WorkBudget()
    if budget.first_time(inputs):
        budget.spend(work_of(inputs))
    return _odds(inputs)


@lru_cache(maxsize=2048)
def work_of(inputs: AttackInputs) -> int:
    wild, hits = inputs.rules.wild_die, inputs.most_hits
    others = (blow for _, blows in inputs.cases for blow in blows if not blow.harms)
    effects = sum(table_work(blow, wild) + 20 * hits for blow in others)
    return rolls.to_hit_work(inputs.to_hit, wild) + harm_work(inputs.cases, hits, wild) + effects


@lru_cache(maxsize=2048)
def _odds(inputs: AttackInputs) -> AttackOdds:
    scored = _scored(inputs)
    lands = sum(scored)
    hits = [chance / lands for chance in scored] if lands else [1.0]
    return AttackOdds(
        chance_to_land(inputs),
        sum(count * chance for count, chance in enumerate(hits, 1)),
        harm_odds(
            damage_in_all(inputs.cases, hits, inputs.victim, inputs.lethal, inputs.rules), inputs.victim
        ),
        _results(inputs, hits),
    )


def _results(inputs: AttackInputs, hits: list[float]) -> tuple[EffectOdds, ...]:
    found: dict[int, EffectOdds] = {}
    for share, blows in inputs.cases:
        for blow in blows:
            if not blow.harms:
                once = _amounts(blow, inputs.rules.wild_die)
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
    kind = AIMED[blow.kind]
    if blow.certain:
        return certainly(kind.sure_amount(blow.pips))
    roll, defense = blow.rolls(wild), blow.defenses(wild)
    if kind.scale == "multiple":
        table = tables.steps(kind.amount, kind.most, (len(defense), len(roll)))
        return tables.weighed(table, tables.pairs(roll, defense))
    return tables.contest(kind.amount, roll, defense if kind.scale == "margin" else certainly(0))


def _repeated(blow: Blow, once: Chances, count: int) -> Chances:
    """The amounts after `count` hits, of which either the last that takes hold or the greatest stands."""
    if count == 1:
        return once
    if not AIMED[blow.kind].latest_stands:
        greatest: Chances = np.diff(once.cumsum() ** count, prepend=0.0)
        return greatest
    amounts: Chances = once * sum(once[0] ** resisted for resisted in range(count))
    amounts[0] = once[0] ** count
    return amounts
