"""What each attack of one profile is worth against another, by the exact odds."""

from collections.abc import Hashable
from functools import cache, partial

from msgspec.structs import replace

from rules.engine.core.caches import Answers
from rules.engine.core.refusal import Refused
from rules.engine.weghero.combat import aftermath, arsenal, powers
from rules.engine.weghero.combat.aim import AttackOptions
from rules.engine.weghero.combat.attack_checks import check_targets
from rules.engine.weghero.combat.condition import ENVIRONMENT, HeroFight
from rules.engine.weghero.combat.plan import USUAL, AttackPlan, plan_attack
from rules.engine.weghero.effects.disarm import foci_in_hand
from rules.engine.weghero.effects.kind import AIMED
from rules.engine.weghero.fighter import Ability
from rules.engine.weghero.odds.aimed import inputs_of, only_to_hit
from rules.engine.weghero.odds.inputs import AttackInputs, Case, Victim
from rules.engine.weghero.tactics import backlash, worth
from rules.engine.weghero.tactics.hitting import MOST_ACTIONS, Accuracy, HitWorth
from rules.engine.weghero.tactics.planned import PlannedAttack
from rules.engine.weghero.tactics.profiles import ONE, OTHER, Profile, Profiles, alone
from rules.engine.weghero.tactics.prospects import Aftereffect, EffectProspect
from rules.engine.weghero.tactics.repertoire import DEBRIS, hostile_attacks


