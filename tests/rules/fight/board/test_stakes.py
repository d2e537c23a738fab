"""Hazards, countdowns, carrying, rescue and vehicles. A hazard of 4d6 takes 3 STUN of 30 when all show 3."""

import pytest

from rules.engine.fight.board.editing import FillCountdown, SavePlace, SetBoard, SetPlace, UseBoard
from rules.engine.fight.board.moves import Carry, GetIn, MoveTo, Put, SetDown, Step
from rules.engine.fight.roster import Edit, Remove
from rules.engine.fight.rulings import SetMeter
from rules.engine.fight.scene import Board, Countdown, Hazard
from rules.engine.fight.space import Outline
from rules.engine.fight.state import Side
from rules.engine.fight.turns import Declare, NextRound
from rules.engine.weghero.combat.afflicting import Afflict
from rules.engine.weghero.combat.breaching import StrikePlace
from rules.engine.weghero.combat.using import Use
from tests.rules.fight.board.game import BoardGame, place
from tests.rules.fight.game import PLAYER, Game, fighter, power

APART = {"A": (10, 50), "B": (300, 50)}
FIRE = place("Fire", 14, 50, 2, hazard=Hazard(12, descriptors=("fire",)))
QUAY = place("Quay", 0, 0, 4, 100, safe=True)
TOUGH = fighter(power("flight", "2d6"), power("teleportation", "4d6"))


def landings(game):
    return sum(event.kind == "hazard" for entry in game.entries for event in entry.events)


def test_a_hazard_lands_on_whoever_enters_once_a_round_and_on_all_inside_at_its_end():
    game = BoardGame(APART, FIRE)
    for east in 12, 11, 12, 13:
        game.do(Step, to=(east, 50))
    assert (landings(game), game.stun("A")) == (1, 27)
    game.skip(2)
    assert landings(game) == 2
    game.do(Step, to=(11, 50))
    game.do(Step, to=(12, 50))
    assert landings(game) == 3


@pytest.mark.parametrize(("by", "lands"), [("running", 1), ("teleportation", 0)])
def test_passing_through_a_hazard_is_entering_it(by, lands):
    game = BoardGame(APART, FIRE, A=TOUGH)
    game.do(Step, to=(18, 50), by=by)
    assert landings(game) == lands


def test_a_hazard_has_descriptors_and_a_kind():
    game = BoardGame(
        APART, FIRE, A=fighter(disadvantages=[{"key": "vulnerability", "descriptors": ["fire"]}])
    )
    game.do(Step, to=(13, 50))
    assert game.stun("A") < 27
    game = BoardGame(APART, place("Web", 14, 50, 2, hazard=Hazard(12, kind="hold")))
    game.do(Step, to=(13, 50))
    game.do(NextRound)
    assert game.effects("A") == ["Entangled"]


def test_a_hazard_grows_each_round_and_an_attack_shrinks_it_by_the_margin():
    game = BoardGame(APART, place("Fire", 20, 50, 6, hazard=Hazard(12, grows=2)), table={"players_act": True})
    game.skip(2)
    assert (game.fight.scene.place("Fire").outline, game.hurt()) == (Outline(20, 50, radius=8), [])
    game.go_through(StrikePlace, place="Fire", seat=PLAYER, dice={"damage": 15, "defense": 12})
    assert game.fight.scene.place("Fire").outline == Outline(20, 50, radius=5)
    game.put("B", 26, 50)
    game.go_through(StrikePlace, place="Fire", dice={"damage": 17, "defense": 12})
    assert (game.state_of("Fire").dormant, game.fight.scene.place("Fire").outline) == (True, None)


def test_with_no_board_a_hazard_lands_on_whoever_is_ticked():
    game = Game("ABC")
    game.do(SavePlace, place=place("Gas", hazard=Hazard(12, ticked=(game.ids["B"],))))
    game.skip(3)
    assert [game.stun(name) for name in "ABC"] == [30, 27, 30]


