"""What a panel starts on, and striking out one member's part in what a group did."""

import pytest

from rules.engine.fight.menu import ActionOption
from rules.engine.fight.state import Side
from rules.engine.fight.striking import StrikeOut
from rules.engine.fight.targets import likely_targets
from rules.engine.fight.turns import Start
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.system import WEG_HERO
from tests.rules.fight.game import GM, Game, fighter

PUNCH = ActionOption(":punch", "Punch", "Attack", "foe")


def aimed_at(game, name):
    return [
        game.fight.combatants[who].name for who in likely_targets(WEG_HERO, game.fight, game[name], PUNCH, GM)
    ]


@pytest.mark.parametrize("using", [":grab", ":throw", ":awe"])
def test_a_one_off_action_does_not_become_the_habit(using):
    game = Game("BA")
    game.join("Hostage", side=Side.BYSTANDERS)
    game.attack("A", dice={"ocv": 0, "dcv": 9})
    game.skip()
    game.attack(["Hostage"], using)
    assert (game["B"].habit.using, aimed_at(game, "B")) == (":punch", ["A"])


def test_nor_does_a_blow_at_a_bystander_or_a_friend():
    game = Game("BCA")
    game.attack("C")
    assert aimed_at(game, "B") == ["A"]


def test_foes_start_spread_over_the_heroes():
    game = Game("ABCD", start=False)
    game.join("E", side=Side.HEROES)
    assert [aimed_at(game, name) for name in "BCD"] == [["A"], ["E"], ["A"]]


def test_one_thugs_blow_is_struck_out_and_the_others_stand():
    game = Game("A", start=False, A=fighter(every="1d6", extra_stun=94), rules={"defenses_exempt": True})
    game.join("Thug", fighter(every="1d6+2"), copies=3, grouped=True, initiative=99)
    game.do(Start)
    # With every die a 3, each blow is 5 against 3.
    volley = game.do(Attack, using=":punch", targets="A", together=True)
    assert game.stun("A") == 94
    game.strike(volley, part=1)
    told = [(each.lines[0].text, each.struck) for each in game.sight().log if each.number == volley.number]
    assert told == [(f"Thug {n} punches A", n == 2) for n in (1, 2, 3)]
    assert (game.stun("A"), game.effects("A")) == (96, ["Shaken", "Shaken"])
    game.refuses("already struck", StrikeOut, entry=volley, journal=tuple(game.entries), part=1)
    game.strike(volley)
    assert (game.stun("A"), game.effects("A")) == (100, [])
