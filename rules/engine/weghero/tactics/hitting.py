"""How often an attack hits, and what its damage is worth. Many matchups share each answer."""

from functools import cache, cached_property

from msgspec import Struct

from rules.engine.weghero.combat.chart import Wound
from rules.engine.weghero.combat.pools import action_penalty
from rules.engine.weghero.fighter import FightRules
from rules.engine.weghero.odds.attack import odds_of
from rules.engine.weghero.odds.inputs import AttackInputs, Blow, Case, ToHit, Victim
from rules.engine.weghero.odds.totals import mean
from rules.engine.weghero.tactics import worth

MOST_ACTIONS = 6
ANOTHER_ACTION = 1.05  # it must promise this much more, as its owner may be shaken or down by then


class Accuracy:
    def __init__(self, to_hit: ToHit | None, works: float, mental: bool, delayed: bool, wild: bool) -> None:
        self.to_hit, self.works, self.mental, self.delayed, self.wild = to_hit, works, mental, delayed, wild
        self.lands, self.tries = cache(self._lands), cache(self._tries)

    def _lands(self, ocv_levels: int, dcv_levels: int, actions: int) -> float:
        """The hits to expect from one action."""
        if (to_hit := self.to_hit) is None:
            return self.works
        if self.mental:
            ocv_levels = dcv_levels = 0
        ocv, dcv = to_hit.ocv + ocv_levels + action_penalty(actions), to_hit.dcv + dcv_levels
        return self.works * worth.mean_hits(ocv, dcv, to_hit.number, to_hit.shots, self.wild)

    def _tries(self, ocv_levels: int, dcv_levels: int, most: int) -> tuple[int, float]:
        """The number of actions that lands the most hits, and the hits of each."""
        best = 1, self.lands(ocv_levels, dcv_levels, 1)
        for actions in range(2, most + 1 if self.to_hit and not self.delayed else 0):
            each = self.lands(ocv_levels, dcv_levels, actions)
            if actions * each <= ANOTHER_ACTION * best[0] * best[1]:
                break
            best = actions, each
        return best


class LikelyResult(Struct, frozen=True):
    blow: Blow
    amounts: list[float]
    chance: float
    middling: int  # the amount of a success, on average


class HitWorth:
    """`repeats` are the blows of later rounds, and `fed` is the worth of what Absorption gains."""

    def __init__(
        self, cases: tuple[Case, ...], repeats: tuple[Case, ...], fed: float, wound: Wound, rules: FightRules
    ) -> None:
        self.cases, self.repeats, self.fed, self.wound, self.rules = cases, repeats, fed, wound, rules
        self.harms = any(blow.harms for _, blows in cases for blow in blows)
        self.only_harms = all(blow.harms for _, blows in cases for blow in blows)
        self.harm = cache(self._harm)

    @cached_property
    def results(self) -> list[LikelyResult]:
        """All that it is at all likely to do besides damage."""
        if self.only_harms:
            return []
        odds = odds_of(AttackInputs(None, worth.with_more_dice(self.cases, 0), self.rules))
        return [
            LikelyResult(each.blow, each.amounts.tolist(), chance, max(1, round(mean(each.amounts) / chance)))
            for each in odds.results
            if (chance := each.chance) > 0.01
        ]

    def _harm(self, pips: int, stun: int) -> float:
        """The worth of a hit's damage with more `pips`, on a target with this much `stun` left."""
        if not self.harms:
            return 0.0
        victim = Victim(stun, self.wound)
        harm = worth.harm_worth(self.cases, pips, victim, self.rules)
        if self.repeats:
            again = worth.harm_worth(self.repeats, 0, victim, self.rules)
            harm += (1 - harm) * worth.over_several(again, worth.ROUNDS_AHEAD - 1, 1)
        return max(harm - self.fed, harm * worth.LEAST_UNABSORBED)
