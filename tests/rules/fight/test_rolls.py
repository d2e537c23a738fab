"""Typed dice, the pauses for them, and the dice shown before a roll."""

import pytest

from rules.engine.fight.play import Paused, rehearse
from rules.engine.fight.roster import Edit
from rules.engine.fight.turns import Declare, Skip
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.system import WEG_HERO
from tests.rules.fight.game import PLAYER, Game, fighter, power
from tests.rules.weghero.sheet.building import modifier

PUNCH = {"using": ":punch", "targets": "B"}


def pause(game, kind, **fields):
    with pytest.raises(Paused) as paused:
        game.do(kind, **fields)
    rolls = paused.value.so_far.rolls
    return rolls, [roll.label for roll in rolls if roll.throw is None]


def test_a_typed_hit_pauses_for_the_damage_and_keeps_the_dice_already_thrown():
    game = Game()
    rolls, wanted = pause(game, Attack, dice={"ocv": 10}, **PUNCH)
    assert (wanted, game.up) == (["Damage", "PD"], "A")
    entry = game.do(Attack, dice={"damage": 20}, earlier=rolls, faces=(6,), **PUNCH)
    assert [roll.throw.total for roll in entry.rolls] == [10, 9, 20, 18]
    assert [roll.impossible for roll in entry.rolls] == [False, False, True, False]
    assert game.stun("B") == 28


def test_a_typed_miss_does_not_pause():
    game = Game()
    game.do(Attack, dice={"ocv": 8}, **PUNCH)
    assert game.up == "B"


def test_a_player_types_only_their_own_dice():
    game = Game(table={"players_act": True})
    entry = game.do(Attack, seat=PLAYER, dice={"ocv": 9, "dcv": 0, "damage": 12, "defense": 0}, **PUNCH)
    assert [roll.throw.total for roll in entry.rolls] == [9, 9, 12, 9]


def test_rolls_that_nobody_calls_for_pause_only_if_the_table_says():
    game = Game(table={"always_ask": True}, rules={"initiative_every_round": True})
    game.skip()
    assert pause(game, Skip)[1] == ["Initiative", "Initiative"]


def test_a_player_is_never_paused_for_the_roll_of_someone_hidden():
    mentalist = fighter(power("mind-control", "9d6"))
    game = Game("BAC", B=mentalist, table={"always_ask": True, "players_act": True})
    game.do(Edit, "C", hidden=True)
    game.attack("C", "mind-control", 30, 5)
    assert pause(game, Skip)[1] == ["Mental Defense", "Power"]
    game.do(Skip, seat=PLAYER)
    assert game.up == "C"


@pytest.mark.parametrize("using", [":punch", ":awe", ":grab", "burst", "bomb", "drain", "healing"])
def test_the_dice_shown_are_the_dice_rolled(using):
    powers = [
        power("energy-blast", "4d6", modifier("autofire", shots="2"), "armor-piercing", id="burst"),
        power("energy-blast", "4d6", "area-of-effect", "activation-roll", id="bomb"),
        power("flash", "2d6", linked_to="bomb"),
        power("drain", "3d6", lowers="dex"),
        power("healing", "3d6"),
    ]
    game = Game("ABC", A=fighter(*powers, skills={"ocv": 9}))
    game.do(Declare, actions=2)
    fields = {"using": using, "targets": "BC" if using in ("bomb", ":awe") else "B"}
    asks = rehearse(WEG_HERO, game.fight, game.command(Attack, **fields))
    game.do(Attack, faces=(6,), **fields)
    assert {ask.name: ask.hand.code for ask in asks} == game.rolled != {}
