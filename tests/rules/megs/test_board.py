"""MEGS on the board. Each figure is worked from the rules, in the comment or the sum beside it."""

import msgspec
import pytest

from rules.engine.core.refusal import Refused
from rules.engine.fight import play, turns
from rules.engine.fight.board.editing import SavePlace, SetScene, SetVehicle
from rules.engine.fight.board.moves import Carry, GetIn, MoveTo, Put, Step
from rules.engine.fight.hidden_turns import as_seen
from rules.engine.fight.rolls import Dice
from rules.engine.fight.roster import Edit, Join
from rules.engine.fight.scene import Board, Hazard, Place, PlaceState, Scene, Vehicle
from rules.engine.fight.seat import Seat
from rules.engine.fight.secrets import without_secrets
from rules.engine.fight.sight import see
from rules.engine.fight.space import Outline, Point
from rules.engine.fight.state import Fight, Side, TableSettings
from rules.engine.fight.striking import StrikeOut
from rules.engine.megs import distances
from rules.engine.megs.combat.attack import Attack, aim
from rules.engine.megs.combat.board_menu import strike_fields
from rules.engine.megs.combat.breaching import StrikePlace
from rules.engine.megs.combat.system import MEGS
from rules.engine.megs.methods import MegsOptions, Method
from tests.rules.megs.buying import read_thug

GM, PLAYER = Seat(gm=True), Seat(players=frozenset([1]))
BRUTE = "DEX 4, STR 8, BODY 8"
STURDY = "DEX 4, BODY 10"
VAULT = Place("vault", "the Vault", Outline(20, 0, 10, 100), defense=3)


class LowDice:
    """Whatever is not typed shows 1s."""

    def random(self):
        return 0.0

    def randint(self, least, most):
        return least


class Brawl:
    """Each combatant is a thug's line and a position. A is player 1's hero, and they act as named."""

    def __init__(self, *places, board=True, rules=None, bystanders="", **cast):
        self.fight = Fight(rules or MegsOptions(), "salt", TableSettings(players_act=True))
        self.entries = []
        self.do(SetScene(Scene(Board(200, 100) if board else None, places=places)))
        for at, (name, (line, *spot)) in enumerate(cast.items()):
            side = Side.HEROES if name == "A" else Side.BYSTANDERS if name in bystanders else Side.FOES
            sheet, player = read_thug(f"{name}: {line}")[0], 1 if name == "A" else None
            self.do(Join(sheet=sheet, name=name, side=side, player=player, initiative=90 - at))
            setattr(self, name, list(self.fight.combatants)[-1])
            if spot:
                self.do(Put(getattr(self, name), Point(*spot)))
        self.do(turns.Start())

    def do(self, command, typed=None):
        """A roll is typed by how its name begins."""
        dice = Dice(LowDice(), _ByPrefix(typed or {}))
        outcome = play.apply(MEGS, self.fight, command, dice)
        self.fight = outcome.fight
        entry = play.entry_for(self.fight, outcome.events, dice, outcome.changes)
        self.entries.append(msgspec.structs.replace(entry, number=len(self.entries) + 1))

    def blow(self, *targets, using="physical", **more):
        return Attack(who=self.A, using=using, targets=targets or (self.B,), **more)

    def at(self, who):
        return msgspec.structs.astuple(self.fight.combatants[who].footing.at)

    def lost(self, who):
        return self.fight.combatants[who].condition.lost

    def told(self, seat=GM):
        return [line.text for line in see(MEGS, self.fight, seat, self.entries).log[-1].lines if line.text]


class _ByPrefix(dict):
    def get(self, name):
        return super().get(name, super().get(name.partition(".")[0]))


@pytest.mark.parametrize(("metres", "aps"), [(0, 0), (3, 0), (4, 1), (6, 1), (7, 2), (48, 4), (49, 5)])
def test_a_distance_is_the_fewest_aps_that_cover_it(metres, aps):
    assert distances.aps_of(metres) == aps


@pytest.mark.parametrize(
    ("line", "metres"),
    [("DEX 2", 12), ("DEX 9", 48), ("Running 5", 96), ("Superspeed 5", 96), ("DEX 3, Swimming 5", 24)],
)
def test_the_free_move_is_dex_up_to_four_aps_or_a_powers(line, metres):
    brawl = Brawl(A=(line, 0, 0), B=("", 9, 9))
    with pytest.raises(Refused, match="free move left"):
        brawl.do(Step(who=brawl.A, to=Point(metres + 1, 0)))
    brawl.do(Step(who=brawl.A, to=Point(metres, 0)))
    assert brawl.at(brawl.A) == (metres, 0, 0)
    assert brawl.fight.clock.actor == brawl.A


