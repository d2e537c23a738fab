"""What each attack of one stance is worth against another, by the exact odds."""

from functools import cached_property

from rules.engine.weghero.combat import arsenal, hits
from rules.engine.weghero.combat.aim import Aim, AttackOptions, leaves_trait_open
from rules.engine.weghero.combat.attack import linked_ready
from rules.engine.weghero.combat.chart import TOP_RUNG
from rules.engine.weghero.combat.condition import HeroFight
from rules.engine.weghero.combat.pools import action_penalty
from rules.engine.weghero.fighter import Ability, EffectKind, Fighter
from rules.engine.weghero.odds.aimed import setup_of
from rules.engine.weghero.odds.attack import EffectOdds, odds_of
from rules.engine.weghero.odds.inputs import AttackInputs, Victim
from rules.engine.weghero.odds.rolls import chance_to_activate
from rules.engine.weghero.odds.totals import mean
from rules.engine.weghero.tactics import worth
from rules.engine.weghero.tactics.plain import OPEN_TRAIT
from rules.engine.weghero.tactics.profiles import ONE, OTHER, Profile, Profiles, face_off, sandbox

MOST_ACTIONS = 6
ANOTHER_ACTION = 1.05  # it must promise this much more, as its owner may be shaken or down by then
_WEAKENING = EffectKind.ADJUST, EffectKind.BLIND


def hostile_attacks(fighter: Fighter) -> list[Ability]:
    """Awe and Terrify do the same, so the better one stands for both."""
    presence = max(arsenal.AWE, arsenal.TERRIFY, key=lambda each: fighter.skills[each.key].bought)
    aimed = [each for each in arsenal.aimed_powers(fighter) if not arsenal.is_friendly(each.effects[0])]
    return [*aimed, arsenal.PUNCH, presence]


def open_trait(ability: Ability) -> str:
    return OPEN_TRAIT if any(map(leaves_trait_open, ability.effects)) else ""


class Matchup:
    """One attack by one stance on another."""

    def __init__(self, matchups: "Matchups", attacker: Profile, target: Profile, ability: Ability) -> None:
        self.matchups, self.attacker, self.target, self.ability = matchups, attacker, target, ability
        pair, aim = self._aimed()
        self.setup = setup_of(pair, aim, pair.combatants[OTHER])
        self.is_blow, self.area, self.mental = (
            arsenal.is_blow(ability, aim.effect),
            aim.area,
            aim.effect.mental,
        )
        self.harms = any(blow.harms for _, blows in self.setup.cases for blow in blows)
        self._activates = chance_to_activate(self.setup.activation)
        self._tries: dict[tuple[int, int, int], tuple[int, float]] = {}
        self._harm: dict[tuple[int, int], float] = {}

    def _aimed(self) -> tuple[HeroFight, Aim]:
        """Made afresh each time, as thousands of shots are kept."""
        pair = face_off(self.attacker, self.target)
        return pair, Aim(pair.combatants[ONE], self.ability, AttackOptions(trait=open_trait(self.ability)))

    def lands(self, ocv_levels: int, dcv_levels: int, actions: int) -> float:
        """The hits to expect from one action."""
        to_hit = self.setup.to_hit
        if to_hit is None:
            return self._activates
        if self.mental:
            ocv_levels = dcv_levels = 0
        ocv, dcv = to_hit.ocv + ocv_levels + action_penalty(actions), to_hit.dcv + dcv_levels
        shots = to_hit.shots if self.harms else 1
        return self._activates * worth.mean_hits(ocv, dcv, to_hit.number, shots, self.setup.rules.wild_die)

    def tries(self, ocv_levels: int, dcv_levels: int, most: int = MOST_ACTIONS) -> tuple[int, float]:
        """The number of actions that lands the most hits, and the hits of each."""
        key = ocv_levels, dcv_levels, most
        if key not in self._tries:
            best = 1, self.lands(ocv_levels, dcv_levels, 1)
            for actions in range(2, most + 1 if self.setup.to_hit else 0):
                each = self.lands(ocv_levels, dcv_levels, actions)
                if actions * each <= ANOTHER_ACTION * best[0] * best[1]:
                    break
                best = actions, each
            self._tries[key] = best
        return self._tries[key]

    def harm(self, pips: int, stun: int) -> float:
        """The worth of a hit's damage with more `pips`, on a target with this much `stun` left."""
        if not self.harms:
            return 0.0
        if (pips, stun) not in self._harm:
            victim = Victim(stun, self.target.condition.wound)
            self._harm[pips, stun] = worth.harm_worth(self.setup.cases, pips, victim, self.setup.rules)
        return self._harm[pips, stun]

    @cached_property
    def results(self) -> tuple[EffectOdds, ...]:
        """All that a hit does besides damage."""
        if all(blow.harms for _, blows in self.setup.cases for blow in blows):
            return ()
        return odds_of(
            AttackInputs(None, worth.with_more_dice(self.setup.cases, 0), self.setup.rules)
        ).results

    @cached_property
    def control(self) -> float:
        return min(1.0, sum(self._worth_of(result) for result in self.results if result.chance > 0.01))

    @cached_property
    def openings(self) -> list[tuple[Profile, float]]:
        """How a hit leaves the target for the attacker's friends, and for how many rounds on average."""
        lasting = [each for each in self.results if each.blow.kind in _WEAKENING and each.chance > 0.01]
        return [(after, each.chance * rounds) for each in lasting for after, rounds in [self.typical(each)]]

    def typical(self, result: EffectOdds) -> tuple[Profile, float]:
        """The target after a middling success, and for how many rounds that counts."""
        amount = max(1, round(mean(result.amounts) / result.chance))
        draft = sandbox(face_off(self.attacker, self.target))
        adjusts = result.blow.kind is EffectKind.ADJUST
        hits.land(draft, self._hit(result), 2 * amount if adjusts else 1)
        # An adjustment fades, so on average it is at half strength.
        rounds = worth.ROUNDS_AHEAD if result.blow.certain else (amount + 1) / 2 if adjusts else amount
        return self.matchups.stances.of(draft.fight, draft[OTHER]), min(worth.ROUNDS_AHEAD, rounds)

    @property
    def _round(self) -> float:
        return self.matchups.lost_round(self.attacker, self.target)

    def _hit(self, result: EffectOdds) -> hits.Hit:
        pair, aim = self._aimed()
        return aim.hits(pair, pair.combatants[OTHER], linked_ready(pair, aim))[result.blow.part]

    def _worth_of(self, result: EffectOdds) -> float:
        kind = result.blow.kind
        if kind in (EffectKind.LADDER, EffectKind.PRESENCE):
            return 0.0 if self.target.idle else self._rungs_worth(result)
        if kind not in (*_WEAKENING, EffectKind.HOLD):
            return 0.0
        after, rounds = self.typical(result)
        lasting = self.matchups.setback(self.attacker, self.target, after) * rounds
        if kind is EffectKind.HOLD:
            # It costs them no more than the actions that it takes to break.
            breaks = worth.chance_to_beat(blows_of(after)[0][1], result.blow.pips, self.setup.rules.wild_die)
            lasting = min(lasting, self._round * worth.STRUGGLE / max(breaks, 0.01))
        return result.chance * lasting

    def _rungs_worth(self, result: EffectOdds) -> float:
        rungs = [*result.amounts.tolist(), *[0.0] * TOP_RUNG]
        overcome = sum(rungs[worth.OVERCOME_AT :])
        if result.blow.kind is EffectKind.PRESENCE:
            return float(self._round * (worth.HAMPERED * rungs[2] + overcome))
        key = self._hit(result).ability.key
        if key not in worth.OVERCOMING:
            return 0.0
        turned = rungs[worth.TURNED_AT] if key == worth.MIND_CONTROL else 0.0
        rounds = worth.rounds_overcome(result.blow.pips, result.blow.defense, self.setup.rules.wild_die)
        return float(self._round * rounds * (overcome + turned / 2))


