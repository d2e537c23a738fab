"""Choosing an attack: first what and at whom, then actions, levels, a Push and a Haymaker."""

from bisect import insort_left
from collections.abc import Collection, Iterator, Sequence
from operator import itemgetter

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.fight.command import Command
from rules.engine.forecast.surroundings import Surroundings
from rules.engine.weghero.combat import arsenal, powers
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.chart import HAYMAKER_PIPS
from rules.engine.weghero.combat.costs import MAX_PUSH
from rules.engine.weghero.combat.lines import splits_of
from rules.engine.weghero.combat.plan import usual_metres_out
from rules.engine.weghero.combat.using import ChangePool
from rules.engine.weghero.effects.kind import AIMED
from rules.engine.weghero.fighter import Split
from rules.engine.weghero.tactics import worth
from rules.engine.weghero.tactics.hitting import MOST_ACTIONS
from rules.engine.weghero.tactics.loadouts import ReadiedAttack
from rules.engine.weghero.tactics.matchups import Matchup
from rules.engine.weghero.tactics.placing import Placement, placed
from rules.engine.weghero.tactics.planned import PlannedAttack
from rules.engine.weghero.tactics.profiles import OTHER
from rules.engine.weghero.tactics.reaching import Reaching
from rules.engine.weghero.tactics.situation import Enemy, Situation, TurnOption

AREA_CATCHES = 3  # with no board, an area takes in this many enemies and no friends


class TargetedAttack(Struct):
    """An attack and whom to use it on, led by the target that it would cost the most."""

    value: float
    readied: ReadiedAttack
    matchup: Matchup
    lead: Enemy
    targets: tuple[str, ...]
    share: float  # the lead's, scaled up to cover the rest
    metres_out: int  # of the rest, from an explosion's center
    gains: dict[str, float]  # against each target
    placement: Placement | None = None


