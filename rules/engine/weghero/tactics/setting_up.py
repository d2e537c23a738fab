"""The turns that set something up: Help, lending, finding a foe, picking up a Focus, and a slow switch."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.engine.fight import order
from rules.engine.fight.effects import TimedEffect, TraitChange
from rules.engine.weghero.bonuses import TO_ACT
from rules.engine.weghero.combat import chart, helping, maneuvers, perception, pools, powers, switching
from rules.engine.weghero.combat.aim import AttackOptions
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.condition import BORROWED
from rules.engine.weghero.combat.system import WEG_HERO
from rules.engine.weghero.combat.using import Use
from rules.engine.weghero.dice import PIPS_PER_DIE
from rules.engine.weghero.fighter import Ability
from rules.engine.weghero.odds.rolls import chance_to_reach, lose_tie_win
from rules.engine.weghero.tactics import worth
from rules.engine.weghero.tactics.profiles import FOE
from rules.engine.weghero.tactics.situation import Situation, TurnOption
from rules.engine.weghero.tactics.supporting import readied

ONE_ROLL = 0.7  # of what +1D would add to a whole round
_HELPED = TimedEffect(pools.HELPED, "Helped", changes=(TraitChange(TO_ACT, PIPS_PER_DIE),), fleeting=True)
_LOCATED = TimedEffect(perception.LOCATED, "", other=FOE)
_LENDING = AttackOptions(maneuver=maneuvers.LEND.key)


def setting_up(situation: Situation, to_beat: float) -> Iterator[TurnOption]:
    """Those that cannot gain more than `to_beat` may be left out."""
    me = situation.me
    for focus in me.condition.dropped:
        dropped = tuple(each for each in me.condition.dropped if each != focus)
        gain = worth.ROUNDS_AHEAD * _gain_with(situation, dropped=dropped)
        yield situation.aside(gain, helping.PickUp(who=me.id, focus=focus))
    fighter = situation.profile.fighter
    for ability in () if fighter.features.isdisjoint(("delay", "lending")) else fighter.abilities:
        if ability.play.delay and powers.is_switched(ability) and ability.id not in me.condition.on:
            yield from _switching_on(situation, ability)
        if ability.play.lending and maneuvers.LEND.fits(ability):
            yield from _lending(situation, ability)
    if situation.may_take_one_action:
        yield from _searching(situation)
        if len(situation.friends) > 1:
            yield from _helping(situation, to_beat)


def _gain_with(situation: Situation, **condition: tuple[str, ...]) -> float:
    """What a change to my condition adds to a round."""
    profiles = situation.matchups.profiles
    now = profiles.settled(situation.profile)
    return situation.edge(profiles.changed(now, foes=None, **condition)) - situation.edge(now)


def _switching_on(situation: Situation, ability: Ability) -> Iterator[TurnOption]:
    """A power that takes Extra Time needs an action."""
    me = situation.me
    on = switching.with_room_for(situation.profile.fighter, me.condition, [ability])
    if on and not ability.play.lockout:
        in_time = 1 if situation.only_for else worth.IN_TIME**ability.play.delay
        gain = worth.ROUNDS_AHEAD * in_time * _gain_with(situation, on=on)
        yield situation.aside(gain, Use(who=me.id, using=ability.id))


def _lending(situation: Situation, ability: Ability) -> Iterator[TurnOption]:
    fight, me, edge = situation.fight, situation.me, situation.edge
    loans = (effect for each in situation.friends for effect in each.effects if effect.kind == BORROWED)
    if any((each.source, each.power) == (me.id, ability.id) for each in loans):
        return
    ready = readied(situation, ability)
    for friend in situation.friends:
        if ready and friend.id != me.id:
            borrower = situation.matchups.profiles.of(fight, friend)
            for each in situation.matchups.of(ready.profile, borrower, ability, _LENDING).prospects():
                gain = (
                    edge(each.after)
                    - edge(each.before)
                    + edge(each.aftereffect.attacker)
                    - edge(each.attacker)
                )
                loan = Attack(who=me.id, using=ability.id, targets=(friend.id,), circumstances=_LENDING)
                yield situation.aside(worth.ROUNDS_AHEAD * gain, loan, ready.on)


def _searching(situation: Situation) -> Iterator[TurnOption]:
    fight, me, enemy = situation.fight, situation.me, situation.worst_enemy
    quarry = fight.combatants[enemy.id]
    if not perception.unseen(fight, me, quarry, hand_to_hand=True):
        return
    # It costs a round for the sake of one better round, so only those who can do next to nothing try.
    if situation.matchups.rate(situation.profile, enemy.profile) > worth.LEAST_ROUND:
        return
    looking, hiding = helping.search_pools(fight, me, quarry)
    fails = lose_tie_win(worth.in_range(looking.pips), worth.in_range(hiding.pips), fight.rules.wild_die)[0]
    foes = enemy.profile.foes
    found = situation.matchups.profiles.changed(
        enemy.profile, foes=replace(foes, effects=(*foes.effects, _LOCATED))
    )
    gain = situation.edge(situation.profile, found) - situation.edge(situation.profile)
    yield situation.aside((1 - fails) * gain, helping.Search(who=me.id, quarry=enemy.id))


def _helping(situation: Situation, to_beat: float) -> Iterator[TurnOption]:
    fight, me, profiles = situation.fight, situation.me, situation.matchups.profiles
    pips = worth.in_range(helping.help_pool(fight, me).pips)
    works = chance_to_reach(pips, chart.USUAL_DIFFICULTY, fight.rules.wild_die)
    for friend in situation.friends if works > worth.LONG_SHOT else ():
        if (
            friend.id == me.id
            or friend.effect(pools.HELPED)
            or not order.actions_left(WEG_HERO, fight, friend.id)
        ):
            continue
        if (before := profiles.of(fight, friend)).idle:
            continue
        edge = situation.edge(before)
        if works * ONE_ROLL * (situation.worst_enemy.share - edge) >= to_beat:  # as no rate is over 1
            gain = situation.edge(profiles.bearing(before, _HELPED)) - edge
            yield situation.aside(works * ONE_ROLL * gain, helping.Help(who=me.id, ally=friend.id))
