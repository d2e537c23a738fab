"""The party, whoever plays them: their numbers, their waiting actions, and coming back."""

from rules.engine.fight.roster import Remove
from rules.engine.fight.seat import ONLOOKER, Seat
from rules.engine.fight.sight import see
from rules.engine.fight.state import Side
from rules.engine.fight.turns import TakeWaiting, Wait
from rules.engine.weghero.combat.system import WEG_HERO
from tests.rules.fight.game import Game

PLAYER = Seat(players=frozenset({1}))


def test_a_hero_that_the_gm_plays_is_as_open_as_the_rest_and_a_gms_own_ally_is_not():
    game = Game()
    game.join("Absent", side=Side.HEROES, party=True)
    game.join("Ally", side=Side.HEROES)
    game.join("Traitor", side=Side.FOES, party=True)
    assert {row.name for row in see(WEG_HERO, game.fight, ONLOOKER).rows if row.meters} == {"A", "Absent"}


def test_a_player_who_may_act_takes_their_own_waiting_action():
    game = Game(table={"players_act": True})
    game.do(Wait, seat=PLAYER)
    game.do(TakeWaiting, "A", seat=PLAYER)
    assert game.up == "A"


def test_otherwise_the_gm_takes_it_for_them():
    game = Game()
    game.do(Wait)
    game.refuses("Only the GM", TakeWaiting, "A", seat=PLAYER)


def test_someone_added_again_takes_the_side_and_initiative_given():
    game = Game("ABC")
    game.do(Remove, targets="B")
    game.join("B", side=Side.HEROES, initiative=1)
    assert (game["B"].side, game.order) == (Side.HEROES, "ACB")
