"""Switching powers is free on one's own turn, bar what an attack keeps off and a slow pool."""

from random import Random

import pytest

from rules.engine.fight import play
from rules.engine.fight.rolls import Dice
from rules.engine.fight.turns import Declare
from rules.engine.weghero.combat.actions import Move
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.menu.commands import WegHeroMenu
from rules.engine.weghero.combat.system import WEG_HERO
from rules.engine.weghero.combat.using import ChangeForm, Switch, Use
from rules.engine.weghero.tactics.sensible import SensibleTactics
from tests.rules.fight.game import GM, PLAYER, Game, fighter, power
from tests.rules.weghero.sheet.building import modifier

# Active points: the blast and the Flash 60, the field 6, Flight 30, the wall 45 and the boost 6.
BLAST, FLASH, FIELD = power("energy-blast", "4d6"), power("flash", "4d6"), power("force-field", "2d6")
FLIGHT, WALL = power("flight", "2d6"), power("force-wall", "3d6")
WOLF = {"wolf": {"format": "weghero/1", "name": "Wolf"}}
MISS = {"ocv": 0, "dcv": 9}


def kit(*slots, kind="multipower", modifiers=(), **fields):
    framework = {"kind": kind, "name": "Kit", "points": 60, "slots": slots, "modifiers": modifiers}
    return fighter(frameworks=[framework], **fields)


def on(game, name="A"):
    return set(game[name].condition.on)


def option(game, key):
    return next(each for each in WegHeroMenu().options(game.fight, game.ids["A"], GM) if each.key == key)


def with_two_actions(sheet, names="BA"):
    """Every foe has had their turn by the time that A has the first."""
    game = Game(names, A=sheet)
    game.skip(names.index("A"))
    game.do(Declare, actions=2)
    return game


def test_one_switches_as_often_as_one_likes_on_ones_own_turn_and_not_otherwise():
    game = Game(A=kit(BLAST, FLASH, FIELD))
    for choice in ("flash", "energy-blast", "force-field"):
        game.do(Switch, on=(choice,))
    game.skip()
    game.refuses("on their own turn", Switch, "A", on=())
    game.do(Switch, "A", on=(), overrule=True)
    assert game.pool("A", "pd") == "3d6"


def test_a_move_does_not_fix_the_slots_for_the_next_action():
    game = with_two_actions(kit(power("hand-to-hand-attack", "1d6"), BLAST))
    game.do(Move)
    game.do(Switch, on=("hand-to-hand-attack",))
    game.attack("B", damage=1)
    assert game.rolled["damage"] == "4d6"


def test_each_action_can_use_another_attack():
    game = with_two_actions(kit(BLAST, FLASH))
    game.attack("B", "flash", dice=MISS)
    game.attack("B", "energy-blast", dice=MISS)
    assert on(game) == {"energy-blast"}


def test_using_a_slot_takes_others_off_and_the_panel_and_the_log_say_which():
    game = Game(A=kit(BLAST, FIELD))
    assert option(game, "energy-blast").all_notes == ("Switches off Force Field",)
    game.attack("B", "energy-blast", dice=MISS)
    assert on(game) == {"energy-blast"}
    assert "Switched off: Force Field" in game.told()


def test_only_as_much_goes_off_as_must():
    game = Game(A=kit(WALL, FIELD, power("flash", "1d6"), power("energy-blast", "3d6")))
    game.do(Switch, on=("flash", "force-field"))
    game.attack("B", "energy-blast", dice=MISS)
    assert on(game) == {"energy-blast", "force-field"}


def test_nobody_is_dropped_out_of_the_air_unasked_and_the_advice_can_be_followed():
    game = with_two_actions(kit(FLIGHT, BLAST))
    game.do(Use, using="flight")
    game.refuses("Switch Flight off", Attack, using="energy-blast", targets="B")
    game.do(Switch, on=())
    game.attack("B", "energy-blast", dice=MISS)


def test_an_attack_that_fits_beside_flight_needs_no_switch():
    game = with_two_actions(kit(FLIGHT, power("energy-blast", "2d6")))
    game.do(Use, using="flight")
    game.attack("B", "energy-blast", dice=MISS)
    assert on(game) == {"flight", "energy-blast"}