def test_a_move_action_adds_a_second_move():
    brawl = Brawl(A=("DEX 2", 0, 0), B=("", 9, 9))
    brawl.do(MoveTo(who=brawl.A, to=Point(100, 0)))
    assert (brawl.at(brawl.A), brawl.fight.clock.actor) == ((24, 0, 0), brawl.B)
    assert any("24 m (3 APs)" in text for text in brawl.told())


@pytest.mark.parametrize(
    ("line", "to", "refusal"),
    [
        ("Flight 4", Point(10, 10, 20), ""),
        ("Gliding 4", Point(10, 10, 20), "climb"),
        ("Running 4", Point(10, 10, 20), "keeps to the ground"),
        ("Teleportation 4", Point(25, 10), ""),
        ("Digging 3", Point(25, 10), ""),
        ("Digging 2", Point(25, 10), "in the way"),
        ("Flight 4", Point(25, 10), "in the way"),
    ],
)
def test_each_power_travels_in_its_own_way(line, to, refusal):
    brawl = Brawl(VAULT, A=(line, 15, 10), B=("", 0, 0))
    if refusal:
        with pytest.raises(Refused, match=refusal):
            brawl.do(Step(who=brawl.A, to=to))
    else:
        brawl.do(Step(who=brawl.A, to=to))
        assert brawl.at(brawl.A) == msgspec.structs.astuple(to)


def test_a_blow_includes_its_step():
    brawl = Brawl(A=("DEX 2", 0, 0), B=("", 15, 0), C=("", 0, 16))
    with pytest.raises(Refused, match=r"1 m .* short"):  # 16 m, less 3 of reach and 12 of move
        brawl.do(brawl.blow(brawl.C))
    with pytest.raises(Refused, match="C is out of reach"):
        brawl.do(brawl.blow(brawl.B, brawl.C))
    brawl.do(brawl.blow())
    assert brawl.at(brawl.A) == (12, 0, 0)


def test_a_flyer_is_out_of_reach_of_a_blow_unless_the_gm_rules():
    brawl = Brawl(A=("", 0, 0), B=("Flight 3", 0, 0, 4))
    with pytest.raises(Refused, match="no way to get within reach"):
        brawl.do(brawl.blow())
    assert brawl.blow(ruled=True).open_to(brawl.fight) == ""
    brawl.do(brawl.blow(ruled=True))


@pytest.mark.parametrize("how", [{"using": "a0"}, {"using": "w0"}, {"using": "mental"}, {"ev": "w0"}])
def test_range_is_the_gms_call_for_all_but_a_blow(how):
    brawl = Brawl(A=("Pistol 1", 0, 0), B=("", 200, 100))
    brawl.do(brawl.blow(**how))
    assert (brawl.at(brawl.A), brawl.fight.clock.actor) == ((0, 0, 0), brawl.B)


def test_a_sealed_edge_stops_only_a_physical_attack():
    brawl = Brawl(VAULT, A=("Pistol 4", 0, 10), B=("", 25, 10))
    with pytest.raises(Refused, match="the Vault is in the way"):
        brawl.do(brawl.blow(using="a0"))
    brawl.do(brawl.blow(using="mental"), {"roll": 12})
    assert brawl.lost(brawl.B) == {"mind": 1}  # 2 − 2 + 1


def test_a_hidden_edge_is_revealed_by_the_shot_that_it_stops():
    hidden = msgspec.structs.replace(VAULT, state=PlaceState(hidden=True))
    brawl = Brawl(hidden, A=("Pistol 4", 0, 10), B=("", 25, 10))
    brawl.do(brawl.blow(using="a0"), {"roll": 19})
    assert not brawl.lost(brawl.B)
    assert not brawl.fight.scene.places[0].state.hidden


