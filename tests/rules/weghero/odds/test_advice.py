"""Advice and the odds of other rolls equal what play does, over every way that the dice can fall."""

import pytest
from msgspec.structs import replace

from rules.engine.core.work import WorkBudget
from rules.engine.fight.turns import Skip
from rules.engine.weghero.combat import actions
from rules.engine.weghero.combat.aim import AttackOptions
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.chart import Wound
from rules.engine.weghero.combat.condition import is_out
from rules.engine.weghero.combat.lines import TakeLine, splits_of
from rules.engine.weghero.combat.overruling import SetWound
from rules.engine.weghero.combat.using import Use
from rules.engine.weghero.fighter import Split
from rules.engine.weghero.odds.advice import lines
from rules.engine.weghero.odds.checks import CheckOdds, check_odds
from tests.rules.weghero.odds.duel import duel, every_outcome, fighter, played, power


def planned(zap, target, *, levels=0, ocv=4, **given):
    attacker = fighter("A", zap, ocv=ocv, dcv=3, sheet={"combat_levels": levels})
    fight, first, second = duel(attacker, target, wounds="classic", actions_together=True)
    return fight, Attack(who=first, using="zap", targets=(second,), circumstances=AttackOptions(**given))


def in_turn(fight, attack, times):
    """The chance of each fight that so many attacks leave. They stop when the target is out."""
    ends = [(1.0, fight)]
    for _ in range(times):
        merged = {}
        for chance, before in ends:
            fallen = is_out(before, before.combatants[attack.targets[0]])
            ways = [(1.0, before)] if fallen else ((c, o.fight) for c, o in every_outcome(before, attack))
            for share, after in ways:
                key = repr(after.combatants)
                merged[key] = (merged.get(key, (0,))[0] + chance * share, after)
        ends = list(merged.values())
    return [(chance, end, end.combatants[attack.targets[0]]) for chance, end in ends]


@pytest.mark.parametrize(
    ("zap", "target", "ocv", "attacks"),
    [
        (power("zap", 5), fighter("B", dcv=2, ed=1, stun=9), 5, 2),
        (power("zap", 2, shots=2, charges=3), fighter("B", stun=9), 7, 2),
        (power("zap", 4, charges=1), fighter("B", dcv=1, stun=5), 5, 1),
    ],
    ids=["the first hit helps the second", "autofire runs short", "one charge"],
)
def test_two_actions_deal_what_play_deals(zap, target, ocv, attacks):
    fight, attack = planned(zap, target, ocv=ocv)
    line = next(line for line in lines(fight, attack, WorkBudget()) if line.take.actions == 2)
    ends = in_turn(played(fight, line.take), attack, attacks)
    assert line.stun == pytest.approx(sum(chance * each.condition.lost for chance, _, each in ends))
    assert 0 < line.chance == pytest.approx(sum(chance for chance, end, each in ends if is_out(end, each)))


def test_every_split_is_weighed_and_says_what_dcv_it_leaves():
    found = lines(
        *planned(power("zap", 6), fighter("B", dcv=3, ocv=3, stun=50), levels=2, ocv=9), WorkBudget()
    )
    assert {line.take.actions for line in found} >= {1, 2, 3}
    single = {line.take.split: line for line in found if line.take.actions == 1}
    assert len(single) == 6 + 1  # the present split, with no levels, is weighed too
    assert single[Split(0, 0, 2)].stun == pytest.approx(single[Split(0, 2, 0)].stun * 9 / 7)
    assert (single[Split(0, 2, 0)].dcv, single[Split(2, 0, 0)].dcv) == (5, 3)
    assert single[Split(2, 0, 0)].hit_back == pytest.approx(21 / 36)


def test_many_levels_move_in_parts():
    assert len(splits_of(299)) == 28
    assert {split.levels for split in splits_of(299)} == {299}


def test_only_lines_that_can_be_taken_are_offered():
    fight, haymaker = planned(power("zap", 6), fighter("B"), levels=1, haymaker=True)
    assert {line.take.actions for line in lines(fight, haymaker, WorkBudget())} == {1}
    fight, attack = planned(power("zap", 6), fighter("B"), levels=1)
    line = TakeLine(who=attack.who, actions=2, split=Split(1, 0, 0))
    assert [each.take for each in lines(played(fight, line, Skip(who=attack.who)), attack, WorkBudget())] == [
        line
    ]


def test_an_attack_with_no_stun_is_weighed_by_whether_it_works():
    fight, attack = planned(power("zap", 6, "hold", ""), fighter("B", dcv=3), ocv=6)
    twice = next(line for line in lines(fight, attack, WorkBudget()) if line.take.actions == 2)
    assert (twice.stun, twice.chance) == (None, pytest.approx(1 - (15 / 36) ** 2))


SEER = power("sight", 6, "utility", "", activation=10)
CHECKS = {
    "difficulty": lambda me, them: actions.UseSkill(who=me, trait="perception", difficulty=10),
    "contest": lambda me, them: actions.UseSkill(who=me, trait="awe", versus=them, versus_trait="awe"),
    "first aid": lambda me, them: actions.FirstAid(who=me, patient=them),
    "power": lambda me, them: Use(who=me, using="sight", difficulty=7),
}


@pytest.mark.parametrize("case", CHECKS)
def test_a_roll_succeeds_as_often_as_in_play(case):
    doer = fighter("A", SEER, perception=1, awe=3)
    doer.stats["int"] = 6
    fight, me, them = duel(doer, fighter("B", awe=6))
    fight, command = played(fight, SetWound(who=them, wound=Wound.WOUNDED)), CHECKS[case](me, them)
    outcomes = every_outcome(fight, command)
    wins = sum(chance for chance, each in outcomes if any(event.kind == "succeeded" for event in each.events))
    assert 0 < wins < 1
    assert check_odds(fight, command, me).chance == pytest.approx(wins)


def test_a_tie_does_not_break_a_hold():
    fight, attack = planned(power("zap", 3, "hold", ""), fighter("B", hth_damage=3))
    captive = attack.targets[0]
    fight = played(fight, attack, Skip(who=fight.order[1]))
    escape = actions.Escape(who=captive, captive=captive)
    assert check_odds(fight, escape, captive).chance == pytest.approx(15 / 36)


@pytest.mark.parametrize(("activation", "chance"), [(None, None), (10, 0.5)])
def test_the_initiative_of_someone_summoned_is_no_part_of_the_odds(activation, chance):
    call = replace(power("call", None, "summon", "", activation=activation), body=fighter("Imp"), bodies=1)
    fight, me, _ = duel(fighter("A", call, ocv=6), fighter("B"))
    odds = check_odds(fight, Use(who=me, using="call"), me)
    assert odds == (chance and CheckOdds(frozenset({me}), pytest.approx(chance), None))