@pytest.mark.parametrize(
    ("sheet", "attack", "kind", "fields"),
    [
        (kit(BLAST, FIELD), "energy-blast", Switch, {"on": ("force-field",)}),
        (kit(BLAST, FLIGHT), "energy-blast", Use, {"using": "flight"}),
        (kit(BLAST, WALL), "energy-blast", Use, {"using": "force-wall"}),
        (fighter(power("desolidification")), ":punch", Switch, {"on": ("desolidification",)}),
        (
            fighter(power("multiform", sheet="wolf"), sheets=WOLF),
            ":punch",
            ChangeForm,
            {"form": "multiform"},
        ),
    ],
)
def test_what_had_to_be_off_for_an_attack_stays_off_until_each_foe_has_acted(sheet, attack, kind, fields):
    game = with_two_actions(sheet)
    game.attack("B", attack, dice=MISS)
    game.refuses("until each foe has had a turn", kind, **fields)
    assert game.skip(2) == "AB"
    game.do(kind, **fields)


def test_what_could_have_been_on_beside_the_attack_is_not_kept_off():
    game = with_two_actions(kit(power("energy-blast", "3d6"), FIELD))
    game.do(Switch, on=())
    game.attack("B", "energy-blast", dice=MISS)
    game.do(Switch, on=("force-field",))


def test_a_foe_who_is_down_is_not_waited_for():
    game = Game("BAC", A=kit(BLAST, FIELD))
    game.skip()
    game.do(Declare, actions=2)
    game.attack("B", "energy-blast", 40, 0)
    game.skip()
    game.do(Switch, on=("force-field",))


def test_a_failed_activation_cannot_be_tried_again_in_the_same_turn():
    game = Game(A=fighter(power("flight", "2d6", modifier("activation-roll", roll="11"))))
    game.do(Switch, on=("flight",), faces=(1,))
    game.refuses("Try it again next turn", Switch, on=("flight",))
    game.skip(2)
    game.do(Switch, on=("flight",), faces=(6,))
    assert on(game) == {"flight"}


def test_a_broken_wall_frees_its_reserve_and_striking_that_out_raises_it_again():
    game = Game(A=kit(WALL, BLAST))
    game.do(Use, using="force-wall")
    blow = game.attack(["Force Wall"], damage=30, defense=3)
    assert on(game) == set()
    game.strike(blow)
    assert (on(game), game["Force Wall"].removed) == ({"force-wall"}, False)


def test_linked_slots_go_off_only_as_far_as_the_reserve_goes():
    """Each is 30 points, of a reserve of 60."""
    slots = (
        power("energy-blast", "2d6"),
        power("flash", "2d6", linked_to="energy-blast"),
        power("drain", "1d6", lowers="str", linked_to="energy-blast"),
    )
    game = Game(A=kit(*slots))
    assert option(game, "energy-blast").all_notes == ("No room for Drain",)
    game.attack("B", "energy-blast", 10, 9, dice={"damage-2": 9, "defense-2": 0})
    assert on(game) == {"energy-blast", "flash"}
    assert game.effects("B") == ["Shaken", "Blinded"]
    assert "Drain is left out: Kit has no room for it" in game.told()


def pool(*modifiers):
    return kit(
        power("energy-blast", "1d6", id="spark"), BLAST, kind="variable-power-pool", modifiers=modifiers
    )


def test_changing_a_pool_takes_an_action():
    game = Game(A=pool())
    assert on(game) == {"spark"}
    game.refuses("Changing Kit takes an action", Attack, using="energy-blast", targets="B")
    game.refuses("Only the GM", Switch, on=("energy-blast",), seat=PLAYER)
    ready = WegHeroMenu().command(game.fight, game.ids["A"], option(game, ":ready/energy-blast"), (), {})
    game.do(Switch, on=("energy-blast",))
    assert (ready.on, on(game), game.up) == (("energy-blast",), {"energy-blast"}, "B")


def test_emptying_a_pool_or_changing_a_cosmic_one_is_free():
    for sheet, choice in ((pool(), ()), (pool(modifier("cosmic")), ("energy-blast",))):
        game = Game(A=sheet)
        game.do(Switch, on=choice)
        assert game.up == "A"


def test_the_tactics_spend_an_action_on_a_far_better_power():
    game = Game(
        A=kit(
            *(power("energy-blast", dice, id=dice) for dice in ("1d6", "4d6")),
            kind="variable-power-pool",
            every="1d6",
            skills={"ocv": 12},
        )
    )
    fight = game.fight
    for command in SensibleTactics().act(fight, game["A"]):
        fight = play.apply(WEG_HERO, fight, command, Dice(Random(1))).fight
    assert fight.combatants[game.ids["A"]].condition.on == ("4d6",)