def test_a_full_countdown_shows_the_note_reveals_opens_and_starts():
    game = BoardGame(APART, start=False)
    game.join("Guard", copies=2, grouped=True, hidden=True, initiative=1)
    guards = [each.id for each in game.fight.present if each.hidden]
    plans = {"note": "Sirens", "reveals": (guards[0],), "opens": "Vault", "starts": "Gas"}
    game.set_scene(
        place("Vault", 50, 0, 9, 9, defense=30),
        place("Gas", 60, 0, 9, 9, hazard=Hazard(9), dormant=True, hidden=True),
        countdowns=(Countdown("c", "Alarm", 3, each_round=True, **plans),),
    )
    game.start()
    game.do(NextRound)
    game.do(FillCountdown, countdown="c", filled=2)
    assert (game.state_of("Vault").opened, game.told(PLAYER)) == (False, ["Alarm: 2 of 3"])
    game.do(NextRound)
    gas = game.state_of("Gas")
    assert (game.state_of("Vault").opened, gas.dormant, gas.hidden) == (True, False, False)
    assert not any(each.hidden for each in game.fight.present)
    assert ("Sirens" in game.told(), "Sirens" in game.told(PLAYER)) == (True, False)


def test_a_bystander_who_is_carried_to_a_safe_place_is_rescued():
    game = BoardGame(APART, QUAY)
    game.add("Clerk", (16, 50))
    game.do(Carry, load="Clerk")
    assert (game.at("Clerk"), game.up, game.sight().scene.rescued) == ((14, 50), "B", 0)
    game.skip()
    game.do(Step, to=(4, 50))
    assert game.told()[-3:] == ["A: Running 10 m, to Quay", "Rescued", "A sets Clerk down"]
    game.do(Step, to=(7, 50))
    assert (game.at("Clerk"), game.sight().scene.rescued, game.sight().scene.to_rescue) == ((2, 50), 1, 1)


def test_a_flyer_sets_the_rescued_on_the_ground_and_a_foe_keeps_hold():
    game = BoardGame(APART, QUAY)
    for name, carrier, south in ("Clerk", "A", 50), ("Hostage", "B", 52):
        game.add(name, (16, 50))
        game.do(Put, name, into=game[carrier].id)
        game.put(carrier, 4, south, 6 if carrier == "A" else 0)
        game.put(carrier, 30, south)
    assert (game.at("Clerk"), game.at("Hostage"), game.hurt()) == ((2, 50), (30, 52), [])
    assert (game.told()[-1], game.sight().scene.rescued) == ("No longer safe", 1)


def test_someone_who_is_safe_can_be_picked_up_again():
    game = BoardGame({"A": (4, 50), "B": (40, 50)}, QUAY)
    game.add("Clerk", (2, 50))
    game.do(Carry, load="Clerk")
    game.skip()
    game.do(Step, to=(4, 52))
    assert game.at("Clerk") == (4, 52)


def test_a_foe_is_carried_once_grabbed_or_helpless():
    game = BoardGame({"A": (10, 50), "B": (12, 50), "C": (8, 50)})
    game.refuses("B must be grabbed first", Carry, load="B")
    game.attack("B", ":grab", dice={"ocv": 10, "dcv": 0})
    game.skip()
    game.refuses("B must be freed first", Carry, load="B")
    game.do(SetMeter, "C", meter="stun", value=0)
    game.do(Carry, load="C")
    game.skip()
    game.do(MoveTo, to=(30, 50))
    assert [game.at(name) for name in "ABC"] == [(30, 50)] * 3


def test_nobody_carries_more_than_they_can_lift():
    game = BoardGame(APART, A=fighter(stats={"str": "1d6"}))
    for name in "KLM":
        game.add(name, (11, 50))
    game.do(Put, "K", into="A")
    game.do(Put, "L", into="A")
    game.refuses("more than A can lift, which is 200 kg", Carry, load="M")
    game.refuses("K cannot carry A", Put, "A", into="K")


@pytest.mark.parametrize(
    "mishap", [(SetMeter, {"who": "A", "meter": "stun", "value": 0}), (Remove, {"targets": "A"})]
)
def test_a_load_falls_when_its_flyer_is_gone(mishap):
    game = BoardGame({"A": (10, 50, 24), "B": (300, 50)}, A=TOUGH)
    game.add("K", (11, 50))
    game.do(Put, "K", into="A")
    game.do(mishap[0], **mishap[1])
    assert (game["K"].footing.at.height, game["K"].footing.carried_by, game.stun("K")) == (0, "", 27)


def test_riders_go_with_a_vehicle_and_only_its_driver_moves_it():
    game = BoardGame({"A": (10, 50), "B": (10, 52), "C": (10, 48)})
    game.add_object("Car", (12, 50), metres=100, seats=2)
    game.do(GetIn, vehicle="Car")
    game.skip()
    game.do(GetIn, vehicle="Car")
    game.refuses("B is being carried", Step, to=(20, 50))
    game.skip()
    game.refuses("Car has no seat left", GetIn, vehicle="Car")
    game.skip()
    game.do(MoveTo, to=(400, 50))
    assert [game.at(name) for name in ("A", "B", "Car")] == [(162, 50)] * 3
    game.do(SetDown)
    game.do(Afflict, targets="A", affliction="entangled", degree=9)
    game.skip(2)
    game.refuses("cannot move", Step, to=(170, 50))
    assert game.at("B") == (164, 50)


