"""Reach, range and cover on a board. Everyone runs 26 m, jumps 18 m, lifts 12,500 kg, and has 30 STUN."""

import pytest

from rules.engine.core.refusal import Refused
from rules.engine.fight.board.areas import Footprint, way_out
from rules.engine.fight.board.editing import SetPlace
from rules.engine.fight.board.moves import GetIn, MoveTo, Step
from rules.engine.fight.roster import Edit
from rules.engine.fight.space import Point, distance
from rules.engine.fight.state import Side
from rules.engine.fight.turns import Declare, Skip
from rules.engine.weghero.combat.actions import Escape, FirstAid
from rules.engine.weghero.combat.afflicting import Afflict
from rules.engine.weghero.combat.breaching import StrikePlace
from rules.engine.weghero.combat.chart import Wound
from rules.engine.weghero.combat.guarding import Defend, Dive, ShieldAlly
from rules.engine.weghero.combat.helping import Help
from rules.engine.weghero.combat.overruling import SetWound
from rules.engine.weghero.combat.stand_ins import Break
from rules.engine.weghero.combat.using import Switch, Use
from tests.rules.fight.board.game import BoardGame, place
from tests.rules.fight.game import PLAIN, PLAYER, fighter, power

BLASTER = fighter(power("energy-blast", "4d6", id="p"))  # 60 active points
MENTALIST = fighter(power("ego-blast", "4d6", id="p"))
SNIPER = fighter(power("energy-blast", "4d6", "indirect", id="p"))
WALL = place("Wall", 15, 0, 1, 100, defense=9)


def apart(metres, *places, height=0, **fields):
    return BoardGame({"A": (10, 50), "B": (10 + metres, 50, height)}, *places, size=(900, 100), **fields)


def refuses(game, words, *attack, **fields):
    with pytest.raises(Refused, match=words):
        game.attack(*attack, **fields)


@pytest.mark.parametrize(
    ("powers", "reach"),
    [
        ([], 2),
        ([power("stretching", "1d6")], 8),
        ([power("growth", "1d6")], 4),
        ([power("growth", "2d6"), power("stretching", "1d6")], 14),
    ],
)
def test_a_blow_includes_the_step_into_reach(powers, reach):
    game = apart(reach + 5, A=fighter(*powers))
    if {each["key"] for each in powers} - set(game["A"].condition.on):
        game.do(Switch, on=tuple(each["key"] for each in powers))
    game.attack("B", damage=0)
    assert game.at("A") == (15, 50)


def test_a_blow_that_the_free_move_does_not_cover_says_how_far_short_it_is():
    refuses(apart(19), "the free move is 4 m short", "B")
    game = apart(15)
    game.attack("B", damage=0)
    assert (game.at("A"), game.free_move("A")) == ((23, 50), 0)


@pytest.mark.parametrize(("height", "reached"), [(2, True), (6, True), (7, False)])
def test_a_jump_carries_a_blow_at_its_top(height, reached):
    """The free jump is 9 m long, and so 4 m high."""
    game = apart(0, height=height)
    if reached:
        game.attack("B", damage=15, defense=10)
    else:
        refuses(game, "out of reach", "B")
    assert (game.stun("B") < 30, game.at("A")) == (reached, (10, 50))


@pytest.mark.parametrize(
    ("sheet", "metres", "ocv"),
    [
        (BLASTER, 30, "3d6"),
        (BLASTER, 31, "2d6"),
        (BLASTER, 100, "2d6"),
        (BLASTER, 101, "1d6"),
        (BLASTER, 600, "1d6"),
        (MENTALIST, 600, "3d6"),
    ],
)
def test_range_takes_dice_from_all_but_mental_powers(sheet, metres, ocv):
    game = apart(metres, A=sheet)
    game.attack("B", "p")
    assert game.rolled["ocv"] == ocv


def test_a_power_reaches_ten_metres_for_each_active_point():
    refuses(apart(601, A=BLASTER), "B is 601 m away, and Energy Blast reaches 600 m", "B", "p")


@pytest.mark.parametrize(
    ("sheet", "east", "cover", "ocv"),
    [
        (BLASTER, 18, 1, "2d6"),
        (BLASTER, 18, 2, "1d6"),
        (BLASTER, 8, 2, "3d6"),
        (SNIPER, 18, 2, "3d6"),
        (MENTALIST, 18, 2, "3d6"),
        (PLAIN, 19, 2, "3d6"),
    ],
)
def test_cover_counts_against_ranged_attacks_from_outside(sheet, east, cover, ocv):
    game = apart(10, place("Crates", east, 45, 15, 10, cover=cover), A=sheet)
    game.attack("B", ":punch" if sheet is PLAIN else "p")
    assert game.rolled["ocv"] == ocv


