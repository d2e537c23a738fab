"""What players are shown of the preparation, and of a foe who is hidden."""

import pytest

from rules.engine.fight.hidden_turns import GiveWay, must_give_way
from rules.engine.fight.play import Paused
from rules.engine.fight.roster import Edit, Remove
from rules.engine.fight.rulings import AddEffect, Harm
from rules.engine.fight.turns import Declare, Skip, Start
from rules.engine.weghero.combat.actions import Escape
from rules.engine.weghero.combat.guarding import Defend
from rules.engine.weghero.combat.system import WEG_HERO
from rules.engine.weghero.combat.using import Switch, Use
from tests.rules.fight.game import GM, PLAYER, TV, Game, fighter, power

MISS = {"ocv": 0, "dcv": 9}


def lines(game, seat):
    return [line.words for told in game.sight(seat).log for line in told.lines if line.text]


def with_hidden(names, hidden="H", **game):
    game = Game(names, start=False, **game)
    game.do(Edit, hidden, hidden=True)
    game.do(Start)
    return game


def up_for(game, seat):
    sight = game.sight(seat)
    return sight.round, next(row.name for row in sight.rows if row.up)


@pytest.mark.parametrize("seat", [PLAYER, TV])
def test_the_preparation_is_the_gms_alone(seat):
    game = Game(start=False)
    game.join("Sniper")
    game.do(Remove, targets=["Sniper"])
    game.do(AddEffect, targets="B", name="Doused", obvious=True)
    game.do(Harm, targets="A", meter="stun", amount=3)
    game.do(Start)
    assert lines(game, seat) == ["The fight begins", "Round 1"]
    assert "Sniper leaves the fight" in lines(game, GM)


def test_numbers_leave_no_gap_for_those_removed_while_preparing():
    game = Game("A", start=False)
    game.join("Thug", copies=2)
    game.do(Remove, targets=["Thug 2"])
    game.join("Thug", source="")
    assert [each.name for each in game.fight.present] == ["A", "Thug 1", "Thug 2"]


def test_the_round_that_players_are_shown_early_comes_true():
    game = with_hidden("ABH", rules={"initiative_every_round": True})
    game.skip()
    game.do(Skip, faces=(1, 1, 1, 6, 6, 6))
    shown = game.sight(PLAYER)
    assert (up_for(game, GM), up_for(game, PLAYER)) == ((1, "H"), (2, "B"))
    game.do(Skip, faces=(6, 6, 6, 1))
    assert (up_for(game, GM), game.sight(PLAYER)) == ((2, "B"), shown)


def test_a_hidden_foe_still_meets_the_dodge_that_players_see_as_over():
    game = with_hidden("ABH")
    game.do(Defend, guard="dodge")
    game.skip()
    assert game.row("A", PLAYER).tags == ()
    game.attack("A", dice=MISS)
    assert game.rolled["dcv"] == "4d6"


def test_appearing_takes_players_back_to_that_turn():
    game = with_hidden("AH")
    game.skip()
    game.do(Edit, "H", hidden=False)
    assert (up_for(game, PLAYER), lines(game, PLAYER)[-2:]) == ((1, "H"), ["A skips", "H appears"])


def test_a_player_who_goes_ahead_is_followed_by_the_hidden_foe_and_a_mere_choice_moves_nothing():
    game = with_hidden("HAB", A=fighter(power("flight", "2d6")))
    asked = (
        game.command(Declare, "A", actions=2),
        game.command(Skip, "A"),
        game.command(Switch, "A", on=("flight",)),
    )
    assert [must_give_way(WEG_HERO, game.fight, PLAYER, each) for each in asked] == [False, True, True]
    game.give(GiveWay(PLAYER))
    assert (game.skip(3), game.round) == ("AHB", 2)


def test_a_miss_from_hiding_uses_up_no_block():
    game = with_hidden("AHB")
    game.do(Defend, guard="block")
    game.attack("A", dice=MISS)
    assert game.effects("A") == ["Blocking"]


def test_a_presence_attack_from_hiding_counts_only_against_its_maker():
    game = with_hidden("HBA")
    tries = []
    for _ in range(2):
        game.attack("A", ":awe", 0, 9)
        tries.append(game.entries[-1].rolls[0].code)
    game.skip()
    game.attack("A", ":awe", 0, 9)
    assert [*tries, game.entries[-1].rolls[0].code] == ["3d6", "3d6", "1d6"]


def test_a_hidden_foes_power_is_not_named_on_its_victim():
    game = with_hidden(
        "HA", H=fighter(power("custom-power", "2d6", name="Mark of Zzshade", effect="utility"))
    )
    game.do(Use, using="custom-power", targets="A", lasts=True, rounds=1)
    assert [(tag.label, tag.detail) for tag in game.row("A").tags] == [("Affected", "Mark of Zzshade")]
    assert [tag.label for tag in game.row("A", PLAYER).tags] == ["Affected"]
    for _ in range(3):
        assert "Zzshade" not in repr((game.sight(PLAYER), game.sight(TV)))
        game.skip()


def test_nor_is_the_entry_that_sways_them():
    game = with_hidden("HBA", H=fighter(power("mind-control", "4d6")))
    game.attack("A", "mind-control", 12, 10)
    assert game.effects("A")[0].startswith("Influence: ")


def test_a_hero_sees_their_own_dice_against_a_hidden_foes_hold():
    game = with_hidden("HA", H=fighter(power("entangle", "2d6")))
    game.attack("A", "entangle", 0)
    game.do(Escape, captive="A", dice={"escape": 12, "grip": 5})
    rolls = [seen for line in game.sight(PLAYER).log[-1].lines for seen in line.rolls]
    assert [(seen.roller, seen.roll.throw.total) for seen in rolls] == [("A", 12)]


def test_a_table_that_types_every_roll_is_not_asked_again_for_those_made_ahead():
    game = with_hidden("HA", rules={"initiative_every_round": True}, table={"always_ask": True})
    game.place("H")
    game.do(Skip, dice={"initiative-2.{A}": 9})
    with pytest.raises(Paused) as pause:
        game.do(Skip)
    assert [roll.who for roll in pause.value.so_far.rolls if not roll.throw] == [game.ids["H"]]