@pytest.mark.parametrize(
    ("place", "line", "using", "shifts"),
    [
        ({"cover": 1}, "Pistol 4", "a0", 1),
        ({"cover": 2}, "Pistol 4", "a0", 2),
        ({"cover": 2}, "Pistol 4", "physical", 0),
        ({"cover": 2, "dark": True}, "Pistol 4", "mental", 0),
        ({"dark": True}, "Pistol 4", "physical", 2),
        ({"dark": True}, "Pistol 4, Ultra Vision 3", "a0", 0),
    ],
)
def test_cover_and_darkness_shift_the_ov(place, line, using, shifts):
    brawl = Brawl(Place("p", "Crates", Outline(10, 0, 4, 4), **place), A=(line, 0, 2), B=("", 11, 2))
    assert aim(brawl.fight, brawl.blow(using=using)).ov_shifts.total == shifts


# AV 4 against OV 4. Each of these rolls earns 3 Column Shifts, which less a weight of 2 is 1 AP, or 6 m.
THREE_SHIFTS = {
    Method.STANDARD: {"roll": 17},
    Method.REALISTIC: {"roll": 13},
    Method.BIG_ACTION: {"roll": 19},
    Method.UNDERGROUND: {"roll": 11, "opposing": 5},
    Method.TABLES: {"roll": 18},
}


@pytest.mark.parametrize("method", Method)
def test_knockback_moves_the_token_under_every_method(method):
    brawl = Brawl(rules=MegsOptions(method=method), A=(BRUTE, 10, 10), B=(STURDY, 12, 10))
    brawl.do(brawl.blow(), THREE_SHIFTS[method])
    assert brawl.at(brawl.B) == (18, 10, 0)


def test_a_pulled_punch_moves_nobody():
    brawl = Brawl(A=(BRUTE, 10, 10), B=(STURDY, 12, 10))
    brawl.do(brawl.blow(maneuver="pulled"), {"roll": 17})
    assert brawl.lost(brawl.B)
    assert brawl.at(brawl.B) == (12, 10, 0)


def test_a_collision_attacks_both_and_is_struck_out_whole():
    brawl = Brawl(VAULT, A=(BRUTE, 10, 10), B=("DEX 4, BODY 12", 12, 10))
    # The blow: 8 − 12 + 12 + 1 = 9 RAPs, and 6 shifts less 2 is 4 APs.
    # The collision needs 12 − 4 + 11 = 19, and does 4 − 12 + 10 = 2. The edge needs 10: 4 − 3 + 2 = its BODY.
    brawl.do(brawl.blow(), {"roll": 23, "roll-collision": 29, f"roll-collision.{brawl.B}.edge": 12})
    assert (brawl.at(brawl.B), brawl.lost(brawl.B)) == ((19, 10, 0), {"body": 11})
    assert not brawl.fight.scene.places[0].is_sealed
    brawl.do(StrikeOut(entry=brawl.entries[-1], journal=tuple(brawl.entries)))
    assert (brawl.at(brawl.B), brawl.lost(brawl.B)) == ((12, 10, 0), {})
    assert brawl.fight.scene.places[0].is_sealed


def test_an_object_stops_knockback_and_is_harmed():
    brawl = Brawl(bystanders="C", A=(BRUTE, 10, 10), B=(STURDY, 12, 10), C=("Object 2", 17, 10))
    brawl.do(brawl.blow(), {"roll": 17, "roll-collision": 14})  # 1 − 2 + 2 over the 12 needed
    assert (brawl.at(brawl.B), brawl.lost(brawl.C)) == ((15, 10, 0), {"body": 1})


@pytest.mark.parametrize(("killing", "lost"), [(False, 2), (True, 5)])
def test_a_flyer_who_is_knocked_out_falls(killing, lost):
    brawl = Brawl(A=("Pistol 4", 0, 0), B=("Flight 3", 10, 0, 20))
    # The shot does 4 − 2. The fall of 3 APs needs 10, and does 3 − 2 + 2, unless it stops at 0.
    brawl.do(brawl.blow(using="a0", killing=killing), {"roll": 11, "roll-fall": 12})
    assert (brawl.at(brawl.B), brawl.lost(brawl.B)) == ((10, 0, 0), {"body": lost})


def test_carrying_goes_by_str_and_a_safe_place_rescues():
    quay = Place("quay", "the Quay", Outline(0, 8, 4, 4), safe=True)
    brawl = Brawl(quay, bystanders="CD", A=("STR 2", 0, 0), B=("", 2, 2), C=("", 2, 0), D=("", 0, 2))
    with pytest.raises(Refused, match="while conscious"):
        brawl.do(Carry(who=brawl.A, load=brawl.B))
    brawl.do(Carry(who=brawl.A, load=brawl.C))
    with pytest.raises(Refused, match="more than A can lift"):
        brawl.do(Put(brawl.D, into=brawl.A))
    brawl.do(turns.Skip(who=brawl.B), {f"initiative.{brawl.A}": 10})
    brawl.do(Step(who=brawl.A, to=Point(0, 10)))
    assert brawl.told()[-2:] == ["Rescued", "A sets C down"]
    assert not brawl.fight.combatants[brawl.C].footing.carried_by


