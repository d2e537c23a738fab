"""To hit, damage, shaken, wounds and knockout."""

import pytest

from rules.engine.fight.rulings import SetMeter
from rules.engine.fight.turns import Declare, Skip
from rules.engine.weghero.combat.chart import Wound, wound_after
from rules.engine.weghero.combat.guarding import SetLevels
from rules.engine.weghero.combat.overruling import SetWound
from rules.engine.weghero.fighter import Split
from tests.rules.fight.game import Game, fighter, power

TOUGH = fighter(extra_stun=182)  # 200 STUN
BLASTER = fighter(power("energy-blast", "4d6"), power("ego-blast", "2d6"), combat_levels=4)


@pytest.mark.parametrize(("ocv", "dcv", "stun"), [(9, 10, 30), (10, 10, 25), (11, 10, 25)])
def test_a_tie_hits(ocv, dcv, stun):
    game = Game()
    game.attack("B", damage=15, defense=10, dice={"ocv": ocv, "dcv": dcv})
    assert game.stun("B") == stun


def test_an_empty_ocv_misses_even_an_empty_dcv():
    game = Game("ABC")
    game.do(SetMeter, "B", meter="stun", value=0)
    game.do(Declare, actions=4)
    game.attack("B")
    assert game.rolled == {"ocv": "0d6", "dcv": "0d6"}
    assert game.told()[-1] == "Miss"


@pytest.mark.parametrize(
    ("given", "ocv"),
    [
        ({"range": 1}, "2d6"),
        ({"cover": 1}, "2d6"),
        ({"range": 2}, "1d6"),
        ({"cover": 2}, "1d6"),
        ({"range": 1, "cover": 1}, "1d6"),
        ({"ocv": 2}, "3d6+2"),
    ],
)
def test_range_and_cover(given, ocv):
    game = Game()
    game.attack("B", given=given)
    assert game.rolled["ocv"] == ocv


@pytest.mark.parametrize(
    ("using", "rolls"),
    [
        (":punch", {"ocv": "3d6+1", "dcv": "1d6", "damage": "4d6", "defense": "2d6"}),
        ("energy-blast", {"ocv": "3d6+1", "dcv": "1d6", "damage": "5d6", "defense": "4d6"}),
        ("ego-blast", {"ocv": "3d6", "dcv": "1d6+1", "damage": "2d6", "defense": "1d6+2"}),
    ],
)
def test_each_attack_rolls_its_own_pools_and_levels_help_only_the_body(using, rolls):
    stats = {"str": "2d6", "con": "4d6", "dex": "1d6", "ego": "1d6+1"}
    game = Game(A=BLASTER, B=fighter(stats=stats, skills={"mental-defense": 1}))
    game.do(SetLevels, split=Split(1, 0, 3))
    game.attack("B", using)
    assert game.rolled == rolls


@pytest.mark.parametrize(
    ("damage", "defense", "dice"),
    [
        *[(9, 10, 0), (10, 10, 0), (11, 10, 1), (20, 10, 1), (21, 10, 2), (30, 10, 2), (31, 10, 3)],
        *[(40, 10, 3), (41, 10, 4), (51, 10, 5), (16, 12, 1), (25, 12, 2)],
        *[(0, 0, 0), (1, 0, 1), (2, 0, 1), (3, 0, 2), (7, 1, 6)],
    ],
)
def test_the_shaken_chart(damage, defense, dice):
    game = Game(A=BLASTER, B=fighter(every="9d6", extra_stun=46))
    game.attack("B", "ego-blast", damage, defense)
    assert game.stun("B") == 100 - max(0, damage - defense)
    assert game.pool("B", "str") == f"{9 - dice}d6"
    assert game.wound("B") == 0


def test_knockback_is_two_metres_a_level():
    game = Game()
    game.attack("B", damage=21, defense=10)
    assert "Knockback 4 m" in game.told()


@pytest.mark.parametrize(("rule", "even"), [("comic", 20), ("classic", 10)])
@pytest.mark.parametrize(
    ("margin", "wound"), [(3, 0), (4, 1), (8, 1), (9, 3), (12, 3), (13, 4), (15, 4), (16, 5)]
)
def test_wounds_by_margin(rule, even, margin, wound):
    for lethal, expected in ((True, wound), (None, min(wound, 3))):
        game = Game(B=TOUGH, rules={"wounds": rule})
        game.attack("B", damage=even + margin, defense=10, lethal=lethal)
        assert game.wound("B") == expected


@pytest.mark.parametrize(
    ("current", "dealt", "lethal", "pulled"),
    [
        (1, 0, 1, 1),
        (1, 1, 2, 2),
        (2, 1, 3, 3),
        (1, 3, 3, 3),
        (3, 1, 4, 3),
        (3, 3, 4, 3),
        (2, 5, 5, 3),
        (4, 1, 5, 4),
        (4, 5, 5, 4),
        (5, 1, 5, 5),
    ],
)
def test_the_wound_ladder(current, dealt, lethal, pulled):
    after = [wound_after(Wound(current), Wound(dealt), lethal=how) for how in (True, False)]
    assert after == [lethal, pulled]


