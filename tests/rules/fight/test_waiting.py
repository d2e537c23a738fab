"""A waiting action is offered before it would lapse, and belongs to the round that it was held from."""

from rules.engine.fight.turns import Declare, NextRound, Skip, TakeWaiting, Wait
from rules.engine.weghero.combat.guarding import Abort, Defend
from tests.rules.fight.game import Game, fighter, power


def held_into_round_two(names="AB", **sheets):
    game = Game(names, **sheets)
    game.do(Wait)
    game.skip(len(names) - 1)
    return game


def test_the_holder_is_offered_the_action_and_then_has_their_own_turn():
    game = held_into_round_two()
    assert (game.round, game.up, game.effects("A")) == (2, "A", ["Waiting"])
    game.refuses("waited once already", Wait)
    assert game.skip(4) == "AABA"
    assert "Waiting ends" not in repr(game.sight().log)


def test_it_is_offered_at_the_holders_own_place():
    game = Game("ABC")
    game.skip()
    game.do(Wait)
    assert game.skip(6) == "CABBCA"


def test_ending_the_round_by_hand_loses_no_action():
    game = Game()
    game.do(Wait)
    game.do(NextRound)
    game.do(NextRound)
    assert (game.round, game.skip(3)) == (3, "AAB")


def test_the_wait_of_someone_knocked_out_lapses():
    game = Game("ABC")
    game.do(Wait)
    game.attack("A", damage=40, defense=0)
    assert (game.skip(2), "Waiting" in game.effects("A")) == ("CB", False)


def test_a_dodge_held_into_the_next_round_ends_with_that_rounds_first_turn():
    game = Game("BA")
    game.skip()
    game.do(Wait)
    game.do(TakeWaiting, "A")
    game.do(Defend, guard="dodge")
    assert (game.round, game.up, game.pool("A", "dcv")) == (2, "B", "4d6")
    game.skip()
    assert (game.round, game.up, game.pool("A", "dcv")) == (2, "A", "3d6")


def test_so_does_an_abort_that_spends_the_held_action():
    game = Game("BA")
    game.skip()
    game.do(Wait)
    game.do(Abort, "A", guard="dodge")
    game.skip()
    assert (game.round, game.up, game.effects("A")) == (2, "A", [])


def test_a_held_haymaker_costs_dcv_until_each_foe_has_had_a_turn_and_no_longer():
    game = held_into_round_two("ABC")
    game.attack("B", dice={"ocv": 0, "dcv": 9}, given={"haymaker": True})
    pools = [(game.up, game.pool("A", "dcv"))]
    for _ in range(3):
        game.do(Skip)
        pools.append((game.up, game.pool("A", "dcv")))
    assert pools == [("A", "2d6"), ("B", "2d6"), ("C", "2d6"), ("A", "3d6")]


def test_a_held_drain_fades_from_the_end_of_the_round_after_it_was_held():
    game = held_into_round_two(A=fighter(power("drain", "3d6", lowers="str")))
    game.attack("B", "drain", 6, 0)
    game.skip(2)
    assert (game.round, game.pool("B", "str")) == (3, "2d6+1")


def test_a_held_action_keeps_its_own_penalty():
    game = Game()
    game.do(Declare, actions=2)
    game.do(Wait)
    game.skip(2)
    game.attack("B")
    assert (game.round, game.rolled["ocv"]) == (2, "2d6")