def blows_of(stance: Profile) -> list[tuple[Ability, int]]:
    """What they could break an Entangle with, and its dice, hardest first."""
    pair = face_off(stance, stance)
    me = pair.combatants[ONE]
    blows = [each for each in hostile_attacks(stance.fighter) if each.kind is EffectKind.DAMAGE]
    return sorted(
        ((each, arsenal.own_dice(pair, me, each).pips) for each in blows), key=lambda blow: -blow[1]
    )


class Matchups:
    def __init__(self) -> None:
        self.stances = Profiles()
        self.shots: dict[tuple[Profile, Profile, str], Matchup] = {}
        self._rates: dict[tuple[Profile, Profile, int], float] = {}

    def shot(self, attacker: Profile, target: Profile, ability: Ability) -> Matchup:
        key = attacker, target, ability.id
        if key not in self.shots:
            self.shots[key] = Matchup(self, attacker, target, ability)
        return self.shots[key]

    def rate(self, attacker: Profile, target: Profile, dcv_levels: int = 0) -> float:
        """The worth of the damage that one could do the other in a round, with levels evenly split."""
        key = attacker, target, dcv_levels
        if key not in self._rates:
            levels, best = attacker.fighter.combat_levels, 0.0
            for ability in hostile_attacks(attacker.fighter):
                deals = ability.kind in (EffectKind.DAMAGE, EffectKind.MENTAL_DAMAGE)
                if deals and (ability.effects[0].ranged or not attacker.held):
                    shot = self.shot(attacker, target, ability)
                    actions, lands = shot.tries(levels // 2, dcv_levels)
                    harm = shot.harm(levels - levels // 2 if shot.is_blow else 0, target.fighter.stun)
                    best = max(best, worth.over_several(lands * harm, actions, 1))
            self._rates[key] = best
        return self._rates[key]

    def lost_round(self, enemy: Profile, loser: Profile) -> float:
        return min(worth.MOST_ROUND, max(worth.LEAST_ROUND, self.rate(enemy, loser)))

    def setback(self, enemy: Profile, before: Profile, after: Profile) -> float:
        """What a round spent as `after` costs someone: the harm they no longer do, and the more they take."""
        threat = self.rate(before, enemy)
        blunted = 1 - self.rate(after, enemy) / threat if threat > 0.01 else 0.0
        opened = self.rate(enemy, after) - self.rate(enemy, before)
        return self.lost_round(enemy, before) * max(0.0, blunted) + max(0.0, opened)