def test_a_runner_keeps_to_a_roof_and_jumps_to_the_next():
    roofs = [
        place(name, east, 40, 10, 20, defense=9, ceiling=10) for name, east in (("Inn", 5), ("Mill", 18))
    ]
    game = BoardGame({"A": (14, 50, 10), "B": (300, 50)}, *roofs)
    game.refuses("edge of the roof", Step, to=(19, 50, 10), by="running")
    game.do(Step, to=(19, 50, 10))
    assert game.told()[-1] == "A: Jumping 5 m, 10 m up"


# Strike out


def _blow(game):
    game.attack("B", damage=21, defense=10)


DEEDS = {
    "step": lambda game: game.do(Step, to=(14, 50)),
    "move": lambda game: game.do(MoveTo, to=(2, 50)),
    "put": lambda game: game.put("A", 90, 9, 9),
    "carry": lambda game: game.do(Carry, load="K"),
    "get in": lambda game: game.do(GetIn, vehicle="Car"),
    "knockback": _blow,
    "grab": lambda game: game.attack("B", ":grab", dice={"ocv": 10, "dcv": 0}),
    "throw": lambda game: game.attack("B", ":throw", 0, given={"thing": game.ids["Car"]}),
    "breach": lambda game: game.go_through(StrikePlace, place="Vault", dice={"damage": 30, "defense": 1}),
    "douse": lambda game: game.go_through(StrikePlace, place="Fire", dice={"damage": 30, "defense": 1}),
    "open": lambda game: game.do(SetPlace, place="Vault", opened=True, hidden=True),
    "darkness": lambda game: game.attack("B", "darkness"),
    "wall": lambda game: game.do(Use, using="force-wall", at=(9, 58)),
}


@pytest.mark.parametrize("deed", DEEDS)
def test_every_change_to_the_board_can_be_struck_out(deed):
    sheet = fighter(power("darkness", "1d6"), power("force-wall", "1d6"))
    game = BoardGame(
        {"A": (10, 50), "B": (10, 44), "C": (300, 50)}, FIRE, place("Vault", 2, 55, 5, 5, defense=9), A=sheet
    )
    game.add("K", (6, 50))
    game.add_object("Car", (10, 52), metres=50, seats=2)

    def board():
        return game.fight.scene, [
            (each.footing, each.effects, each.condition.lost) for each in game.fight.present
        ]

    before = board()
    DEEDS[deed](game)
    assert board() != before
    game.strike(game.entries[-1])
    assert board() == before


def test_a_later_move_stands_when_an_earlier_one_is_struck_out():
    game = BoardGame(APART)
    first = game.do(Step, to=(15, 50))
    game.do(Step, to=(15, 55))
    game.strike(first)
    assert game.at("A") == (15, 55)


@pytest.mark.parametrize("out", [True, False])
def test_a_strike_out_leaves_nobody_off_the_board_or_carrying_their_carrier(out):
    game = BoardGame({"A": (10, 50), "B": (11, 50), "C": (50, 50)})
    game.do(Edit, "B", side=Side.HEROES)
    game.do(Declare, actions=2)
    game.do(Put, "B", into="A")
    set_down, moved = game.do(SetDown, load="B"), game.put("C", 5, 50)
    game.do(Put, "A", into="B")
    game.do(SetBoard, board=Board(20, 100))
    game.do(UseBoard, out=out)
    game.strike(set_down)
    game.strike(moved)
    assert (game.at("C"), sum(bool(game[name].footing.carried_by) for name in "AB")) == ((20, 50), 1)


@pytest.mark.parametrize("deed", ["moved", "knocked out"])
def test_a_darkness_comes_back_where_it_was(deed):
    game = BoardGame({"A": (10, 50), "B": (20, 50), "C": (40, 50)}, A=fighter(power("darkness", "1d6")))
    game.attack("B", "darkness")
    scene = game.fight.scene
    game.skip(2)
    entry = game.attack("C", "darkness") if deed == "moved" else game.do(SetMeter, meter="stun", value=0)
    assert game.effects("B") == []
    game.strike(entry)
    assert (game.fight.scene, game.effects("B"), game.effects("C")) == (scene, ["In Darkness"], [])
