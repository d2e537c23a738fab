"""What the GM is told when a player's hit may need a tick box."""

import pytest

from tests.rules.fight.game import PLAYER, TV, Game, fighter, power

OWN_TURNS = {"players_act": True}


def weak(*powers, multiplier="double"):
    weakness = {"key": "vulnerability", "subject": "Fire", "options": {"multiplier": multiplier}}
    return fighter(*powers, disadvantages=[weakness])


def notes(game):
    return [line for line in game.told() if "vulnerable" in line or "NND" in line]


@pytest.mark.parametrize(("multiplier", "extra"), [("double", 7), ("one-and-a-half", 3)])
def test_the_gm_is_told_what_a_vulnerability_would_add(multiplier, extra):
    game = Game(table=OWN_TURNS, B=weak(multiplier=multiplier))
    game.attack("B", damage=17, defense=10)
    assert notes(game) == [f"B is vulnerable to Fire: if that applies, add {extra} STUN"]
    assert game.stun("B") == 23


@pytest.mark.parametrize(
    ("table", "damage", "ticked"), [({}, 17, False), (OWN_TURNS, 10, False), (OWN_TURNS, 17, True)]
)
def test_there_is_no_note_with_nothing_left_to_apply(table, damage, ticked):
    game = Game(table=table, B=weak())
    game.attack("B", damage=damage, defense=10, given={"vulnerable": ((game.ids["B"], 0),) * ticked})
    assert notes(game) == []


def test_the_gm_alone_is_told_an_nnds_defense():
    gas = power("energy-blast", "3d6", {"key": "no-normal-defense", "name": "a gas mask"}, name="Gas")
    game = Game(table=OWN_TURNS, A=fighter(gas))
    game.attack("B", "energy-blast", seat=PLAYER, dice={"ocv": 18, "damage": 9})
    assert notes(game) == ["Gas is an NND: it does nothing if B has a gas mask"]
    assert "mask" not in repr((game.sight(PLAYER), game.sight(TV)))


@pytest.mark.parametrize("open_numbers", [False, True])
def test_players_see_the_same_with_a_vulnerability_as_without(open_numbers):
    table = OWN_TURNS | {"open_numbers": open_numbers}
    plain, vulnerable = Game(table=table), Game(table=table, B=weak())
    for game in (plain, vulnerable):
        game.attack("B", seat=PLAYER, dice={"ocv": 18, "damage": 17})
    assert notes(vulnerable)
    for seat in (PLAYER, TV):
        assert plain.sight(seat) == vulnerable.sight(seat)
