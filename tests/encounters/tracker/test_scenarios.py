"""Faults that other trackers have had, as this one's page would show them."""

from rules.engine.fight.roster import Remove
from rules.engine.fight.turns import Declare
from tests.encounters.tracker.desk import words
from tests.factories.heroes import HeroFactory, hero_file

MISS = {"ocv": 3, "dcv": 18}


def test_removing_someone_does_not_move_the_turn(desk):
    desk.skip(2)
    desk.press(Remove((desk["A"],)))
    assert desk.up == (1, "C")
    desk.press(Remove((desk["C"],)))
    assert desk.up == (1, "D")
    desk.press(Remove((desk["D"],)))
    assert desk.up == (2, "B")


def test_the_penalty_for_three_actions_does_not_grow(desk):
    def three_attacks():
        desk.press(Declare(who=desk["A"], actions=3))
        shown = []
        for others in (3, 0, 0):
            shown.append(desk.pools()[0])
            assert f"OCV {shown[-1]} typed 3" in words(desk.act(MISS))
            desk.skip(others)
        return shown

    assert three_attacks() == ["3d6"] * 3
    desk.post("wound", who=desk["A"], wound=1)
    assert three_attacks() == ["2d6"] * 3
    desk.post("wound", who=desk["A"], wound=0)
    assert desk.pools()[0] == "5d6"


def test_a_row_says_when_shaken_ends_and_it_does(desk):
    desk.skip(2)
    desk.act({"ocv": 20, "dcv": 5, "damage": 10, "defense": 8}, foe="B")
    assert "Shaken −1D until after C's turn" in desk.row("B")
    assert "until after C&#x27;s turn next round" in desk.get().text  # on hover
    desk.skip(2)
    assert (desk.up, desk.pools()[0]) == ((2, "B"), "4d6")
    desk.skip()
    assert "Shaken" in desk.row("B")
    desk.skip()
    assert "Shaken" not in desk.row("B")


def test_stepping_back_uses_up_no_time(desk):
    desk.post("effect", targets=desk["B"], name="Burning", rounds=2)
    desk.skip(3)
    assert "2 rounds" in desk.row("B")
    desk.skip()
    assert "Burning until A" in desk.row("B")
    desk.post("undo")
    assert "2 rounds" in desk.row("B")
    desk.skip()
    assert "Burning until A" in desk.row("B")
    while desk.encounter.head:
        desk.post("undo")
    assert "nothing to undo" in words(desk.post("undo", 409))


def test_undo_leaves_nothing_behind(desk):
    before = words(desk.get())
    desk.act({"ocv": 20, "dcv": 5, "damage": 17, "defense": 8})
    assert "21 / 30 STUN" in desk.row("B")
    assert "Shaken −2D" in desk.row("B")
    desk.post("undo")
    assert words(desk.get()) == before


def test_damage_outlasts_leaving_and_rejoining(desk, campaign, player):
    hero = HeroFactory(owner=player, campaign=campaign, document=hero_file("Wren", extra_stun=26))
    desk.post("add", **{f"hero-{hero.pk}": "on"})
    desk.post("harm", targets=desk["Wren"], amount=12, sign=1, meter="stun")
    desk.post("remove", targets=desk["Wren"])
    desk.post("add", **{f"hero-{hero.pk}": "on"})
    assert "18 / 30 STUN" in desk.row("Wren")