class Matchup:
    """An attack on one target, with its odds. Many thousands are kept, so each holds little of its own."""

    __slots__ = (
        "_control",
        "_openings",
        "_taken",
        "accuracy",
        "allowed",
        "attack",
        "hit",
        "matchups",
        "only_harms",
        "target",
    )

    def __init__(self, matchups: "Matchups", attack: PlannedAttack, target: Profile) -> None:
        self.matchups, self.attack, self.target = matchups, attack, target
        pair, plan = attack.against(target)
        them = pair.combatants[OTHER]
        self.allowed = attack.allowed and _can_be_aimed(pair, plan)
        inputs = matchups.inputs_of(attack, target, pair, plan)
        regained, raised = backlash.absorbed(pair, plan)
        fed = worth.ALL_STUN * regained / max(1, target.fighter.stun) + worth.A_PIP * raised
        repeats = self._landing_again(pair, plan) if powers.is_continuous(plan.ability) else ()
        self.hit = matchups.hit_worth(inputs.cases, repeats, fed, them.condition.wound, pair.rules)
        self.only_harms = self.hit.only_harms and not attack.ability.play.cumulative
        to_hit = inputs.to_hit
        if to_hit and not self.hit.harms:  # what only hinders does not add up
            to_hit = replace(to_hit, shots=1)
        self.accuracy = matchups.accuracy(
            to_hit, inputs.works, attack.mental, attack.ability.play.delay > 0, pair.rules.wild_die
        )
        self._taken = backlash.blows_taken(pair, plan, inputs)
        self._control: float | None = None
        self._openings: tuple[tuple[Profile, Profile, float], ...] | None = None

    def _landing_again(self, pair: HeroFight, plan: AttackPlan) -> tuple[Case, ...]:
        ability = self.attack.ability
        if any(
            each.kind == aftermath.CONTINUING and each.power == ability.id for each in self.target.effects
        ):
            return ()
        again = plan_attack(pair, plan.attacker, ability, unaimed=aftermath.CONTINUOUS)
        return inputs_of(pair, again, pair.combatants[OTHER]).cases

    def rate(self, dcv_levels: int) -> float:
        """The worth of a round of it, with levels evenly split."""
        levels = self.attack.attacker.fighter.combat_levels
        actions, lands = self.accuracy.tries(levels // 2, dcv_levels, MOST_ACTIONS)
        harm = self.hit.harm(levels - levels // 2 if self.attack.adds_levels else 0, self.target.fighter.stun)
        return worth.over_several(lands * harm, actions, 1)

    def backlash(self, stun: int) -> float:
        """The worth to the other side of what a hit does to its maker, who has this much `stun` left."""
        if not self._taken:
            return 0.0
        victim = Victim(stun, self.attack.attacker.condition.wound)
        return sum(worth.harm_worth(cases, 0, victim, self.hit.rules) for cases in self._taken)

    def prospects(self) -> list[EffectProspect]:
        """All that a hit is at all likely to do besides damage."""
        return [EffectProspect(self.matchups, self.attack, self.target, each) for each in self.hit.results]

    @property
    def control(self) -> float:
        """The worth of all that a hit does besides damage."""
        if self._control is None:
            later = self._building() if self.attack.ability.play.cumulative else 0.0
            self._control = min(1.0, self._control_now() + later)
        return self._control

    def _control_now(self) -> float:
        return sum(each.kind.worth(each) for each in self.prospects())

    def _building(self) -> float:
        """What a Cumulative hit adds to those that follow, shared out among them."""
        ability, foes, stun = self.attack.ability, self.target.foes, self.target.fighter.stun
        now = best = self._control_now() + self.hit.harm(0, stun)
        for hits in range(1, worth.ROUNDS_AHEAD):
            total = dict(foes.built_up).get(ability.id, 0) + round(hits * worth.mean_roll(ability.pips or 0))
            target = self.matchups.profiles.changed(
                self.target, foes=replace(foes, built_up=((ability.id, total),))
            )
            later = self.matchups.by_attack[self.attack][target]
            best = max(best, (later._control_now() + later.hit.harm(0, stun)) / (hits + 1))
        return best - now

    @property
    def openings(self) -> tuple[tuple[Profile, Profile, float], ...]:
        """The target before and after a hit, for the attacker's friends, and the rounds of it on average."""
        if self._openings is None:
            weakening = (each for each in self.prospects() if each.kind.weakens)
            self._openings = tuple((each.before, each.after, each.chance * each.rounds) for each in weakening)
        return self._openings


def _can_be_aimed(pair: HeroFight, plan: AttackPlan) -> bool:
    try:
        check_targets(pair, plan, [pair.combatants[OTHER]])
    except Refused:
        return False
    return True


class Matchups:
    """Each sum is kept under just what it depends on, so that many matchups share it."""

    def __init__(self) -> None:
        self.profiles = Profiles()
        self._count = 0
        self.by_attack = Answers[PlannedAttack, Answers[Profile, Matchup]](self._by_target)
        self.accuracy, self.hit_worth = cache(Accuracy), cache(HitWorth)
        self.rate, self.best_shot = cache(self._rate), cache(self._best_shot)
        self.best_disarm, self.foci = cache(self._best_disarm), Answers(_foci_to_knock_away)
        self._damaging_attacks = cache(self._find_damaging_attacks)
        self._aftereffects = cache(partial(Aftereffect, self.profiles))
        self._attacks: dict[tuple[Profile, str, AttackOptions], PlannedAttack] = {}
        self._cases: dict[tuple[Hashable, Profile], tuple[Case, ...]] = {}

    def __len__(self) -> int:
        return self._count

    def _by_target(self, attack: PlannedAttack) -> Answers[Profile, Matchup]:
        return Answers(partial(self._matchup, attack))

    def _matchup(self, attack: PlannedAttack, target: Profile) -> Matchup:
        if target.idle and attack.only_harms:
            return self.by_attack[attack][self.profiles.not_idle(target)]
        self._count += 1
        return Matchup(self, attack, target)

    def attack(self, attacker: Profile, ability: Ability, given: AttackOptions = USUAL) -> PlannedAttack:
        key = attacker, ability.id, given
        if (attack := self._attacks.get(key)) is None:
            attack = self._attacks[key] = PlannedAttack(self.profiles, attacker, ability, given)
        return attack

    def of(
        self, attacker: Profile, target: Profile, ability: Ability, given: AttackOptions = USUAL
    ) -> Matchup:
        return self.by_attack[self.attack(attacker, ability, given)][target]

    def inputs_of(
        self, attack: PlannedAttack, target: Profile, pair: HeroFight, plan: AttackPlan
    ) -> AttackInputs:
        """What a hit brings is the most work, and seldom changes with the attacker's state."""
        key, them = (attack.brings, target), pair.combatants[OTHER]
        if cases := self._cases.get(key):
            return replace(only_to_hit(pair, plan, them), cases=cases)
        inputs = inputs_of(pair, plan, them)
        if attack.brings:
            self._cases[key] = inputs.cases
        return inputs

    def aftereffect(self, attack: PlannedAttack, target: Profile, part: int, amount: int) -> Aftereffect:
        """Between the two as they will be a round from now."""
        settled = self.profiles.settled
        later = self.attack(settled(attack.attacker), attack.ability, attack.given)
        return self._aftereffects(later, settled(target), part, amount)

    def _rate(self, attacker: Profile, target: Profile, dcv_levels: int = 0) -> float:
        """The worth of the damage that one could do the other in a round."""
        return max([each.rate(dcv_levels) for each in self._damaging(attacker, target)], default=0.0)

    def _best_shot(self, attacker: Profile, target: Profile) -> tuple[float, PlannedAttack | None]:
        """On a board, the best attack with a range, led by its rate. Debris is always at hand."""
        shots = [each for each in self._damaging(attacker, target) if each.attack.ability.effects[0].ranged]
        if not shots and (throw := self.of(attacker, target, arsenal.THROW, DEBRIS)).allowed:
            shots.append(throw)
        rated = ((each.rate(0), each.attack) for each in shots)
        return max(rated, key=lambda pair: pair[0], default=(0.0, None))

    def _best_disarm(self, attack: PlannedAttack, target: Profile) -> Matchup | None:
        """Against the Focus that they would miss most."""
        each_focus = (
            self.of(attack.attacker, target, attack.ability, replace(attack.given, trait=focus))
            for focus in self.foci[target]
        )
        return max((each for each in each_focus if each.allowed), key=lambda each: each.control, default=None)

    def _damaging(self, attacker: Profile, target: Profile) -> list[Matchup]:
        attacks = self._damaging_attacks(self.profiles.not_idle(attacker))
        return [matchup for each in attacks if (matchup := self.by_attack[each][target]).allowed]

    def _find_damaging_attacks(self, attacker: Profile) -> list[PlannedAttack]:
        found = (
            self.attack(attacker, ability)
            for ability in hostile_attacks(attacker.fighter)
            if AIMED[ability.kind].stuns and (ability.effects[0].ranged or not attacker.held)
        )
        return [each for each in found if each.allowed]

    def lost_round(self, enemy: Profile, loser: Profile) -> float:
        return min(worth.MOST_ROUND, max(worth.LEAST_ROUND, self.rate(enemy, loser)))

    def setback(self, enemy: Profile, before: Profile, after: Profile) -> float:
        """What a round spent as `after` costs someone: the harm they no longer do, and the more they take."""
        threat = self.rate(before, enemy)
        blunted = 1 - self.rate(after, enemy) / threat if threat > 0.01 else 0.0
        opened = self.rate(enemy, after) - self.rate(enemy, before)
        worn = worth.ALL_STUN * (_suffering(after) - _suffering(before)) / max(1, before.fighter.stun)
        return max(0.0, self.lost_round(enemy, before) * blunted + opened + worn)


def _foci_to_knock_away(profile: Profile) -> list[str]:
    fight = alone(profile)
    return list(foci_in_hand(fight, fight.combatants[ONE], only_obvious=True))


def _suffering(profile: Profile) -> int:
    """The STUN that each round costs them."""
    return sum(each.level for each in profile.effects if each.kind == ENVIRONMENT)