def test_a_vehicle_lets_the_rescued_out_and_keeps_its_driver():
    quay = Place("quay", "the Quay", Outline(0, 20, 9, 9), safe=True)
    brawl = Brawl(quay, bystanders="CD", A=("", 0, 0), B=("", 9, 9), C=("Object 6", 2, 0), D=("", 0, 2))
    brawl.do(SetVehicle(brawl.C, Vehicle(96, 2)))
    brawl.do(GetIn(who=brawl.A, vehicle=brawl.C))
    brawl.do(Put(brawl.D, into=brawl.C))
    brawl.do(Step(who=brawl.A, to=Point(4, 24)))
    assert [brawl.fight.combatants[who].footing.carried_by for who in (brawl.A, brawl.D)] == [brawl.C, ""]


def test_a_driver_moves_at_the_vehicles_speed():
    brawl = Brawl(bystanders="C", A=("", 0, 0), B=("", 9, 9), C=("Object 6, Weight 6", 2, 0))
    with pytest.raises(Refused, match="not an object"):
        brawl.do(SetVehicle(brawl.B, Vehicle(96, 2)))
    brawl.do(SetVehicle(brawl.C, Vehicle(96, 2)))
    brawl.do(GetIn(who=brawl.A, vehicle=brawl.C))
    brawl.do(Step(who=brawl.A, to=Point(98, 0)))
    assert brawl.at(brawl.A) == brawl.at(brawl.C) == (98, 0, 0)


def test_a_wrecked_vehicle_leaves_the_board_and_lets_its_driver_out():
    brawl = Brawl(bystanders="C", A=(BRUTE, 10, 10), B=("", 50, 9), C=("Object 3", 12, 10))
    brawl.do(SetVehicle(brawl.C, Vehicle(96, 2)))
    brawl.do(Put(brawl.B, into=brawl.C))
    brawl.do(brawl.blow(brawl.C), {"roll": 19})
    cast = brawl.fight.combatants
    assert (cast[brawl.C].removed, cast[brawl.B].footing.carried_by, brawl.at(brawl.B)) == (
        True,
        "",
        (12, 10, 0),
    )
    assert any("Wrecked" in text for text in brawl.told(PLAYER))
    brawl.do(StrikeOut(entry=brawl.entries[-1], journal=tuple(brawl.entries)))
    cast = brawl.fight.combatants
    assert (cast[brawl.C].removed, brawl.lost(brawl.C), cast[brawl.B].footing.carried_by) == (
        False,
        {},
        brawl.C,
    )


def test_a_collision_asks_for_last_ditch_defense_anew():
    brawl = Brawl(VAULT, A=(BRUTE, 10, 10), B=("DEX 4, BODY 12, HP 9", 12, 10))
    typed = {"roll": 23, "roll-collision": 29, "last-ditch": 3}  # 9 RAPs and then 2, as above
    with pytest.raises(play.Paused):
        brawl.do(brawl.blow(), typed)
    brawl.do(brawl.blow(), typed | {"last-ditch-collision": 1})
    assert (brawl.lost(brawl.B), brawl.fight.combatants[brawl.B].condition.hero_points) == ({"body": 7}, 5)


def test_a_blow_through_a_hazard_still_asks_for_its_own_roll():
    fire = Place("fire", "Fire", Outline(4, 0, 2, 100), hazard=Hazard(4))
    brawl = Brawl(fire, A=("", 0, 0), B=("", 12, 0))
    assert [ask.name for ask in play.rehearse(MEGS, brawl.fight, brawl.blow())] == ["roll"]


@pytest.mark.parametrize(("roll", "is_sealed"), [(17, True), (18, False)])
def test_one_attack_must_take_all_of_an_edges_body(roll, is_sealed):
    brawl = Brawl(msgspec.structs.replace(VAULT, defense=6), A=("DEX 4, STR 6", 0, 10), B=("", 0, 0))
    brawl.do(StrikePlace(who=brawl.A, place="vault"), {"roll": roll})  # 6 − 6 + the margin over 13 + 1
    assert brawl.fight.scene.places[0].is_sealed is is_sealed
    assert brawl.at(brawl.A) == (18, 10, 0)


