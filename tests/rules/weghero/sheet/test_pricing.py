from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.core.refusal import Unreadable
from rules.engine.weghero.sheet.options import Options
from rules.engine.weghero.sheet.points import parse_value, round_points, shown_value, typed_value
from tests.rules.weghero.sheet.building import errors, line, modifier, power, sheet

PIP_SHIFT = Options(modifiers="pip-shift")


@pytest.mark.parametrize(
    ("points", "rounded"),
    [("22.5", 22), ("8.59", 8), ("8.6", 9), ("50/3", 17), ("0.2", 1), ("0", 1), ("7", 7)],
)
def test_rounding_cuts_to_one_decimal_and_favors_the_buyer(points, rounded):
    assert round_points(Fraction(points)) == rounded


@pytest.mark.parametrize(
    ("text", "quarters"),
    [("+1/4", 1), ("-1 1/2", -6), ("−1½", -6), ("– ¾", -3), ("2", 8), ("-.5", -2), ("0,75", 3), ("-0", 0)],
)
def test_a_value_can_be_typed_in_many_ways(text, quarters):
    assert parse_value(text) == quarters


@pytest.mark.parametrize("text", ["", "half", "1/3", "1/0", "0.3", "+21", "1e3", "--1"])
def test_a_bad_value_is_refused(text):
    with pytest.raises(Unreadable):
        parse_value(text)


@given(st.integers(-80, 80))
def test_a_value_reads_back_as_written_or_shown(quarters):
    assert parse_value(typed_value(quarters)) == parse_value(shown_value(quarters)) == quarters


@pytest.mark.parametrize(
    ("bought", "active", "cost"),
    [
        (power("flight", "2d6", adders={"noncombat": 2, "position-shift": 1}), 45, 45),  # 30 + 10 + 5
        (power("flash", "2d6", options={"sense": "hearing"}), 18, 18),  # 6 × 3
        (power("transform", "1d6", options={"degree": "major"}), 45, 45),  # 3 × 15
        (power("telekinesis", "1d6", "+1/2"), 34, 34),  # 22½ × 1½ = 33.7: the base is not rounded first
        (power("damage-reduction", options={"share": "50-mental"}), 30, 30),
        (power("life-support", options={"eats": "never"}, adders={"vacuum": 1}), 5, 5),
        (power("missile-deflection", adders={"any-target": 1}), 5, 5),  # dormant without reflection
        (power("boost", "2d6", "focus", raises="str"), 30, 20),
        (power("boost", "2d6", "focus", raises="ocv"), 12, 8),
        (power("hand-to-hand-attack", "1d6"), 6, 6),
        (power("power-defense", "1d6+1"), 8, 8),
        (power("naked-advantage", None, "armor-piercing", "-1", levels=60), 30, 15),
        (power("custom-power", "2d6", rate="7.5", points=10), 55, 55),
        (power("custom-power", points=12), 12, 12),
        (power("multiform", points=248, adders={"number": 1}), 55, 55),  # 49.6 + 5
        (power("contact", levels=2, adders={"organization": 1, "institutions": 1}), 9, 9),  # (2 + 1) × 3
        (power("reputation", levels=3, options={"known-to": "small", "recognized": "sometimes"}), 3, 3),
        (power("reputation", levels=3, options={"known-to": "large", "recognized": "almost-always"}), 9, 9),
    ],
)
def test_a_price_is_fixed_part_plus_rate_times_level_plus_adders(bought, active, cost):
    priced = sheet(powers=[bought])
    assert (priced.powers[0].active, priced.powers[0].cost, errors(priced)) == (active, cost, [])


@pytest.mark.parametrize(
    ("taken", "value"),
    [
        (modifier("focus", type="oaf", mobility="bulky"), "−1½"),
        (modifier("area-of-effect", {"size": 2}, shape="radius", targets="selective"), "+1¾"),
        (modifier("area-of-effect", {"length": 2}, shape="radius"), "+1"),
        (modifier("autofire", {"more-shots": 1}, shots="5"), "+1"),
        (modifier("charges", {"clips": 2}, charges="4"), "−½"),  # two steps on, as 8
        (modifier("charges", charges="1", each_lasts="1-minute"), "−1"),
        (modifier("charges", charges="1000"), "+1"),
        (modifier("charges", {"clips": 1}, charges="1000"), "+1"),
        (modifier("charges", {"boostable": 1}, charges="1000"), "+1¾"),
        (modifier("charges", {"fuel": 1}, charges="250"), "+1¼"),
        (modifier("charges", {"recoverable": 1}, charges="250"), "+1½"),  # as 1,000
        (modifier("charges", charges="250", each_lasts="1-minute"), "+1¾"),  # as 2,000
        (modifier("gestures", {"both-hands": 1, "throughout": 1}), "−1"),
        (modifier("extra-time", {"only-to-activate": 1}, takes="1-round"), "−½"),
        (modifier("activation-roll", roll="15", burnout="rare-burnout"), "0"),
        ({"key": "armor-piercing", "levels": 2}, "+1"),
    ],
)
def test_a_modifier_is_worth_its_options_and_adders(taken, value):
    assert line("energy-blast", "4d6", taken).modifiers[0].value == value


def test_a_key_with_only_a_value_finds_its_option():
    blast = line("energy-blast", "4d6", {"key": "activation-roll", "value": "-1"})
    assert (blast.cost, blast.ability.play.activation, blast.modifiers[0].custom) == (30, 11, False)


def test_a_value_that_the_catalogue_lacks_holds_and_is_marked():
    blast = line("energy-blast", "4d6", {"key": "focus", "value": "-2"})
    assert (blast.cost, blast.modifiers[0].custom) == (20, True)


def test_a_price_shows_its_steps():
    blast = line("energy-blast", "4d6", "+1/2", "-3/4")

    assert blast.working == "60 × 1½ = 90 active ÷ 1¾ = 51"
    assert [(step.working, step.result) for step in blast.steps] == [
        ("12 pips × 5", "60"),
        ("60 × 1½", "90"),
        ("90 ÷ 1¾", "51"),
    ]


def test_pip_shift_moves_the_dice_that_fight_and_keeps_those_bought():
    blast = line("energy-blast", "4d6", "armor-piercing", "-1", campaign=PIP_SHIFT)
    assert (blast.bought_dice, blast.dice, blast.ability.pips, blast.cost) == ("4d6", "4d6+2", 14, 60)


def test_moving_a_power_into_a_multipower_changes_the_total():
    blast, rig = power("energy-blast", "4d6"), {"kind": "multipower", "points": 60}

    assert sheet(powers=[blast], frameworks=[rig]).total == 120
    assert sheet(frameworks=[{**rig, "slots": [blast]}]).total == 66


@pytest.mark.parametrize(
    ("taken", "points"),
    [
        ({"key": "hunted", "options": {"power": "more", "appears": "often"}, "adders": {"influence": 1}}, 25),
        ({"key": "vulnerability", "options": {"attack": "very-common", "multiplier": "double"}}, 30),
        ({"key": "dependence", "options": {"after": "1-season"}}, 0),
        ({"key": "unluck", "levels": 3}, 15),
        ({"key": "hunted", "points": 35}, 35),
    ],
)
def test_a_disadvantage_raises_the_budget(taken, points):
    assert sheet(disadvantages=[taken], experience=3).budget == 100 + points + 3