def test_only_the_gm_can_overrule_range_and_cover():
    game = apart(601, place("Crates", 600, 45, 20, 10, cover=2), A=BLASTER, table={"players_act": True})
    given = {"range": 1, "range_ruled": True, "cover_ruled": True}
    refuses(game, "Only the GM", "B", "p", given=given, seat=PLAYER)
    game.attack("B", "p", given=given)
    assert game.rolled["ocv"] == "2d6"


@pytest.mark.parametrize(("sheet", "passes"), [(BLASTER, False), (SNIPER, True), (MENTALIST, True)])
def test_only_indirect_and_mental_attacks_cross_a_sealed_edge(sheet, passes):
    game = apart(10, WALL, A=sheet)
    if passes:
        game.attack("B", "p", 15, 10)
    else:
        refuses(game, "Wall is in the way", "B", "p")
    assert game.hurt() == ["B"] * passes


def test_natural_darkness_hides_whoever_is_in_it():
    game = apart(10, place("Cellar", 17, 45, 10, 10, dark=True))
    game.attack("B")
    assert (game.rolled["ocv"], game.rolled["dcv"]) == ("2d6", "2d6")  # A has stepped in too


@pytest.mark.parametrize(("damage", "opens"), [(18, False), (19, True)])
def test_a_sealed_edge_breaks_as_an_object_does(damage, opens):
    game = apart(10, WALL)
    game.go_through(StrikePlace, place="Wall", dice={"damage": damage, "defense": 9})
    assert (game.state_of("Wall").opened, game.at("A")) == (opens, (13, 50))


def test_a_place_behind_another_cannot_be_struck():
    game = apart(10, WALL, place("Safe", 17, 50, 1, 1, defense=3), A=BLASTER)
    for using in ":punch", "p":
        game.refuses("Wall is in the way", StrikePlace, place="Safe", using=using)


def test_an_object_that_is_made_on_the_spot_stands_beside_its_attacker():
    game = apart(100)
    game.go_through(Break, using=":punch", thing="Vault", defense=18)
    assert game.at("Vault") == (12, 50)


# Throwing


def test_debris_is_always_at_hand_at_a_die_less():
    """With 9 pips of Lifting to spare it goes 46 m."""
    refuses(apart(47), "reaches 46 m", "B", ":throw")
    game = apart(0, height=46)
    game.attack("B", ":throw", damage=0)
    assert game.rolled["damage"] == "2d6"


def test_a_thrown_car_has_a_radius_of_two_metres_and_is_used_up():
    """It takes 6 pips to lift, so 3 to spare throw it 22 m."""
    game = BoardGame({"A": (10, 50), "B": (32, 50), "C": (34, 50), "D": (35, 50)})
    game.add_object("Car", (14, 50))
    car = {"thing": game.ids["Car"]}
    refuses(game, "Move next to Car first", "B", ":throw", given=car)
    game.put("Car", 12, 50)
    refuses(game, "reaches 22 m", "C", ":throw", given=car)
    game.attack("B", ":throw", damage=15, given=car)
    assert (game.rolled["damage"], game.hurt(), game.order) == ("3d6", ["B", "C"], "ABCD")


def test_a_car_with_someone_in_it_is_not_thrown():
    game = BoardGame({"B": (12, 50), "A": (10, 50), "C": (20, 50)})
    game.add_object("Car", (12, 50), metres=60, seats=4)
    game.do(GetIn, "B", vehicle="Car")
    game.do(Skip)
    refuses(game, "with B in it", "C", ":throw", given={"thing": game.ids["Car"]})


# Charges


@pytest.mark.parametrize(
    ("maneuver", "metres", "damage", "ends", "left"),
    [
        ("move-through", 8, "3d6+1", 16, 7),
        ("move-through", 41, "4d6+1", 49, 0),  # only a whole move of it counts for speed
        ("move-by", 8, "2d6", 36, 0),
    ],
)
def test_a_charge_moves_the_token_and_counts_the_metres(maneuver, metres, damage, ends, left):
    game = apart(metres)
    game.attack("B", damage=0, given={"maneuver": maneuver})
    assert (game.rolled["damage"], game.at("A"), game.free_move("A")) == (damage, (ends, 50), left)


def test_a_move_through_is_straight_and_no_longer_than_the_moves_in_hand():
    through = {"maneuver": "move-through"}
    refuses(apart(42), "a Move Through is 1 m short", "B", given=through)
    refuses(apart(20, place("Kiosk", 18, 48, 4, 4, defense=9)), "no straight way", "B", given=through)