def best_attack(situation: Situation, attacks: Sequence[ReadiedAttack]) -> TurnOption | None:
    levels = situation.profile.fighter.combat_levels
    split = (
        Split(levels // 2, 0, levels - levels // 2) if situation.may_assign else situation.me.condition.split
    )
    marks = [found for each in attacks if (found := _mark(situation, each, split))]
    marks.sort(key=lambda each: -each.value)
    board = situation.board
    for mark in _in_place(situation, board, marks, split) if board and not board.rough else marks:
        option = _refined(situation, mark)
        if option.value > float("-inf") and (mark.readied.loadout.slow or situation.allows(option)):
            return option
    return None


def _in_place(
    situation: Situation, board: Reaching, marks: list[TargetedAttack], split: Split
) -> Iterator[TargetedAttack]:
    """Best first. Each was weighed at its most hopeful, and is weighed again if it catches fewer."""
    while marks:
        mark = marks.pop(0)
        if mark.placement or mark.readied.loadout.slow:
            yield mark
        elif placement := _placement(situation, board, mark):
            same = placement.targets == mark.targets
            if again := mark if same else _mark(situation, mark.readied, split, placement.targets):
                again.placement = placement
                insort_left(marks, again, key=lambda each: -each.value)


def _placement(situation: Situation, board: Reaching, mark: TargetedAttack) -> Placement | None:
    me, around, matchup = situation.me, board.around, mark.matchup
    if mark.readied.loadout.on is not None:
        switched = replace(me, condition=replace(me.condition, on=mark.readied.loadout.on, dialed={}))
        fight = replace(situation.fight, combatants={**situation.fight.combatants, me.id: switched})
        around = Surroundings(around.rules, fight, switched)
    attack = Attack(
        who=me.id,
        using=matchup.attack.ability.id,
        targets=mark.targets,
        circumstances=matchup.attack.plan.circumstances,
    )
    if not matchup.attack.ability.effects[0].ranged and not matchup.attack.given.maneuver:
        return placed(around, attack, mark.gains)
    if board.is_brawler(situation.profile, mark.lead.profile):
        return placed(around, attack, mark.gains, closing=board.deliveries.blow_of(situation.profile))
    return placed(around, attack, mark.gains, situation.menaces)


def changing_pool(
    situation: Situation, attacks: Sequence[ReadiedAttack], ready: TurnOption | None
) -> list[TurnOption]:
    """It costs this turn, so it is worth what a better attack gains over the `ready` one in later turns."""
    better = best_attack(situation, attacks) if attacks and situation.may_take_one_action else None
    if better is None or better.on is None:
        return []
    change = ChangePool(who=situation.me.id, on=better.on)
    now = max(situation.aside(0, change).value, ready.value if ready else float("-inf"))
    return [situation.aside((worth.ROUNDS_AHEAD - 1) * (better.value - now), change)]


def _mark(
    situation: Situation, readied: ReadiedAttack, split: Split, caught: Collection[str] = ()
) -> TargetedAttack | None:
    """Against any enemy, or once it has been placed, against those who are `caught`."""
    attack, ability, spreads = readied.attack, readied.attack.ability, readied.attack.spreads
    if (situation.only_routine and not attack.is_routine) or not powers.is_at_hand(situation.me, ability):
        return None
    if spreads and not (situation.may_take_one_action or situation.only_for):
        return None
    enemies = [each for each in situation.enemies if each.id in caught] if caught else situation.enemies
    gains = []
    for enemy, matchup in _matchups(situation, attack, enemies):
        if (gain := _gain(situation, matchup, enemy, split)) > 0:
            gains.append((gain, enemy, matchup))
    if not gains:
        return None
    gains.sort(key=itemgetter(0), reverse=True)
    total, lead, matchup = gains[0]
    most, targets, metres_out = total, {lead.id: total}, 0
    others = gains[1 : None if spreads else AREA_CATCHES if matchup.attack.area else 1]
    if matchup.attack.area and (board := situation.board):
        others = [each for each in gains[1:] if caught or board.could_catch(attack, lead.id, each[1].id)]
    for gain, enemy, further in others:
        if ability.play.explosion:
            metres_out = metres_out or usual_metres_out(matchup.attack.plan, 1)
            given = replace(further.attack.given, from_center=((OTHER, metres_out),))
            gain = _gain(
                situation, situation.matchups.of(attack.attacker, enemy.profile, ability, given), enemy, split
            )
        total += gain
        targets[enemy.id] = gain
    if ability.play.delay and not situation.only_for:
        total *= worth.IN_TIME**ability.play.delay
    value = (
        total
        - _stun_cost(situation, matchup, 0)
        - situation.danger(split.dcv + matchup.attack.dcv, matchup.attack.exposed)
    )
    if backlash := matchup.backlash(situation.stun):
        actions, lands = _tries(situation, matchup, split.ocv, lead)
        value -= situation.share * backlash * lands * actions
    return TargetedAttack(
        value, readied, matchup, lead, tuple(targets), lead.share * total / most, metres_out, targets
    )


def _matchups(
    situation: Situation, attack: PlannedAttack, enemies: list[Enemy]
) -> Iterator[tuple[Enemy, Matchup]]:
    """With each of them that the attack can be aimed at."""
    matchups, board, combatants = situation.matchups, situation.board, situation.fight.combatants
    for enemy in _worth_trying(situation, attack, enemies):
        if (measured := board.measured(attack, enemy.id) if board else attack) is None:
            continue
        target = enemy.profile
        if attack.is_presence:
            target = matchups.profiles.daunted(target, combatants[enemy.id].condition.daunted)
        matchup = (
            matchups.best_disarm(measured, target)
            if attack.is_disarm
            else matchups.by_attack[measured][target]
        )
        if matchup and matchup.allowed:
            yield enemy, matchup


def _worth_trying(situation: Situation, attack: PlannedAttack, enemies: list[Enemy]) -> list[Enemy]:
    fight, me, ability = situation.fight, situation.me, attack.ability
    if attack.is_disarm:
        return [each for each in enemies if situation.matchups.foci[each.profile]]
    # A die off their DCV repays a Grab only if friends use it too, or it ties up their powers.
    if ability is arsenal.GRAB and len(situation.friends) == 1:
        enemies = [each for each in enemies if "needs_hands" in each.profile.fighter.features]
    # A profile holds neither whom they have studied, nor which of several foes a Darkness spares.
    if me.condition.studied:
        why_not = AIMED[ability.kind].why_not_by
        enemies = [each for each in enemies if not why_not(me, ability, fight.combatants[each.id])]
    if attack.mental and not attack.area:
        enemies = [each for each in enemies if each.id not in situation.unseen]
    return enemies


def _gain(situation: Situation, matchup: Matchup, enemy: Enemy, split: Split) -> float:
    hit = matchup.hit.harm(split.damage * matchup.attack.adds_levels, enemy.stun) + situation.control(matchup)
    if not hit:
        return 0.0
    actions, lands = _tries(situation, matchup, split.ocv, enemy)
    return enemy.share * worth.over_several(lands * hit, actions, len(situation.enemies))


def _tries(situation: Situation, matchup: Matchup, ocv_levels: int, enemy: Enemy) -> tuple[int, float]:
    """The actions that this choice is for, and the hits to expect of each."""
    if not situation.may_declare:
        return 1, matchup.accuracy.lands(ocv_levels, enemy.dcv_levels, situation.declared)
    most, attack = MOST_ACTIONS, matchup.attack
    if not matchup.hit.harms:  # what only hinders does not add up, so it needs a new target for each action
        most = 1 if attack.area else situation.actions_to_spread
    if attack.ability.play.charges is not None:
        most = min(most, powers.charges_left(situation.me, attack.ability) or most)
    return matchup.accuracy.tries(ocv_levels, enemy.dcv_levels, most)


def _stun_cost(situation: Situation, matchup: Matchup, push: int) -> float:
    play = matchup.attack.ability.play
    stun: float = (push + play.extra_end - 1) * situation.fight.rules.stun_per_pip
    if play.side_effect:
        works = matchup.accuracy.works if play.can_fail else min(1.0, matchup.accuracy.lands(0, 0, 1))
        stun += worth.mean_roll(play.side_effect) * (1 if play.side_effect_always else 1 - works)
    return situation.cost_of(stun)


def _efforts(situation: Situation, matchup: Matchup) -> Iterator[tuple[int, bool]]:
    """Each Push, with and without a Haymaker."""
    for push in (0, MAX_PUSH) if matchup.hit.harms and matchup.attack.can_be_pushed else (0,):
        yield push, False
        if matchup.attack.can_be_haymaker and situation.may_take_one_action:
            yield push, True


def _refined(situation: Situation, mark: TargetedAttack) -> TurnOption:
    matchup, lead, me, enemies = mark.matchup, mark.lead, situation.me, len(situation.enemies)
    splits = (
        splits_of(situation.profile.fighter.combat_levels) if situation.may_assign else [me.condition.split]
    )
    tries = {split.ocv: _tries(situation, matchup, split.ocv, lead) for split in splits}
    control, backlash = situation.control(matchup), situation.share * matchup.backlash(situation.stun)
    planned, harm = matchup.attack, matchup.hit.harm
    best = float("-inf"), splits[0], 1, 0, False
    for push, haymaker in _efforts(situation, matchup):
        cost, swing = _stun_cost(situation, matchup, push), HAYMAKER_PIPS * haymaker
        for split in splits:
            actions, lands = (
                (1, matchup.accuracy.lands(split.ocv, lead.dcv_levels, 1)) if haymaker else tries[split.ocv]
            )
            hit = harm(push + swing + split.damage * planned.adds_levels, lead.stun) + control
            value = mark.share * worth.over_several(lands * hit, actions, enemies)
            value -= (cost + backlash * lands) * actions
            if value > best[0]:  # danger can only take from it
                value -= situation.danger(split.dcv - swing + planned.dcv, planned.exposed)
            if value > best[0]:
                best = value, split, actions, push, haymaker
    value, split, actions, push, haymaker = best
    from_center = tuple((who, mark.metres_out) for who in mark.targets[1:] if mark.metres_out)
    attack = Attack(
        who=me.id,
        using=matchup.attack.ability.id,
        targets=mark.targets,
        lethal=situation.lethal or None,
        circumstances=replace(
            matchup.attack.plan.circumstances, push=push, haymaker=haymaker, from_center=from_center
        ),
    )
    first: Sequence[Command] = ()
    if placement := mark.placement:
        first = placement.steps
        attack = replace(
            attack, circumstances=replace(attack.circumstances, at=placement.at, range=0, cover=0)
        )
    is_routine = matchup.attack.is_routine and not situation.only_for
    return TurnOption(value, attack, split, actions, mark.readied.loadout.on, is_routine, first)
