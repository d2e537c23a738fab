"""Powers and gadgets on the turn panel, over HTTP. Nova is up, and each foe has 5 in everything."""

import pytest

from rules.engine.fight.board.editing import SetScene
from rules.engine.fight.board.moves import Put
from rules.engine.fight.roster import Edit
from rules.engine.fight.rulings import SetTable
from rules.engine.fight.scene import Board, Scene
from rules.engine.fight.space import Point
from rules.engine.fight.state import TableSettings
from tests.encounters.tracker.desk import Desk, words
from tests.factories.megs import BlockFactory, block
from tests.rules.megs.arena import listed

GUN = {"id": "gun", "name": "Gun", "stats": {"body": 4}, "ev": 4, "shots": 6}
NOVA = block(
    "Nova",
    [5] * 9,
    powers=listed("lightning 8, bomb 7, telepathy 6"),
    skills=listed("martial-artist 9"),
    gadgets=[GUN],
)


@pytest.fixture
def desk(empty, campaign, gm, player):
    empty.add(BlockFactory(owner=player, campaign=campaign, block=NOVA), initiative=25)
    for name in ("Rook", "Lurker"):
        foe = block(name, [5] * 9, powers=[{"name": "Force Field", "aps": 2}], gadgets=[GUN])
        empty.add(BlockFactory(owner=gm, campaign=campaign, block=foe, gms_own=True), initiative=15)
    empty.play(SetTable(TableSettings(players_act=True)))
    empty.post("act")
    return empty


def test_the_panel_starts_on_the_attack_power_and_names_the_defense(desk):
    assert desk.look().turn.option.label == "Lightning"
    assert "RV 7 (BODY 5, Force Field +2)" in words(desk.get())


def test_every_option_can_be_planned_by_its_player(desk, player):
    own = Desk(desk.encounter, player)
    turn = own.look().turn
    assert {"Telepathy", "Gun", "Bomb"} < {each.option.label for each in (*turn.handy, *turn.more)}
    for each in (*turn.handy, *turn.more):
        assert own.look(option=each.option.key).command, each.option.label


def test_a_player_places_an_area_and_learns_nothing_of_someone_hidden_in_it(desk, player):
    desk.play(SetScene(Scene(Board(200, 60))))
    for name, east in ("Nova", 10), ("Rook", 100), ("Lurker", 110):
        desk.play(Put(desk[name], Point(east, 10)))
    desk.play(Edit(who=desk["Lurker"], hidden=True))
    assert [row.name for row in desk.look(option="bomb").odds.caught] == ["Rook", "Lurker"]
    own = Desk(desk.encounter, player)
    assert [(row.name, row.figures) for row in own.look(option="bomb").odds.caught] == [("Rook", [])]
    answer = own.act({f"roll.{desk['Rook']}": 10}, option="bomb")  # needs 9, so 7 − 7 + 1, and 1 for the EV
    assert desk.combatant("Rook").condition.lost == {"body": 2}
    assert "Lurker" not in answer.text
    assert desk["Lurker"] not in answer.text


def test_a_phone_neither_names_nor_reaches_a_gadget_that_was_never_used(desk, player):
    own = Desk(desk.encounter, player)
    choices = {"option": "lightning", "foe": "Rook"}
    for going_for in {"maneuver": "take-away"}, {"gadget": "gun"}:
        assert "their Gun" in desk.get(**desk.plan(**choices, **going_for)).text
        assert "their Gun" not in own.act(status=409, **choices, **going_for).text
    assert desk.up == (1, "Nova")
