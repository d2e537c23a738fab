"""The turns that are not attacks: recovering, breaking free, Healing, Aid, forms and other bodies."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.engine.weghero.combat import arsenal, pools, powers, using
from rules.engine.weghero.combat.actions import Escape, Recover, grip_of
from rules.engine.weghero.combat.aim import AttackOptions
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.chart import Wound
from rules.engine.weghero.combat.condition import GRABBED, HELD, HeroCombatant, active_sheet, stun_left
from rules.engine.weghero.effects.hold import breaks_hold
from rules.engine.weghero.effects.kind import AIMED, KINDS
from rules.engine.weghero.fighter import Ability, Fighter, once_a_sheet
from rules.engine.weghero.odds.rolls import chance_to_reach
from rules.engine.weghero.tactics import worth
from rules.engine.weghero.tactics.loadouts import Loadout, loadout
from rules.engine.weghero.tactics.plain import open_trait
from rules.engine.weghero.tactics.repertoire import blows_of
from rules.engine.weghero.tactics.situation import Situation, TurnOption

ROUSED = 0.5  # a friend back on their feet, though barely
ANOTHER_BODY = 1.0


def other_options(situation: Situation, to_beat: float) -> Iterator[TurnOption]:
    """Those that cannot gain more than `to_beat` may be left out."""
    me = situation.me
    if me.effects:
        yield from _breaking_free(situation)
    if not (situation.may_take_one_action or situation.only_for):
        return
    lost, fighter = me.condition.lost, situation.profile.fighter
    if lost and situation.share * worth.ALL_STUN * lost / fighter.stun >= to_beat:  # if it all came back
        rec = pools.pool_of(situation.fight, me, "rec").pips
        yield situation.aside(situation.share * _mending(situation, me, rec), Recover(who=me.id))
    for ability in _supports(fighter):
        if ready := readied(situation, ability):
            cost = situation.cost_of((ability.play.extra_end - 1) * situation.fight.rules.stun_per_pip)
            for gain, action in _uses(situation, ability):
                yield situation.aside(gain - cost, action, ready.on)


@once_a_sheet
def _supports(fighter: Fighter) -> Sequence[Ability]:
    return [each for each in fighter.abilities if each.body or arsenal.is_friendly(each.effects[0])]


def readied(situation: Situation, ability: Ability) -> Loadout | None:
    me, profiles = situation.me, situation.matchups.profiles
    if not powers.is_at_hand(me, ability):
        return None
    found = loadout(profiles, situation.profile, situation.switches, ability)
    return None if found and found.slow else found


def _uses(
    situation: Situation, ability: Ability
) -> Iterator[tuple[float, Attack | using.Use | using.ChangeForm]]:
    me, everyone = situation.me, situation.fight.present
    if KINDS[ability.kind].body == "extra":
        brought = sum((each.owner, each.condition.made_by) == (me.id, ability.id) for each in everyone)
        # The summoned do not summon in turn, or there would be no end to it.
        if brought < ability.bodies and not me.owner:
            yield ANOTHER_BODY * situation.share, using.Use(who=me.id, using=ability.id)
    elif KINDS[ability.kind].body == "form":
        if not (me.condition.form or situation.exposed):
            yield _better_as(situation, ability), using.ChangeForm(who=me.id, form=ability.id)
    elif ability in arsenal.aimed_powers(situation.profile.fighter):
        heals, given = AIMED[ability.kind].mends, AttackOptions(trait=open_trait(ability))
        for friend in [each for each in everyone if each.side is me.side] if heals else situation.friends:
            gain = (_healing if heals else _aiding)(situation, ability, friend)
            if gain > 0:
                yield gain, Attack(who=me.id, using=ability.id, targets=(friend.id,), circumstances=given)


def _mending(situation: Situation, patient: HeroCombatant, pips: int) -> float:
    """The worth to them of a roll of STUN back."""
    fight, lost = situation.fight, patient.condition.lost
    if (left := stun_left(fight, patient)) <= 0:
        return ROUSED * chance_to_reach(worth.in_range(pips), 1 - left, fight.rules.wild_die)
    regained = worth.mean_up_to(lost, pips, fight.rules.wild_die)
    return worth.ALL_STUN * regained / active_sheet(fight, patient).stun


def _healing(situation: Situation, ability: Ability, patient: HeroCombatant) -> float:
    condition = patient.condition
    if AIMED[ability.kind].why_not(patient) or condition.wound >= Wound.INCAPACITATED or not condition.lost:
        return 0.0
    pips = arsenal.own_dice(situation.fight, situation.me, ability).pips
    return situation.share * _mending(situation, patient, pips)


def _aiding(situation: Situation, ability: Ability, friend: HeroCombatant) -> float:
    before = situation.matchups.profiles.of(situation.fight, friend)
    prospects = situation.matchups.of(situation.profile, before, ability).prospects()
    edge = situation.edge
    return sum(each.chance * each.rounds * (edge(each.after) - edge(each.before)) for each in prospects)


def _better_as(situation: Situation, form: Ability) -> float:
    fight, me = situation.fight, situation.me
    changed = replace(me, condition=using.in_form(fight.sheets[me.sheet], me.condition, form.id))
    if stun_left(fight, changed) <= 0:
        return float("-inf")
    profile = situation.matchups.profiles.of(fight, changed)
    return worth.ROUNDS_AHEAD * (situation.edge(profile) - situation.edge(situation.profile))


def _breaking_free(situation: Situation) -> Iterator[TurnOption]:
    fight, me, wild = situation.fight, situation.me, situation.fight.rules.wild_die
    hold = me.effect(HELD) or me.effect(GRABBED)
    if hold is None:
        return
    blows = (
        (readied(situation, blow), pips)
        for blow, pips in blows_of(situation.profile)
        if blow.play.extra_end == 1
    )
    ready, pips = next((each for each in blows if each[0]), (None, 0))
    if ready is None:
        return
    actions = 1 if situation.may_declare else situation.declared
    if hold.kind == GRABBED:
        strength = pools.to_act(fight, me, pools.pool_of(fight, me, "str"), actions).pips
        breaks = worth.chance_that(breaks_hold, strength, grip_of(fight, hold).pips, wild)
    elif actions == 1 or pools.pool_of(fight, me, "ocv").pips + pools.action_penalty(actions) > 0:
        breaks = worth.chance_that(breaks_hold, pips, hold.strength, wild)
    else:
        return
    free = replace(me, effects=tuple(each for each in me.effects if each.kind != hold.kind))
    better = situation.edge(situation.matchups.profiles.of(fight, free)) - situation.edge(situation.profile)
    holds = len(me.effects) - len(free.effects)
    escape = Escape(who=me.id, captive=me.id, effect=hold.id, using=ready.ability.id)
    yield situation.aside(breaks * better * worth.ROUNDS_AHEAD / holds, escape, ready.on)
