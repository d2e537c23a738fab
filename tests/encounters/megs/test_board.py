"""The MEGS turn panel on a board, over HTTP. Kite is up, 20 m from Ox."""

import pytest

from rules.engine.fight.board.editing import SetScene, SetVehicle
from rules.engine.fight.board.moves import Put
from rules.engine.fight.rulings import SetTable
from rules.engine.fight.scene import Board, Hazard, Place, Scene, Vehicle
from rules.engine.fight.space import Outline, Point
from rules.engine.fight.state import TableSettings
from tests.encounters.tracker.desk import Desk, words

PLACES = (
    Place("crates", "Crates", Outline(28, 8, 4, 4), cover=2),
    Place("vault", "Vault", Outline(5, 30, 10, 10), defense=6),
    Place("fire", "Fire", Outline(90, 5, radius=2), hazard=Hazard(3)),
)


@pytest.fixture
def desk(desk):
    desk.play(SetScene(Scene(Board(2000, 60), places=PLACES)))
    desk.play(Put(desk["Kite"], Point(10, 10)))
    desk.play(Put(desk["Ox"], Point(30, 10)))
    return desk


def test_a_blow_shows_its_reach_and_its_step_and_a_bolt_its_cover(desk):
    blow = desk.look(option="physical").marks
    assert (blow.reach, blow.path[-1], blow.caught) == (3, Point(27, 10), (desk["Ox"],))
    bolt = desk.look(option=desk.look().turn.handy[0].option.key).marks
    assert (bolt.reach, bolt.path) == (0, ())
    assert "20 m (3 APs)" in bolt.note
    assert "cover +2 CS" in bolt.note


def test_a_blow_that_is_out_of_reach_offers_a_move_and_the_gm_may_overrule(desk, player):
    desk.play(Put(desk["Ox"], Point(2000, 10)))
    page = desk.get(**desk.plan(option="physical"))
    assert "out of reach" in words(page)
    assert "MoveTo" in page.text
    assert "plan-ruled" not in Desk(desk.encounter, player).get(**desk.plan(option="physical")).text
    desk.act({"roll": 2}, option="physical", ruled="on")
    assert (desk.up, desk.combatant("Kite").footing.at) == ((1, "Ox"), Point(10, 10))


def test_a_free_step_leaves_the_action(desk):
    move = next(each.option.key for each in desk.look().turn.handy if each.option.label == "Move")
    desk.act(option=move, **{"to-spot": "12,20"})
    assert (desk.up, desk.combatant("Kite").footing.at) == ((1, "Kite"), Point(12, 20))


def test_a_player_may_break_an_edge_or_aim_at_a_hazard_but_not_know_its_body(desk, player):
    phone = Desk(desk.encounter, player)

    def places(seat):
        return [name for _, name in seat.look(option="/place").turn.settings[0].field.choices]

    assert places(desk) == places(phone) == ["Vault", "Fire"]
    assert desk.look(option="/place").odds.figures
    assert not phone.look(option="/place").odds.figures
    phone.act({"roll": 13}, option="/place", using="physical")  # needs 6 − 9 + 11: 6 − 6 + 5 + 1 RAPs
    assert not desk.fight.scene.places[1].is_sealed
    assert "OV 6" not in words(phone.get())
    desk.undo()
    desk.play(SetTable(TableSettings(players_act=True, open_numbers=True)))
    assert phone.look(option="/place").odds.figures


def test_a_driver_rams_with_the_vehicles_body(desk):
    desk.thug("Van: Object 7", 0, side="")
    assert desk.combatant("Van").side == "bystanders"
    desk.play(SetVehicle(desk["Van"], Vehicle(96, 2)))
    desk.play(Put(desk["Van"], Point(90, 10)))
    desk.play(Put(desk["Kite"], into=desk["Van"]))
    ram = next(each.option for each in desk.look().turn.handy if each.option.label == "Ram with Van")
    assert ram.dice == "9/7"
    desk.act({"roll": 2}, option=ram.key, foe="Ox")
    assert desk.combatant("Van").footing.at == desk.combatant("Kite").footing.at == Point(33, 10)
