"""What a Strike out does to switches and settings, when later entries stand."""

from msgspec.structs import replace

from rules.engine.fight.events import Event
from rules.engine.fight.turns import NextRound
from rules.engine.weghero.combat.actions import Escape
from rules.engine.weghero.combat.overruling import SetCharges
from rules.engine.weghero.combat.using import ChangeForm, Switch, Use
from tests.rules.fight.game import PLAYER, Game, fighter, power
from tests.rules.weghero.sheet.building import modifier

FLYER = fighter(power("flight", "2d6", "extra-end"))
_SLOTS = [power("force-field", "1d6"), power("energy-blast", "4d6"), power("ego-blast", "2d6")]
KIT = fighter(frameworks=[{"kind": "multipower", "points": 60, "slots": _SLOTS}])
WOLF = {"wolf": {"format": "weghero/1", "name": "Wolf", "stats": {"str": "4d6"}}}


def on(game, name="A"):
    return set(game[name].condition.on)


def test_a_struck_flight_lands_and_stops_paying_but_what_upkeep_took_stays_taken():
    game = Game(A=FLYER)
    flight = game.do(Use, using="flight")
    game.skip()
    paid = game.stun("A")
    game.strike(flight)
    assert game.told(PLAYER) == ["The GM strikes out an earlier entry", "A: Flight is off again"]
    game.do(NextRound)
    assert (on(game), game.stun("A")) == (set(), paid)
    assert paid < 30


def test_a_foes_switch_is_taken_back_in_secret():
    game = Game("BA", B=FLYER)
    game.strike(game.do(Use, using="flight"))
    assert "B: Flight is off again" in game.told()
    assert "off again" not in repr(game.sight(PLAYER))
    assert "strikes out" not in repr(game.sight(PLAYER))


def test_a_struck_multipower_attack_gives_the_reserve_back_to_the_slot_that_it_displaced():
    game = Game(A=KIT)
    attack = game.attack("B", "energy-blast", 0)
    assert on(game) == {"energy-blast"}
    game.strike(attack)
    assert (on(game), game["A"].condition.committed) == ({"force-field"}, {})
    assert {"A: Force Field is on again", "A: Energy Blast is off again"} <= set(game.told())


def test_a_slot_stays_off_when_a_later_entry_has_its_points():
    game = Game(A=KIT)
    attack = game.attack("B", "energy-blast", 0)
    game.skip()
    game.attack("B", "ego-blast")
    game.strike(attack)
    assert on(game) == {"ego-blast"}


def test_a_slot_used_again_stays_on_and_keeps_its_points():
    game = Game(A=KIT)
    attack = game.attack("B", "energy-blast", 0)
    game.skip()
    game.attack("B", "energy-blast", 0)
    game.strike(attack)
    assert (on(game), [*game["A"].condition.committed.values()]) == ({"energy-blast"}, [60])


def test_a_switch_set_again_since_stands():
    game = Game(A=FLYER)
    flight = game.do(Use, using="flight")
    for wanted in ((), ("flight",)):
        game.do(Switch, "A", on=wanted, overrule=True)
    game.strike(flight)
    assert on(game) == {"flight"}


def test_a_power_used_again_stays_on_until_both_uses_are_struck_out():
    game = Game(A=fighter(power("force-wall", "3d6")))
    first = game.do(Use, using="force-wall")
    game.skip()
    second = game.do(Use, using="force-wall")
    game.strike(first)
    assert (on(game), len(game.fight.present)) == ({"force-wall"}, 3)
    game.strike(second)
    assert (on(game), game.order) == (set(), "AB")


def test_a_broken_wall_stays_down_once_another_is_raised():
    game = Game(A=fighter(power("force-wall", "3d6")))
    game.do(Use, using="force-wall")
    blow = game.attack(["Force Wall"], damage=30, defense=3)
    game.do(Use, using="force-wall")
    game.strike(blow)
    assert game["Force Wall"].removed


def test_an_attack_that_stands_still_fixes_its_targets_levels():
    game = Game("ABC")
    first = game.attack("C", damage=0)
    game.attack("C", damage=0)
    game.strike(first)
    assert game["C"].condition.attacked_in == 1


def test_a_struck_change_of_form_brings_back_the_powers_that_were_on():
    game = Game(A=fighter(power("flight", "2d6"), power("multiform", None, sheet="wolf"), sheets=WOLF))
    game.do(Switch, on=("flight",))
    game.strike(game.do(ChangeForm, form="multiform"))
    assert (game["A"].condition.form, on(game)) == ("", {"flight"})


def test_a_struck_escape_does_not_bring_back_a_hold_that_is_struck_out_too():
    game = Game(A=fighter(power("entangle", "1d6")))
    hold = game.attack("B", "entangle", dice={"ocv": 10, "dcv": 0})
    escape = game.do(Escape, captive="B", dice={"escape": 18, "grip": 1})
    game.strike(hold)
    game.strike(escape)
    assert game.effects("B") == []


def as_first_released(game, *events):
    """Make the last entry one from 0.1.0, which kept these events and no changes."""
    game.entries[-1] = replace(game.entries[-1], events=(Event("ruling"), *events), changes=None)
    return game.entries[-1]


def test_an_old_entrys_wound_and_charges_are_taken_back_beside_a_new_entry():
    game = Game("ABC", A=fighter(power("energy-blast", "4d6", "charges")), C=fighter(extra_stun=82))
    game.attack("C", "energy-blast", 25, 10)
    a, c = game.ids["A"], game.ids["C"]
    old = as_first_released(
        game,
        Event("charges", a, amount=1, ref="energy-blast"),
        Event("harm", c, amount=15, ref="stun"),
        Event("effect", c, ref="e1"),
        Event("wounded", c, ref="1"),
    )
    game.attack("C", damage=14, defense=5)
    game.strike(old)
    assert (game.stun("C"), game.wound("C"), game.effects("C")) == (91, 1, ["Shaken"])
    assert game["A"].condition.used == {}


def test_an_old_change_of_form_and_an_old_broken_wall_are_taken_back():
    game = Game(A=fighter(power("force-wall", "3d6"), power("multiform", None, sheet="wolf"), sheets=WOLF))
    game.do(Use, using="force-wall")
    game.attack(["Force Wall"], damage=30, defense=3)
    blow = as_first_released(game, Event("broken", game.ids["Force Wall"]))
    game.do(ChangeForm, form="multiform")
    game.strike(as_first_released(game, Event("changes-form", game.ids["A"], detail="multiform")))
    game.strike(blow)
    assert (game["A"].condition.form, on(game), game["Force Wall"].removed) == ("", {"force-wall"}, False)


def test_charges_that_an_old_entry_reset_stay_reset():
    game = Game(A=fighter(power("energy-blast", "4d6", modifier("charges", charges="4"))))
    game.attack("B", "energy-blast", 0)
    game.do(SetCharges, "A", power="energy-blast", left=4)
    as_first_released(game, Event("charges", game.ids["A"]))
    game.skip()
    game.strike(game.attack("B", "energy-blast", 0))
    assert game["A"].condition.used == {}