def test_a_vehicles_move_through_does_its_defense_and_the_vehicle_takes_the_half():
    game = apart(100)
    game.add_object("Truck", (11, 50), 15, metres=80, seats=2)
    game.do(GetIn, vehicle="Truck")
    game.attack("B", damage=14, defense=10, given={"maneuver": "move-through"})
    assert (game.rolled["damage"], game.rolled["recoil"], game.hurt()) == ("5d6", "5d6", ["B"])
    assert game.at("A") == game.at("Truck") == (108, 50)


# What else needs the two to be near


@pytest.mark.parametrize("deed", ["help", "first aid", "heal", "free"])
def test_helping_and_healing_need_reach(deed):
    game = apart(16, A=fighter(power("healing", "2d6")))
    game.do(SetWound, "B", wound=Wound.WOUNDED)
    game.do(Afflict, targets="B", affliction="entangled", degree=9)
    act = {
        "help": lambda: game.go_through(Help, ally="B"),
        "first aid": lambda: game.go_through(FirstAid, patient="B"),
        "heal": lambda: game.attack("B", "healing"),
        "free": lambda: game.go_through(Escape, captive="B"),
    }[deed]
    with pytest.raises(Refused, match="1 m short"):
        act()
    game.put("B", 25, 50)
    act()
    assert game.at("A") == (23, 50)


def test_an_entangle_is_shot_off_only_with_a_clear_line():
    game = apart(50, WALL, A=BLASTER)
    game.do(Afflict, targets="B", affliction="entangled", degree=1)
    game.refuses("Wall is in the way", Escape, captive="B", using="p")
    game.do(SetPlace, place="Wall", opened=True)
    game.go_through(Escape, captive="B", using="p")
    assert (game.effects("B"), game.at("A")) == ([], (10, 50))


def test_shielding_someone_takes_being_within_half_a_move_and_lasts_while_they_are_near():
    game = BoardGame({"A": (10, 50), "B": (30, 50), "C": (46, 50)})
    game.refuses("B is more than half a move from C", ShieldAlly, "C", ally="B")
    game.put("C", 45, 50)
    game.do(ShieldAlly, "C", ally="B")
    assert (game.at("C"), game.free_move("C"), game.effects("C")) == ((32, 50), 13, ["Shielding B"])
    game.skip()
    game.do(Step, to=(25, 50))
    assert game.effects("C") == []


@pytest.mark.parametrize(("roll", "ends"), [(11, (26, 50)), (10, (20, 50))])
def test_a_dive_is_against_five_and_its_metres_and_ends_outside(roll, ends):
    game = apart(10)
    game.refuses("can dive 13 m at most", Dive, "B", to=(34, 50))
    game.go_through(Dive, "B", to=(26, 50), dice={"dive": roll})
    assert game.at("B") == ends


def test_a_dive_stops_at_a_sealed_edge():
    game = apart(2, WALL)
    game.go_through(Dive, "B", dice={"dive": 20})
    assert game.at("B") == (14, 50)


# Attacks that answer, or go on


def test_a_damage_shield_answers_a_blow_and_moves_nobody():
    game = apart(5, B=fighter(power("energy-blast", "4d6", "damage-shield")))
    game.attack("B", damage=0)
    assert (game.stun("A"), game.at("A")) == (23, (13, 50))


def test_a_reflected_attack_knocks_its_maker_away_from_the_blocker():
    game = BoardGame(
        {"B": (40, 50), "A": (20, 50)},
        A=BLASTER,
        B=fighter(
            power("missile-deflection", options={"stops": "any-ranged-attack"}, adders={"reflection": 1})
        ),
    )
    game.do(Defend, guard="block")
    game.attack("B", "p", dice={"ocv": 1, "dcv": 9, "damage-back": 21, "defense-back": 10})
    assert game.at("A") == (16, 50)


@pytest.mark.parametrize(("to", "goes_on"), [((14, 50), True), ((17, 50), False), ((890, 50), False)])
def test_a_continuous_attack_stops_at_a_sealed_edge_or_out_of_range(to, goes_on):
    acid = fighter(power("energy-blast", "2d6", "continuous", id="p"))  # 600 m
    game = apart(3, *([WALL] if to[0] < 100 else []), A=acid)
    game.attack("B", "p", damage=0)
    game.put("B", *to)
    assert game.effects("B") == ["Caught in Energy Blast"] * goes_on