def test_the_lethal_switch_is_remembered():
    game = Game("ABC", B=TOUGH, C=TOUGH)
    game.attack("B", damage=0, lethal=True)
    game.skip(2)
    game.attack("C", damage=36, defense=10)
    assert game.wound("C") == Wound.DEAD


@pytest.mark.parametrize(("wound", "ocv", "turns"), [(1, "2d6", "AB"), (2, "1d6", "AB"), (3, "1d6", "AA")])
def test_what_a_wound_costs(wound, ocv, turns):
    game = Game()
    game.do(SetWound, "B", wound=Wound(wound))
    assert (game.pool("B", "ocv"), game.skip(2)) == (ocv, turns)


def test_the_dying_roll_against_the_full_rounds_since_the_wound():
    game = Game()
    game.do(SetWound, "B", wound=Wound.MORTALLY_WOUNDED)
    for _ in range(4):  # 0, 1, 2 and 3 full rounds: a 3 is not below any
        game.do(Skip, faces=(1, 2))
    assert game.wound("B") == Wound.MORTALLY_WOUNDED
    game.do(Skip, faces=(1, 2))
    assert game.wound("B") == Wound.DEAD


def test_the_worst_shaken_level_and_the_wound_add_up_and_each_hit_keeps_its_end():
    game = Game("ABC", C=fighter(every="9d6", extra_stun=100))
    game.attack("C", damage=25, defense=10)  # −2D, and wounded
    game.attack("C", damage=11, defense=10)  # −1D
    assert game.pool("C", "dcv") == "6d6"
    game.skip(2)
    assert game.pool("C", "dcv") == "7d6"
    game.skip()
    assert game.pool("C", "dcv") == "8d6"


@pytest.mark.parametrize(("exempt", "pd", "ed"), [(False, "1d6+2", "0d6"), (True, "3d6+2", "3d6")])
def test_a_lowered_defense_stops_at_nothing_before_armor_is_added(exempt, pd, ed):
    armored = fighter(power("armor", "1d6+2"), power("energy-blast", "4d6"), stats={"str": "2d6"})
    game = Game(A=BLASTER, B=armored, rules={"defenses_exempt": exempt})
    game.attack("B", "ego-blast", 9, 2)  # −4D
    assert (game.pool("B", "pd"), game.pool("B", "ed"), game.pool("B", "ocv")) == (pd, ed, "0d6")


def test_penalties_lower_a_punch_and_its_boost_but_not_a_powers_dice():
    sheet = fighter(power("energy-blast", "4d6"), power("hand-to-hand-attack", "1d6"))
    for using, dice in ((":punch", "2d6"), ("energy-blast", "4d6")):
        game = Game(A=sheet)
        game.do(SetWound, wound=Wound.WOUNDED_TWICE)
        game.attack("B", using, damage=0)
        assert game.rolled["damage"] == dice


def test_the_knocked_out_lose_turns_dcv_and_force_fields_until_above_zero():
    game = Game("ABC", B=fighter(power("force-field", "2d6"), power("armor", "1d6")))
    game.do(SetMeter, "B", meter="stun", value=-4)
    assert (game.stun("B"), game.pool("B", "dcv"), game.pool("B", "pd")) == (-4, "0d6", "4d6")
    game.do(SetMeter, "B", meter="stun", value=0)
    assert game.skip(2) == "AC"
    game.do(SetMeter, "B", meter="stun", value=1)
    assert (game.pool("B", "dcv"), game.pool("B", "pd"), game.skip(3)) == ("3d6", "6d6", "ABC")


def test_levels_carry_over_and_are_fixed_by_acting_or_being_attacked():
    maneuvers = [{"name": "Defensive Strike", "ocv": 1, "dcv": 3}]
    game = Game(A=BLASTER, B=fighter(combat_levels=4, maneuvers=maneuvers))
    assert (game.pool("A", "dcv"), game.pool("B", "dcv")) == ("3d6", "4d6")
    game.refuses("has 4 combat levels", SetLevels, split=Split(2, 2, 1))
    game.refuses("below 0", SetLevels, split=Split(-1, 5, 0))
    game.do(SetLevels, split=Split(0, 2, 2))
    game.attack("B", damage=0)
    game.refuses("has acted", SetLevels, "A", split=Split())
    game.refuses("been attacked", SetLevels, "B", split=Split())
    game.do(SetLevels, "B", split=Split(), overrule=True)
    game.skip()
    assert game.pool("A", "dcv") == "3d6+2"
    game.do(SetLevels, split=Split(0, 1, -1), step=True)
    assert game.pool("A", "dcv") == "4d6"


def test_a_latecomer_who_sits_out_may_still_assign_levels():
    game = Game()
    game.join("C", BLASTER, initiative=99)
    game.do(SetLevels, "C", split=Split(0, 3, 0))
    assert game.pool("C", "dcv") == "4d6"
