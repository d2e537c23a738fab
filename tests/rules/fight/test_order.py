"""Initiative, passes, waiting, groups, and comings and goings."""

import pytest

from rules.engine.fight.roster import Edit, Remove, Restore
from rules.engine.fight.rulings import AddEffect, Harm
from rules.engine.fight.state import Side
from rules.engine.fight.turns import (
    Declare,
    Finish,
    NextRound,
    Reorder,
    Skip,
    Start,
    Surprise,
    TakeWaiting,
    Wait,
)
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.guarding import Abort
from rules.engine.weghero.combat.overruling import TakeFocus
from tests.rules.fight.game import Game, fighter, power


def test_initiative_ties_go_to_higher_dex_then_to_who_joined_first():
    game = Game("", start=False)
    for name, dex in zip("ABCD", ("2d6", "2d6", "3d6", "1d6"), strict=True):
        game.join(name, fighter(stats={"dex": dex}))
    game.do(Start, dice={f"initiative.{{{name}}}": 6 if name == "D" else 5 for name in "ABCD"})
    assert game.order == "DCAB"


@pytest.mark.parametrize(("again", "turns"), [(False, "ABABAB"), (True, "ABBABA")])
def test_initiative_every_round(again, turns):
    game = Game(B=fighter(stats={"dex": "4d6"}), rules={"initiative_every_round": again})
    assert game.skip(6) == turns


@pytest.mark.parametrize(("together", "turns"), [(False, "ABCACAABC"), (True, "AAABCCABC")])
def test_a_round_goes_in_passes_or_with_actions_together(together, turns):
    game = Game("ABC", rules={"actions_together": together})
    game.do(Declare, "A", actions=3)
    game.do(Declare, "C", step=1)
    assert game.skip(9) == turns


def test_the_number_is_fixed_by_the_first_action_and_lowers_only_rolls_to_act():
    game = Game()
    game.do(Declare, actions=2)
    game.skip()
    game.refuses("fixed until next round", Declare, "A", actions=1)
    game.attack("A")
    assert (game.rolled["dcv"], game.rolled["defense"]) == ("3d6", "3d6")
    game.attack("B", damage=0)
    assert (game.rolled["ocv"], game.rolled["damage"]) == ("2d6", "3d6")


def test_nobody_acts_out_of_turn_or_before_or_after_the_fight():
    game = Game(start=False)
    game.refuses("not A's turn", Skip, "A")
    game.do(Start)
    game.refuses("not B's turn", Skip, "B")
    game.do(Finish)
    game.refuses("is over", Skip, "A")


def test_a_waiting_action_keeps_its_penalty_and_counts_from_its_own_place():
    game = Game("BAC")
    game.do(Declare, "A", actions=2)
    game.skip()
    game.do(Wait)
    assert game.skip(2) == "CA"
    game.do(TakeWaiting, "A")
    game.attack("C", damage=11, defense=10)
    assert (game.round, game.rolled["ocv"], game.skip(), game.effects("C")) == (2, "2d6", "B", ["Shaken"])
    assert (game.skip(), game.effects("C")) == ("A", [])


def test_a_waiting_action_can_be_spent_on_an_abort():
    game = Game()
    game.do(Wait)
    game.do(Abort, "A", guard="dodge")
    assert (game.effects("A"), game.skip(3)) == (["Dodging"], "BAB")


@pytest.mark.parametrize(("next_round", "shaken_for"), [(1, "AB"), (2, "ABA"), (3, "ABA")])
def test_a_round_ends_with_the_same_pass_or_else_with_the_round(next_round, shaken_for):
    game = Game()
    game.do(Declare, actions=2)
    game.skip(2)
    game.attack("B", damage=11, defense=10)
    game.do(Declare, actions=next_round)
    turns = ""
    while game.effects("B"):
        turns += game.skip()
    assert turns == shaken_for


def test_actions_taken_together_are_one_turn():
    game = Game(rules={"actions_together": True})
    game.attack("B", damage=11, defense=10)
    game.skip()
    game.do(Declare, actions=2)
    assert [bool(game.skip() and game.effects("B")) for _ in range(2)] == [True, False]


