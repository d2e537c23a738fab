import pytest

from rules.data.megs import built_in_catalogue
from rules.engine.megs.real_units import Measure, ability_in_real_units, in_real_units, stat_in_real_units
from rules.engine.megs.sheet.resolving import resolved
from rules.engine.megs.sheet.typed import read_thug


@pytest.mark.parametrize(
    ("aps", "measure", "words"),
    [
        (0, "distance", "about 3 m"),
        (2, "range", "reaches about 12 m"),
        (7, "speed", "about 400 m a phase"),  # 384 m
        (9, "distance", "about 1.5 km"),
        (0, "weight", "about 25 kg"),  # 50 pounds
        (7, "lift", "lifts about 3 tonnes"),  # 6,400 pounds
        (25, "weight", "about 800,000 tonnes"),  # 839,000
        (30, "weight", "about 25 million tonnes"),
        (0, "time", "about 4 seconds"),
        (4, "time", "about 1 minute"),
        (10, "time", "about 1 hour"),
        (0, "volume", "about 30 litres"),
        (8, "volume", "about 7 m³"),  # 256 cubic feet
        (2, "money", "about $100"),
        (0, "income", "about $1,250 a year"),
        (5, "income", "about $40,000 a year"),
        (10, "income", "about $1 million a year"),
        (1, "information", "about 2 paragraphs"),
        (7, "", ""),
        (7, "charm", ""),
        (-1, "weight", ""),
    ],
)
def test_each_ap_doubles_the_benchmark(aps, measure, words):
    assert in_real_units(aps, measure) == words


@pytest.mark.parametrize("measure", Measure)
def test_no_two_aps_read_alike(measure):
    assert len({in_real_units(aps, measure) for aps in range(100)}) == 100


def test_of_the_attributes_only_str_measures_something():
    assert [stat_in_real_units(stat, 2) for stat in ("str", "dex")] == ["lifts about 100 kg", ""]


@pytest.mark.parametrize(
    ("power", "strength", "words"),
    [
        ("Density Increase", 11, ""),
        ("Extra Limb", 7, ""),
        ("Density Increase", 6, "lifts about 3 tonnes"),
        ("Telekinesis", 11, "lifts about 3 tonnes"),
    ],
)
def test_a_stand_in_for_str_says_what_it_lifts_only_if_that_is_more(power, strength, words):
    catalogue = built_in_catalogue()
    block = resolved(read_thug(f"Ox: STR {strength}, {power} 7", catalogue)[0], catalogue)
    assert ability_in_real_units(block, block.powers[0], 7) == words
