"""The summary's count of the saved."""

import pytest

from rules.engine.fight.board.editing import SetScene, UseBoard
from rules.engine.fight.board.moves import Put
from rules.engine.fight.roster import Edit, Remove
from rules.engine.fight.rulings import Harm
from rules.engine.fight.scene import Board, Place, PlaceState, Scene
from rules.engine.fight.space import Outline, Point
from rules.engine.fight.state import Side
from rules.engine.fight.summary import summarize
from rules.engine.megs.combat.system import MEGS
from rules.engine.weghero.combat.bodies import an_object
from rules.engine.weghero.combat.system import WEG_HERO
from tests.rules.fight.game import GM, PLAYER, TV, Game
from tests.rules.megs.test_board import Brawl

QUAY = Place("quay", "the Quay", Outline(0, 0, 5, 5), safe=True)


def with_bystanders(*places, board=True):
    game = Game()
    game.do(SetScene, scene=Scene(Board(50, 50) if board else None, places=places))
    for name in "XYZ":
        game.join(name, side=Side.BYSTANDERS)
    game.join("Door", an_object("Door", 6), side=Side.BYSTANDERS)
    return game


def count(game, seat=GM, system=WEG_HERO):
    summary = summarize(system, game.fight, seat, game.entries)
    return tuple("".join(sorted(each.name for each in fates)) for fates in (summary.saved, summary.not_saved))


def test_the_saved_are_those_in_a_safe_place_even_once_it_is_tidied_away():
    game = with_bystanders(QUAY)
    game.do(Put, "X", to=Point(1, 1))
    assert count(game) == count(game, TV) == ("X", "YZ")
    game.do(Remove, targets="X"), game.do(Remove, targets="Y"), game.do(UseBoard, out=False)
    assert count(game) == ("X", "Z")


@pytest.mark.parametrize("seat", [PLAYER, TV])
def test_the_hidden_are_counted_for_the_gm_alone(seat):
    game = with_bystanders(QUAY)
    game.do(Put, "X", to=Point(1, 1))
    game.do(Edit, "X", hidden=True), game.do(Edit, "Y", hidden=True)
    assert (count(game), count(game, seat)) == (("X", "YZ"), ("", "Z"))


@pytest.mark.parametrize(
    "places", [(), (Place("q", "Q", QUAY.drawn, safe=True, state=PlaceState(hidden=True)),)]
)
def test_with_nowhere_safe_the_saved_are_those_still_standing(places):
    game = with_bystanders(*places)
    game.do(Harm, targets="Y", meter="stun", amount=30)
    assert count(game) == count(game, PLAYER) == ("XZ", "Y")


def test_the_heroes_win_only_once_everyone_is_saved():
    brawl = Brawl(QUAY, bystanders="XY", A=("", 9, 9), X=("", 1, 1), Y=("", 30, 9))
    assert summarize(MEGS, brawl.fight, GM, brawl.entries).winner is None
    brawl.do(Put(brawl.Y, Point(3, 3)))
    assert summarize(MEGS, brawl.fight, GM, brawl.entries).winner is Side.HEROES


def test_a_fight_with_no_scene_counts_nobody():
    assert count(with_bystanders(board=False)) == ("", "")


def test_megs_counts_them_too():
    cast = {"A": ("", 9, 9), "B": ("", 9, 20), "X": ("", 1, 1), "Y": ("", 30, 9), "Z": ("Object 4", 2, 2)}
    assert count(Brawl(QUAY, bystanders="XYZ", **cast), system=MEGS) == ("X", "Y")