@pytest.mark.parametrize(
    ("played", "initiative", "turns"), [(1, 75, "BXCAB"), (1, 85, "BCAXB"), (3, 10, "AABCX")]
)
def test_a_latecomer_acts_if_their_place_is_still_to_come_in_the_first_pass(played, initiative, turns):
    game = Game("ABC")
    game.do(Declare, actions=2 if played == 3 else 1)
    game.skip(played)
    game.join("X", initiative=initiative)
    assert game.skip(5) == turns


def test_a_fight_started_in_the_order_given_keeps_it():
    game = Game("", start=False)
    for name in "ABC":
        game.join(name)
    game.do(Start, keep_order=True)
    game.do(Remove, targets="B")
    game.do(Restore, "B")
    game.join("X")
    assert game.skip(5) == "ABCXA"


def test_moving_in_the_order_neither_skips_nor_repeats_a_turn():
    game = Game("ABCD")
    game.do(Reorder, "B", initiative=99)
    assert game.skip() == "B"
    game.do(Abort, "B", guard="dodge")
    game.place("B")
    game.place("D", ahead_of="A")
    assert game.skip(6) == "ADCDAC"


def test_bystanders_take_no_turns():
    game = Game("ABC")
    game.do(Edit, "B", side=Side.BYSTANDERS)
    assert game.skip(4) == "ACAC"


def test_there_is_always_a_way_on():
    game = Game(start=False)
    game.do(Surprise, targets="AB")
    game.do(Start)
    assert (game.round, game.up) == (2, "A")
    game.do(Harm, targets="AB", meter="stun", amount=30)
    game.do(NextRound)
    assert (game.round, game.up) == (3, "")
    game.do(Harm, targets="B", meter="stun", amount=-1)
    assert (game.round, game.up) == (3, "B")


@pytest.mark.parametrize(
    ("ending", "turns"),
    [
        ({"rounds": 1}, "BCAA"),
        ({"turn_of": "C"}, "BC"),
        ({"turn_of": "C", "before_turn": True}, "B"),
        ({"turn_of": "A"}, "BCA"),
        ({"turn_of": "B"}, "BCAAB"),
    ],
)
def test_the_gms_own_effects_end_on_time_and_the_log_says_so(ending, turns):
    game = Game("ABC")
    game.do(Declare, actions=2)
    game.skip()
    game.do(AddEffect, targets="A", name="Prone", **ending)
    played = ""
    while game.effects("A"):
        played += game.skip()
    assert played == turns
    assert "A: Prone ends" in game.told()


def test_an_effect_waits_for_a_turn_that_is_really_taken():
    game = Game("ABC")
    game.do(Declare, actions=3)
    game.skip(3)
    game.do(AddEffect, targets="A", name="Prone", turn_of="C")
    assert (game.skip(4), game.effects("A")) == ("AAAB", ["Prone"])


def gang():
    game = Game("A", start=False)
    gun = power("energy-blast", "4d6", {"key": "focus", "name": "Gun"})
    game.join("T", fighter(gun), copies=3, grouped=True)
    assert len(game.do(Start).rolls) == 1
    game.skip()
    return game


def test_a_group_rolls_once_and_attacks_in_one_step():
    game = gang()
    game.do(Attack, using="energy-blast", targets="A", together=True)
    # 12 against 9, then against a shaken 6 twice
    assert (game.stun("A"), game.up, game.round) == (15, "A", 2)


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game.do(Harm, targets="A", meter="stun", amount=27),
        lambda game: game.do(TakeFocus, "T 2", focus="Gun"),
        lambda game: game.do(Edit, "T 2", side=Side.HEROES),
    ],
    ids=["the target falls", "one is disarmed", "one changes sides"],
)
def test_a_group_stops_for_the_gm_to_choose_anew(change):
    game = gang()
    change(game)
    game.do(Attack, using="energy-blast", targets="A", together=True)
    assert game.up == "T 2"