def test_an_attack_shrinks_a_hazard_by_a_metre_a_rap():
    fire = Place("fire", "Fire", Outline(50, 50, radius=9), hazard=Hazard(2))
    gas = Place("gas", "Gas", Outline(80, 50, radius=9), hazard=Hazard(2), state=PlaceState(hidden=True))
    brawl = Brawl(fire, gas, A=("Hose 4", 0, 0), B=("", 9, 9))
    douse = StrikePlace(who=brawl.A, place="fire", using="a0")
    assert douse.open_to(brawl.fight) == brawl.A
    assert StrikePlace(who=brawl.A, place="gas", using="a0").open_to(brawl.fight) == ""
    seen = without_secrets(brawl.fight, PLAYER)
    assert next(strike_fields(seen, seen.combatants[brawl.A])).choices == (("fire", "Fire"),)
    brawl.do(douse, {"roll": 12})  # 4 − 2 + 1
    assert brawl.fight.scene.places[0].outline.radius == 6


# AV and EV 5 against OV and RV 5, two over what is needed. By the tables, one shift moves 5–6 to 3–4.
@pytest.mark.parametrize(
    ("method", "typed", "raps"),
    [
        (Method.STANDARD, {"roll-entering": 13}, 2),
        (Method.REALISTIC, {"roll-entering": 9}, 2),
        (Method.BIG_ACTION, {"roll-entering": 15}, 2),
        (Method.UNDERGROUND, {"roll-entering": 9, "opposing-entering": 7}, 2),
        (Method.TABLES, {"roll-entering": 13}, 2),
    ],
)
def test_a_hazard_lands_on_whoever_enters_and_keeps_its_numbers(method, typed, raps):
    gas = Place("gas", "Gas", Outline(5, 0, 4, 4), hazard=Hazard(5, against="mental"))
    brawl = Brawl(gas, rules=MegsOptions(method=method), A=("MIND 5", 0, 0), B=("", 50, 9))
    brawl.do(Step(who=brawl.A, to=Point(6, 0)), typed)
    assert brawl.lost(brawl.A) == {"mind": raps}
    assert any("AV 5" in text for text in brawl.told())
    assert not any("AV" in text or "EV" in text for text in brawl.told(PLAYER))


def test_with_no_board_a_hazard_lands_on_the_ticked_and_armor_helps():
    brawl = Brawl(board=False, A=("BODY 4, Skin Armor 2",), B=("BODY 4",))
    brawl.do(SavePlace(Place("", "Fire", hazard=Hazard(5, kind="killing", ticked=(brawl.A,)))))
    brawl.do(turns.NextRound(), {"roll-inside": 17})  # 5 − 6 + 7 over the 10 needed
    assert (brawl.lost(brawl.A), brawl.lost(brawl.B)) == ({"body": 6}, {})


def test_a_round_that_ends_behind_a_hidden_turn_asks_nobody():
    fire = Place("fire", "Fire", Outline(0, 0, 4, 4), hazard=Hazard(4))
    brawl = Brawl(fire, A=("BODY 4, HP 9", 1, 1), B=("", 50, 9))
    brawl.do(Edit(who=brawl.B, hidden=True))
    brawl.do(turns.Skip(who=brawl.A), {"roll-inside": 16})  # 5 RAPs, of which 2 must go to stay conscious
    shown, _ = as_seen(MEGS, brawl.fight, PLAYER)
    brawl.do(turns.Skip(who=brawl.B))
    for fight in shown, brawl.fight:
        condition = fight.combatants[brawl.A].condition
        assert (condition.lost, condition.hero_points) == ({"body": 3}, 7)


@pytest.mark.parametrize(
    ("hazard", "field"),
    [
        (Hazard(0), "strength"),
        (Hazard(201), "strength"),
        (Hazard(3, against="ed"), "against"),
        (Hazard(3, kind="hold"), "kind"),
        (Hazard(3, descriptors=("fire",)), "descriptors"),
    ],
)
def test_a_hazard_that_megs_cannot_play_is_refused(hazard, field):
    with pytest.raises(Refused) as refusal:
        Brawl(Place("p", "Fire", hazard=hazard))
    assert refusal.value.field == field
