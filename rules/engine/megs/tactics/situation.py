"""What things are worth to whoever is to act. The unit is the whole strength of their own side.

A fight is taken as a race, in which each side wears the other down. Hero Points count as so much more to wear
down, since Last Ditch Defense turns them into RAPs. That paces them: the fewer are left, the dearer each is.
"""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from rules.engine.fight.draft import FightDraft
from rules.engine.fight.rolls import Rehearsal
from rules.engine.forecast.playbook import standing
from rules.engine.megs.combat.condition import POOLS, MegsCombatant, MegsDraft, MegsFight, block_of, current
from rules.engine.megs.combat.system import MEGS
from rules.engine.megs.sheet.block import Attribute
from rules.engine.megs.tactics.matchups import Matchups, at_rest
from rules.engine.megs.tactics.spending import Payoff

LEAST_THREAT = 0.01  # with Hero Points and luck, anyone can do some harm
MOST_ROUNDS = 6  # that anything is planned for
_SAMPLED = 3  # of the other side, to judge a change by


class Situation:
    def __init__(self, matchups: Matchups, fight: MegsFight, me: MegsCombatant) -> None:
        self.matchups, self.fight, self.me = matchups, fight, me
        everyone = standing(MEGS, fight)
        self.friends = [each for each in everyone if each.side is me.side]
        self.enemies = [each for each in everyone if each.side is not me.side]
        self._threats = self._mean_threats(self.friends, self.enemies)
        self._threats |= self._mean_threats(self.enemies, self.friends)
        self._lives = {each.id: self._lives_of(each) for each in everyone}
        self._ours, self._theirs = self._totals(self.friends), self._totals(self.enemies)
        (our_threat, our_lives), (their_threat, their_lives) = self._ours, self._theirs
        to_win, to_lose = their_lives / our_threat, our_lives / their_threat
        self.rounds = max(1.0, min(to_win, MOST_ROUNDS))  # that a gain or a loss will matter for
        # Enemies who will be beaten long before they could win are worth only the harm that they will do.
        self._danger = min(1.0, to_win / to_lose)
        self.round_of_ours = self._danger / their_lives  # what a rate of 1 is worth, kept up for a round
        self.round_of_theirs = self.round_of_ours * our_threat / their_threat

    def _mean_threats(
        self, side: Sequence[MegsCombatant], others: Sequence[MegsCombatant]
    ) -> dict[str, float]:
        copies, targets = Counter(each.sheet for each in others), _one_of_each_at_rest(others)
        by_sheet = {
            attacker.sheet: sum(
                self.matchups.of(self.fight, attacker, target).threat * copies[target.sheet]
                for target in targets
            )
            for attacker in _one_of_each_at_rest(side)
        }
        return {each.id: LEAST_THREAT + by_sheet[each.sheet] / len(others) for each in side}

    def _totals(self, side: Sequence[MegsCombatant]) -> tuple[float, float]:
        return sum(self._threats[each.id] for each in side), sum(self._lives[each.id] for each in side)

    def _lives_of(self, combatant: MegsCombatant) -> float:
        pool = weakest_pool(self.fight, combatant)
        return self.stamina(combatant, pool) / max(1, block_of(self.fight, combatant).stat(pool))

    def stamina(self, combatant: MegsCombatant, pool: Attribute) -> float:
        """The RAPs that it takes to wear them down."""
        left = max(1, current(self.fight, combatant, pool))
        return left + _in_reserve(combatant) / self.fight.rules.last_ditch_price

    def worth(self, combatant: MegsCombatant) -> float:
        """Of all that is left of them. A friend who is down is taken to be like the rest."""
        if combatant.id not in self._lives:
            return 1 / len(self.friends)
        is_friend = combatant.side is self.me.side
        threat, lives = self._ours if is_friend else self._theirs
        share = (self._threats[combatant.id] / threat + self._lives[combatant.id] / lives) / 2
        return share if is_friend else share * self._danger

    def worth_of_newcomer(self, fight: MegsFight, ally: MegsCombatant) -> float:
        """The harm that they will do, and a round of one enemy's spent on them."""
        foes = _sample(self.enemies)
        harm = sum(self.matchups.of(fight, ally, each).harm for each in foes) / len(foes)
        drawn = self._theirs[0] / len(self.enemies) * self.round_of_theirs / (len(self.friends) + 1)
        return harm * self.round_of_ours * max(1.0, self.rounds - 1) + drawn

    def trial(self) -> MegsDraft:
        """A copy to try something on, in which my rolls go well."""
        return FightDraft(MEGS, self.fight, Rehearsal(self.me.id))

    def gain_each_round(
        self, before: MegsCombatant, after: MegsCombatant, against: Sequence[MegsCombatant] = ()
    ) -> float:
        """What my side gains by this change to someone. An enemy who is hindered draws all our attacks."""
        is_friend, of = before.side is self.me.side, partial(self.matchups.of, self.fight)
        side = self.enemies if is_friend else self.friends
        others = against or _sample(side)
        dealt = sum(of(after, each).threat - of(before, each).threat for each in others) / len(others)
        taken = sum(of(each, after).harm - of(each, before).harm for each in others) * len(side) / len(others)
        if is_friend:
            return dealt * self.round_of_ours - taken * self.round_of_theirs / len(self.friends)
        return taken * self.round_of_ours - dealt * self.round_of_theirs

    def a_rap(self, combatant: MegsCombatant, pool: Attribute) -> float:
        return self.worth(combatant) / self.stamina(combatant, pool)

    def a_point(self, combatant: MegsCombatant) -> float:
        """What one of their Hero Points is worth if it is kept."""
        return self.a_rap(combatant, weakest_pool(self.fight, combatant)) / self.fight.rules.last_ditch_price

    def damage(self, target: MegsCombatant, pool: Attribute) -> Payoff:
        """RAPs past what Last Ditch Defense can cancel fell them, and cost them a desperation recovery."""
        rules, left, points = self.fight.rules, current(self.fight, target, pool), _in_reserve(target)
        if left <= 0:
            return ()
        felling = left + min(block_of(self.fight, target).stat(pool), points // rules.last_ditch_price)
        felled = left + min(points, rules.desperation_price) / rules.last_ditch_price
        each = self.a_rap(target, pool)
        return *[each] * (felling - 1), each * max(1, felled - felling + 1)


def _one_of_each_at_rest(side: Sequence[MegsCombatant]) -> list[MegsCombatant]:
    return [at_rest(each) for each in {each.sheet: each for each in side}.values()]


def _sample(side: Sequence[MegsCombatant]) -> list[MegsCombatant]:
    return list({each.sheet: each for each in side}.values())[:_SAMPLED]


def weakest_pool(fight: MegsFight, combatant: MegsCombatant) -> Attribute:
    lost = combatant.condition.lost
    harmed = (pool for pool in POOLS if pool in lost)
    return min(harmed, key=lambda pool: current(fight, combatant, pool), default="body") if lost else "body"


def _in_reserve(combatant: MegsCombatant) -> int:
    return 0 if combatant.condition.last_ditch == "never" else combatant.condition.hero_points
