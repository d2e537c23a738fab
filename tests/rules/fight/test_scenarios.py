"""Faults that other trackers have had."""

import pytest

from rules.engine.fight.roster import Edit, Remove
from rules.engine.fight.rulings import AddEffect, SetMeter
from rules.engine.fight.turns import Declare
from rules.engine.weghero.combat.actions import Recover
from rules.engine.weghero.combat.chart import Wound
from rules.engine.weghero.combat.guarding import Defend
from rules.engine.weghero.combat.overruling import SetWound
from tests.rules.fight.game import PLAYER, TV, Game, fighter, power


@pytest.mark.parametrize(
    ("turn", "removed", "up", "now"), [(2, "A", "C", 1), (1, "B", "C", 1), (3, "D", "A", 2)]
)
def test_removing_someone_does_not_move_the_turn(turn, removed, up, now):
    game = Game("ABCD")
    game.skip(turn)
    game.do(Remove, targets=removed)
    assert (game.up, game.round) == (up, now)


def test_the_multi_action_penalty_does_not_grow():
    game = Game(A=fighter(skills={"ocv": 6}))
    for wound, actions, dice in ((0, 3, "3d6"), (1, 3, "2d6"), (0, 1, "5d6")):
        game.do(SetWound, wound=Wound(wound))
        game.do(Declare, actions=actions)
        for _ in range(actions):
            game.attack("B", damage=0)
            assert game.rolled["ocv"] == dice
            game.skip(game.up == "B")


@pytest.mark.parametrize(("removed", "turns"), [(False, "DABC"), (True, "DAB")])
def test_shaken_ends_at_the_attackers_place(removed, turns):
    game = Game("ABCD")
    game.skip(2)
    game.attack("B", damage=11, defense=10)
    assert game.row("B").tags[0].ends == "until after C's turn next round"
    if removed:
        game.do(Remove, targets="C")
    played = ""
    while game.effects("B"):
        played += game.skip()
    assert (played, game.up) == (turns, "D")


def test_stepping_back_uses_up_no_time():
    game = Game()
    game.do(AddEffect, targets="B", name="Prone", rounds=2)
    game.skip()
    shown = []
    for step in (game.skip, game.undo, game.skip):
        step()
        shown.append(game.row("B").tags[0].rounds)
    assert shown == [1, 2, 1]


def test_a_fading_drain_gives_everything_back():
    game = Game(A=fighter(power("drain", "3d6", lowers="str")))
    sheets = game.fight.sheets
    game.attack("B", "drain", 6)
    for dice in ("2d6", "2d6", "2d6+1", "2d6+2", "3d6"):
        assert (game.pool("B", "str"), game.pool("B", "pd"), game.pool("B", "lifting")) == (dice,) * 3
        game.skip(2)
    assert (game.effects("B"), game.fight.sheets) == ([], sheets)


@pytest.mark.parametrize("seat", [PLAYER, TV])
def test_a_hidden_foe_leaves_no_gap(seat):
    game = Game("ABCD")
    game.do(Edit, "B", name="Lurker", hidden=True)
    markers = []
    for step in (game.skip, lambda: game.do(AddEffect, targets="B", name="Prone"), lambda: game.do(Recover)):
        step()
        sight = game.sight(seat)
        markers += [row.name for row in sight.rows if row.up]
        assert not any(trace in repr(sight) for trace in ("Lurker", game.ids["B"], "Prone", "recovers"))
    assert markers == ["C", "C", "C"]


def test_undo_leaves_nothing_behind():
    game = Game()
    before = game.fight
    game.attack("B", damage=17, defense=8)
    assert (game.stun("B"), game.pool("B", "dcv")) == (21, "1d6")
    game.undo()
    assert (game.fight, game.stun("B"), game.pool("B", "dcv"), game.up) == (before, 30, "3d6", "A")


@pytest.mark.parametrize("wound", [Wound.UNHURT, Wound.WOUNDED_TWICE])
def test_negative_modifiers_break_no_roll(wound):
    normal = fighter(power("energy-blast", "1d6-2"), every="1d6-1", extra_stun=0)
    game = Game(A=normal, B=normal)
    for name in "AB":
        game.do(SetMeter, name, meter="stun", value=3)
        game.do(SetWound, name, wound=wound)
    game.attack("B", "energy-blast", faces=(1,))
    game.do(Defend, guard="block")
    game.attack("B", faces=(1,))
    game.do(Recover, faces=(1,))
    assert (game.stun("A"), game.stun("B")) == (3, 3)
    assert {roll.throw.total for entry in game.entries for roll in entry.rolls} == {0}


def test_damage_stays_on_rejoining():
    game = Game("BA")
    game.attack("A", damage=22, defense=10)
    game.do(Remove, targets="A")
    game.join("A")
    assert (game.order, game.stun("A")) == ("BA", 18)
