"""Giving up an action to stay out of harm's way: Dodge, Block, diving, and shielding a friend.

Nobody wins by guarding. So the harm saved counts as a share of what the other side does in a usual round,
and the action given up as a share of what one's own side does.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import inf

from msgspec.structs import replace

from rules.engine.fight import order
from rules.engine.fight.board import areas, terrain
from rules.engine.fight.command import Command
from rules.engine.fight.effects import TimedEffect
from rules.engine.fight.space import distance
from rules.engine.fight.state import Side
from rules.engine.forecast.playbook import standing
from rules.engine.forecast.surroundings import live_hazards
from rules.engine.weghero.combat import aftermath, pools, ways
from rules.engine.weghero.combat.aim import AttackOptions
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.chart import HAYMAKER_PIPS
from rules.engine.weghero.combat.condition import HeroCombatant, HeroFight
from rules.engine.weghero.combat.guarding import (
    DIVE_DIFFICULTY,
    DODGING,
    Abort,
    Defend,
    Dive,
    ShieldAlly,
    dive_pool,
)
from rules.engine.weghero.combat.plan import BLOCKING, USUAL, AttackPlan
from rules.engine.weghero.combat.system import WEG_HERO
from rules.engine.weghero.dice import PIPS_PER_DIE
from rules.engine.weghero.effects.deflection import Deflection
from rules.engine.weghero.odds.rolls import chance_to_reach
from rules.engine.weghero.tactics import worth
from rules.engine.weghero.tactics.matchups import Matchup, Matchups
from rules.engine.weghero.tactics.profiles import OTHER, Profile, dcv_beyond_profile
from rules.engine.weghero.tactics.rehearsing import are_allowed
from rules.engine.weghero.tactics.repertoire import DEBRIS
from rules.engine.weghero.tactics.situation import Situation, TurnOption

LEAST_RATE = 0.02  # even someone who can do nothing has a round to lose
MARGIN = 1.5  # an abort must save this much more than it costs
_BLOCK = TimedEffect(BLOCKING, "Blocking", level=1, fleeting=True)


def dodging(situation: Situation) -> Iterator[TurnOption]:
    """On their own turn, for someone who is shaken or the like, and would attack poorly."""
    matchups, me = situation.matchups, situation.me
    settled = matchups.profiles.settled
    usual = settled(situation.profile)
    if usual is situation.profile or me.effect(DODGING) or not situation.may_take_one_action:
        return
    enemies = [(each.share, settled(each.profile)) for each in situation.enemies]
    mine = sum(share * matchups.rate(usual, enemy) for share, enemy in enemies)
    theirs = sum(matchups.rate(enemy, usual) for _, enemy in enemies) * situation.share**2
    levels = situation.guarded.dcv
    saved = situation.danger(levels) - situation.danger(levels + PIPS_PER_DIE)
    yield situation.aside(saved * min(1.0, mine / (theirs + LEAST_RATE)), Defend(who=me.id, guard="dodge"))


class Reactions:
    def __init__(self, matchups: Matchups) -> None:
        self._matchups = matchups
        self._latest: _Threat | None = None  # which serves all in an area, until one of them reacts

    def to(self, fight: HeroFight, attack: Attack, target: HeroCombatant) -> Sequence[Command]:
        threat = self._latest
        if not (threat and threat.fight is fight and threat.attack is attack and threat.side is target.side):
            threat = self._latest = _Threat(self._matchups, fight, attack, target.side)
        if len(threat.friends) == 1 and not _could_gain_alone(fight, target, attack):
            return ()
        if not (order.takes_turns(WEG_HERO, fight, target) and threat.can_be_answered):
            return ()
        options = [
            (saved - MARGIN * threat.cost_to(who), command) for saved, who, command in threat.answers(target)
        ]
        for gain, command in sorted(options, key=lambda each: -each[0]):
            if gain > 0 and are_allowed(fight, target.id, [command]):
                return [command]
        return ()


def _could_gain_alone(fight: HeroFight, target: HeroCombatant, attack: Attack) -> bool:
    """Against a usual attack, the most that an abort saves is the round that it costs."""
    given = attack.circumstances
    is_hindered = any(each.changes and not each.helpful for each in _at_next_action(fight, target))
    if is_hindered or given.haymaker or given.maneuver or fight.clock.cutting_in:
        return True
    if order.actions_left(WEG_HERO, fight, target.id) and order.declared(fight, target.id) > 2:
        return True
    return any(each.kind == Deflection.key for each in fight.sheets[target.sheet].abilities)


class _Threat:
    """An attack that is about to be rolled, as the side that it is aimed at weighs it."""

    def __init__(self, matchups: Matchups, fight: HeroFight, attack: Attack, side: Side) -> None:
        self.matchups, self.fight, self.attack, self.side = matchups, fight, attack, side
        self.attacker, everyone = fight.combatants[attack.who], standing(WEG_HERO, fight)
        self.friends = [each for each in everyone if each.side is side]
        self.enemies = [each for each in everyone if each.side is not side]
        self._costs: dict[str, float] = {}
        self.split, self.actions = pools.levels(self.attacker), order.actions_declared_for(fight, attack.who)

    @cached_property
    def plan(self) -> AttackPlan:
        """Only a dive needs it measured."""
        return self.attack.unmeasured(self.fight)

    @property
    def can_be_answered(self) -> bool:
        plan = self.plan
        return plan.is_hostile and plan.rolls_to_hit and not plan.effect.mental

    @property
    def profile(self) -> Profile:
        return self.matchups.profiles.of(self.fight, self.attacker)

    def answers(self, target: HeroCombatant) -> Iterator[tuple[float, HeroCombatant, Command]]:
        """What each saves, as a share of the attackers' round, and whose action it takes."""
        fight, who, profiles = self.fight, target.id, self.matchups.profiles
        if self.plan.ability.play.delay and not fight.clock.cutting_in:
            return
        me, dcv = profiles.of(fight, target, self.attacker), dcv_beyond_profile(target)
        usual = profiles.settled(me)
        a_round = LEAST_RATE + sum([self.matchups.rate(self._usual(each), usual) for each in self.enemies])
        matchup = self._on(me)
        hit, lands = self._hit(matchup) / a_round, self._lands(matchup, dcv)
        could_pay = hit * lands > MARGIN * self.cost_to(target)  # if it saved all that is at stake
        if self.plan.area:
            if could_pay and (dive := self._dive(target)):
                pips = worth.in_range(dive_pool(fight, target, 1).pips)
                clear = chance_to_reach(pips, DIVE_DIFFICULTY + dive.metres, fight.rules.wild_die)
                yield hit * lands * clear, target, dive
            return
        if target.effect(BLOCKING):
            return
        if not target.effect(DODGING):
            blows = max(1, order.actions_left(WEG_HERO, fight, self.attacker.id))
            dodged = lands - self._lands(matchup, dcv + PIPS_PER_DIE)
            yield hit * dodged * blows, target, Abort(who=who, guard="dodge")
        if (could_pay or "reflects" in me.fighter.features) and self.plan.can_be_blocked(fight, target):
            blocked = self._on(profiles.bearing(me, _BLOCK))
            through = self._lands(
                blocked, pools.levels(target).ocv + pools.action_penalty(order.declared(fight, who))
            )
            saved = hit * (lands - through) + max(0.0, 1 - through) * self._reflected(blocked) / a_round
            yield saved, target, Abort(who=who, guard="block")
        if len(self.friends) > 1 and self.plan.struck(fight, target) is target:
            for friend in self.friends:
                if friend.id != who and hit * lands > MARGIN * self.cost_to(friend):
                    instead = self._hit(self._on(profiles.of(fight, friend))) / a_round
                    yield lands * (hit - instead), friend, ShieldAlly(who=friend.id, ally=who)

    def _dive(self, diver: HeroCombatant) -> Dive | None:
        """On a board it is to the nearest spot outside."""
        layout = self.attack.plan(self.fight).layout if self.fight.board else None
        footprint = layout and layout.footprint
        if not footprint:
            return Dive(who=diver.id)
        here = terrain.position(diver)
        to = areas.way_out(self.fight, footprint, here, ways.fastest_way(self.fight, diver).metres // 2)
        if to is None or any(each.holds(to) for each in live_hazards(self.fight)):
            return None
        return Dive(who=diver.id, metres=distance(here, to), to=to)

    def cost_to(self, who: HeroCombatant) -> float:
        """Their next action, as a share of their side's round."""
        if who.id not in self._costs:
            fight, (enemy, a_round), effects = self.fight, self._our_round, _at_next_action(self.fight, who)
            then = self.matchups.profiles.of(
                fight, replace(who, effects=effects) if len(effects) < len(who.effects) else who
            )
            actions = order.declared(fight, who.id) if order.actions_left(WEG_HERO, fight, who.id) else 1
            self._costs[who.id] = (
                inf if then.idle else (LEAST_RATE + self.matchups.rate(then, enemy)) / actions / a_round
            )
        return self._costs[who.id]

    @cached_property
    def _our_round(self) -> tuple[Profile, float]:
        """The attacker as they usually are, and what the side that is attacked does to them in a round."""
        enemy, rate = self._usual(self.attacker), self.matchups.rate
        return enemy, sum([LEAST_RATE + rate(self._usual(each), enemy) for each in self.friends])

    def _usual(self, who: HeroCombatant) -> Profile:
        return self.matchups.profiles.settled(self.matchups.profiles.of(self.fight, who))

    def _on(self, target: Profile) -> Matchup:
        given = self.attack.circumstances
        if given.debris:
            return self.matchups.of(self.profile, target, self.plan.ability, DEBRIS)
        if not given.maneuver:
            return self.matchups.of(self.profile, target, self.plan.ability, USUAL)
        given = AttackOptions(maneuver=given.maneuver, metres=given.metres, trait=given.trait)
        return self.matchups.of(self.profile, target, self.plan.ability, given)

    def _lands(self, matchup: Matchup, levels: int) -> float:
        return matchup.accuracy.lands(self.split.ocv, levels, self.actions)

    def _hit(self, matchup: Matchup) -> float:
        """Lost STUN is ignored, as it is in a usual round. Guarding only puts a knockout off."""
        given = self.attack.circumstances
        pips = given.push + (HAYMAKER_PIPS * given.haymaker + self.split.damage) * matchup.attack.adds_levels
        return matchup.hit.harm(pips, matchup.target.fighter.stun) + matchup.control

    def _reflected(self, blocked: Matchup) -> float:
        """The attack's worth against its own maker, who is hit about half the time."""
        if "reflects" not in blocked.target.fighter.features:
            return 0.0
        pair, plan = blocked.attack.against(blocked.target)
        if not aftermath.reflector(pair, plan, pair.combatants[OTHER]):
            return 0.0
        return self._hit(self._on(self.profile)) / 2


def _at_next_action(fight: HeroFight, who: HeroCombatant) -> tuple[TimedEffect, ...]:
    """The effects that they would still bear."""
    if not who.effects:
        return ()
    clock, place = fight.clock, fight.order.index
    then = clock.round + 1, 1, place(who.id)
    if order.actions_left(WEG_HERO, fight, who.id):
        then = clock.round, clock.pass_no + (who.id in clock.passed), place(who.id)
    return tuple(
        each
        for each in who.effects
        if (end := each.end) is None
        or (
            (end.round, end.pass_no, place(end.who) - end.before) >= then if end.who else end.round >= then[0]
        )
    )
