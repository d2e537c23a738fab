import pytest

from rules.data import built_in_catalogue
from rules.data.starters import archetypes, quick_foes
from rules.engine.weghero.sheet.appraise import appraise
from rules.engine.weghero.sheet.options import PRESETS

CONCEPTS = [
    "brick",
    "blaster",
    "martial-artist",
    "mentalist",
    "speedster",
    "gadgeteer",
    "powered-armor",
    "mystic",
    "shape-changer",
]
EVERY_ARCHETYPE = pytest.mark.parametrize(
    ("preset", "key"), [(preset, key) for preset in PRESETS for key in CONCEPTS]
)


def sheet_of(preset, key):
    hero = next(starter.hero for starter in archetypes(preset) if starter.key == key)
    return appraise(hero, built_in_catalogue(), PRESETS[preset])


def test_the_nine_are_listed_in_order():
    assert [starter.key for starter in archetypes(250)] == CONCEPTS


@EVERY_ARCHETYPE
def test_an_archetype_is_legal_with_no_warnings_and_few_points_unspent(preset, key):
    sheet = sheet_of(preset, key)
    assert [problem.words for problem in sheet.problems] == []
    assert preset - 3 <= sheet.total <= preset


@EVERY_ARCHETYPE
def test_an_archetype_hits_and_takes_hits_within_a_die_of_the_caps(preset, key):
    gauges = {gauge.key: gauge for gauge in sheet_of(preset, key).gauges}
    for pool in ("ocv" if key != "mentalist" else "mental-defense", "damage", "pd", "ed"):
        assert gauges[pool].pool.pips >= gauges[pool].cap - 3, pool


@EVERY_ARCHETYPE
def test_an_archetypes_maneuvers_use_all_its_combat_levels(preset, key):
    hero = next(starter.hero for starter in archetypes(preset) if starter.key == key)
    assert {saved.ocv + saved.dcv + saved.damage for saved in hero.maneuvers} == {hero.combat_levels}


def test_a_sheet_grows_with_the_preset():
    def slots(preset):
        return {slot.name: slot.dice for slot in archetypes(preset)[1].hero.frameworks[0].slots}

    assert [slots(preset)["Bolt"] for preset in (250, 350, 400)] == ["4d6", "4d6+2", "5d6"]
    assert ["Concussion" in slots(preset) for preset in (250, 350, 400)] == [False, True, True]


def test_there_are_no_archetypes_between_presets():
    with pytest.raises(ValueError, match="no 300-point preset"):
        archetypes(300)


def test_quick_foes_run_from_thug_to_master_villain_without_an_error():
    sheets = [appraise(foe.hero, built_in_catalogue(), PRESETS[250], gms_own=True) for foe in quick_foes()]
    assert [problem.words for sheet in sheets for problem in sheet.problems] == []
    assert (quick_foes()[0].name, quick_foes()[-1].name) == ("Thug", "Master villain")
    totals = [sheet.total for sheet in sheets]
    assert (totals[0], totals[-1]) == (min(totals), max(totals))