def test_a_grab_ends_when_its_holder_walks_off():
    game = apart(2, A=fighter(stats={"str": "1d6"}), B=fighter(power("density-increase", "2d6", "always-on")))
    game.do(Declare, actions=2)
    game.attack("B", ":grab", dice={"ocv": 10, "dcv": 0})
    assert (game.effects("B"), game["B"].footing.carried_by) == (["Grabbed"], "")  # too heavy to carry
    game.skip()
    game.do(Step, to=(8, 50))
    assert game.effects("B") == []


# Force Walls, helpers and groups


def test_a_force_wall_is_two_metres_long_for_each_pip_and_four_high():
    game = apart(10, A=fighter(power("force-wall", "3d6")), B=BLASTER)
    game.refuses("Choose where", Use, using="force-wall")
    game.do(Use, using="force-wall", at=(15, 50))
    assert (game.at("Force Wall"), game["Force Wall"].footing.wall_to) == ((15, 41), Point(15, 59))
    refuses(game, "Force Wall is in the way", "A", "p")
    game.put("A", 10, 50, 7)
    refuses(game, "Force Wall is in the way", "A", "p")
    game.put("A", 10, 50, 8)
    game.attack("A", "p", 15, 10)
    assert game.hurt() == ["A"]


def test_a_force_wall_ends_at_the_edge_of_the_board_and_can_be_broken():
    game = BoardGame({"A": (10, 3), "B": (20, 3)}, A=fighter(power("force-wall", "3d6")))
    game.do(Use, using="force-wall", at=(15, 3))
    assert (game.at("Force Wall"), game["Force Wall"].footing.wall_to) == ((15, 0), Point(15, 12))
    game.attack(["Force Wall"], damage=19, defense=9)
    assert (game.order, game.at("B")) == ("AB", (17, 3))


@pytest.mark.parametrize("key", ["summon", "duplication"])
def test_a_helper_appears_beside_whoever_brings_them_and_on_their_side_of_a_wall(key):
    wolf = {"format": "weghero/1", "name": "Wolf", "stats": {"str": "4d6"}}
    game = apart(
        100, place("Cell", 9, 49, 5, 2, defense=9), A=fighter(power(key, sheet="w"), sheets={"w": wolf})
    )
    game.do(Use, using=key)
    assert game.at("Wolf") == (14, 50)


def test_a_group_steps_in_one_by_one_and_gathers_about_a_spot():
    game = BoardGame({"A": (10, 50)}, start=False)
    game.join("T", copies=3, grouped=True, initiative=99)
    thugs = [each.name for each in game.fight.present if each.group]
    for name, south in zip(thugs, (40, 50, 90), strict=True):
        game.put(name, 10 if south != 50 else 20, south)
    game.start()
    game.attack("A", damage=0, together=True)
    assert ([game.at(name) for name in thugs], game.up) == ([(10, 48), (12, 50), (10, 90)], thugs[2])
    game.skip(2)
    game.do(MoveTo, to=(20, 70), together=True)
    assert [game.at(name) for name in thugs] == [(20, 70), (22, 70), (18, 70)]


def test_a_hostage_who_is_freed_is_no_longer_carried():
    game = BoardGame({"B": (20, 50), "A": (10, 50), "C": (22, 50)})
    game.do(Edit, "C", side=Side.BYSTANDERS)
    game.attack("C", ":grab", dice={"ocv": 10, "dcv": 0})
    assert game["C"].footing.carried_by == game.ids["B"]
    game.go_through(Escape, captive="C", dice={"escape": 30, "grip": 1})
    assert (game["C"].footing.carried_by, game.effects("C")) == ("", [])


@pytest.mark.parametrize(("by", "metres"), [("flight", 45), ("flight+1", 52), ("flight+2", 60)])
def test_a_move_can_be_pushed(by, metres):
    """Six pips of Flight go 30 m, and a Move with the free half goes half as far again."""
    game = apart(5, A=fighter(power("flight", "2d6")))
    game.do(MoveTo, to=(800, 50), by=by)
    pips = int(by.partition("+")[2] or 0)
    assert (game.at("A"), game["A"].condition.lost) == (
        (10 + metres, 50),
        pips * game.fight.rules.stun_per_pip,
    )


@pytest.mark.parametrize(("east", "metres"), [(0, 21), (7, 14), (19, 2), (20, 1)])
def test_the_way_out_of_a_radius_is_no_longer_than_it_must_be(east, metres):
    area, start = Footprint("radius", 20, Point(50, 50)), Point(50 + east, 50)
    fight = apart(10).fight
    assert distance(start, way_out(fight, area, start, metres)) == metres
    assert way_out(fight, area, start, metres - 1) is None
