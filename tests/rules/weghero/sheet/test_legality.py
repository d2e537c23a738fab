import pytest
from msgspec.structs import replace

from rules.engine.weghero.sheet.appraise import appraise
from rules.engine.weghero.sheet.catalogue import Catalogue
from rules.engine.weghero.sheet.options import PRESETS, Options, nearest_preset
from tests.rules.weghero.sheet.building import CATALOGUE, errors, hero, power, sheet, warnings

CAPPED = replace(PRESETS[250], base_points=900)


def multipower(points, *slots):
    return {"kind": "multipower", "points": points, "slots": list(slots)}


@pytest.mark.parametrize(("points", "preset"), [(75, 250), (300, 250), (301, 350), (376, 400), (900, 400)])
def test_custom_figures_start_from_the_nearest_preset(points, preset):
    assert nearest_preset(points).points == preset


@pytest.mark.parametrize(
    ("preset", "attack", "over", "defense", "levels"),
    [(250, "4d6", "4d6+1", "3d6+2", 4), (350, "4d6+2", "5d6", "4d6+1", 5), (400, "5d6", "5d6+1", "4d6+2", 6)],
)
def test_each_preset_allows_its_caps_and_no_more(preset, attack, over, defense, levels):
    options = replace(PRESETS[preset], base_points=900)
    at = sheet(options, powers=[power("energy-blast", attack)], stats={"con": defense}, combat_levels=levels)
    past = sheet(
        options,
        powers=[power("energy-blast", over, id="p")],
        stats={"con": defense},
        skills={"ed": 1},
        combat_levels=levels + 1,
    )

    assert errors(at) == []
    assert [item for _, item in errors(past)] == ["ed", "p", "p", "combat_levels"]


@pytest.mark.parametrize(
    ("fields", "item", "waiver"),
    [
        ({"skills": {"dcv": 11}}, "dcv", "attack"),
        ({"skills": {"hth-damage": 11}}, "hth-damage", "attack"),
        ({"frameworks": [multipower(30, power("boost", "3d6+2", raises="ocv"))]}, "ocv", "attack"),
        ({"powers": [power("force-field", "3d6+1", protects="ed")]}, "ed", "defense"),
        ({"powers": [power("power-defense", "4d6")]}, "power-defense", "defense"),
        ({"powers": [power("drain", "2d6+1", id="p")]}, "p", "active-points"),
        ({"combat_levels": 5}, "combat_levels", "combat-levels"),
        ({"perks": [power("follower", points=50, id="p")]}, "p", "extra-bodies"),
        ({"powers": [power("duplication", points=50, id="p")]}, "p", "extra-bodies"),
    ],
)
def test_a_cap_binds_until_waived_and_never_binds_the_gm(fields, item, waiver):
    assert errors(sheet(CAPPED, **fields)) == [("over-cap", item)]
    assert errors(sheet(CAPPED, **fields, waivers=[waiver])) == []
    assert errors(sheet(Options(base_points=900), **fields)) == []
    assert errors(appraise(hero(**fields), CATALOGUE, CAPPED, gms_own=True)) == []


@pytest.mark.parametrize(
    "free", [power("flight", "6d6"), power("aid", "5d6"), power("multiform", points=250)]
)
def test_what_is_no_attack_has_no_cap(free):
    assert errors(sheet(CAPPED, powers=[free])) == []


@pytest.mark.parametrize(
    ("reserve", "slot", "legal"),
    [(11, "fixed", True), (12, "fixed", False), (9, "flexible", True), (10, "flexible", False)],
)
def test_the_defense_cap_counts_the_slots_that_can_be_on_together(reserve, slot, legal):
    """PD 2 and a cap of 11 leave room for 9 pips, of the two slots' 12."""
    fields = [
        power("force-field", "2d6", protects="pd"),
        power("force-field", "2d6", protects="pd", slot=slot),
    ]
    assert sheet(CAPPED, frameworks=[multipower(reserve, *fields)]).legal is legal


def test_the_gms_own_have_no_budget():
    priced = appraise(hero(extra_stun=900), CATALOGUE, CAPPED, gms_own=True)
    assert (priced.total, priced.budget, priced.left, priced.problems) == (900, None, None, ())


@pytest.mark.parametrize(
    "bought",
    [
        power("flight", "1d6", "armor-piercing"),
        power("drain", "1d6", "no-range"),
        power("energy-blast", "1d6", "levitation"),
        power("energy-blast", "1d6", "cosmic"),
        power("energy-blast", "1d6", "focus", "focus"),
        power("armor", "1d6", "extra-end"),
        power("force-field", "1d6", "persistent", "extra-end"),
        power("boost", "1d6", "+1/4", raises="str"),
        power("hand-to-hand-attack", "1d6", "armor-piercing"),
    ],
)
def test_a_modifier_that_cannot_apply_is_an_error(bought):
    assert errors(sheet(powers=[{**bought, "id": "p"}])) == [("cannot-apply", "p")]


@pytest.mark.parametrize(
    "bought",
    [
        power("drain", "1d6", "ranged", "no-range-modifier"),
        power("armor", "1d6", "nonpersistent", "extra-end"),
        power("energy-blast", "1d6", "limited-power", "limited-power"),
        power("boost", "1d6", "surface-only", raises="swimming"),
        power("custom-power", "1d6", "armor-piercing", effect="damage"),
    ],
)
def test_what_can_apply_follows_the_power_as_built(bought):
    assert errors(sheet(powers=[bought])) == []


def test_only_a_pool_takes_advantages():
    cosmic = {"id": "f", "points": 40, "modifiers": [{"key": "cosmic"}], "slots": [power("flight", "1d6")]}

    pool = sheet(frameworks=[{**cosmic, "kind": "variable-power-pool"}])
    assert (pool.total, pool.frameworks[0].slots[0].active, errors(pool)) == (40 + 60, 15, [])
    assert errors(sheet(frameworks=[{**cosmic, "kind": "multipower"}])) == [("cannot-apply", "f")]


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"stats": {"str": "0d6"}}, ("stat-too-low", "str")),
        ({"powers": [power("flight", "0d6", id="p")]}, ("no-dice-left", "p")),
        ({"perks": [power("favor", levels=11, id="p")]}, ("bad-level", "p")),
        ({"powers": [power("flight", "1d6", id="p", linked_to="p")]}, ("bad-link", "p")),
        ({"powers": [power("lost-since", "1d6", id="p")]}, ("unknown-entry", "p")),
    ],
)
def test_other_errors_name_their_item(fields, problem):
    assert errors(sheet(**fields)) == [problem]


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"disadvantages": [{"name": "Doom", "points": 151}]}, ("too-many-disadvantages", "disadvantages")),
        ({"powers": [power("armor", "1d6", id="p")]}, ("unlimited-armor", "p")),
        ({"powers": [power("drain", "1d6", id="p")]}, ("choice-to-make", "p")),
        ({"powers": [power("flight", "1d6", "linked", id="p")]}, ("choice-to-make", "p")),
        ({"maneuvers": [{"id": "m", "name": "Jab", "ocv": 1}]}, ("maneuver-too-big", "m")),
    ],
)
def test_a_warning_leaves_the_hero_legal(fields, problem):
    priced = sheet(**fields)
    assert (warnings(priced), priced.legal) == ([problem], True)


def test_a_defense_under_half_its_cap_is_worth_a_look():
    priced = sheet(CAPPED, stats={"str": "2d6", "con": "2d6", "ego": "1d6+2"})
    assert warnings(priced) == [("weak-defense", "mental-defense")]


def test_a_banned_entry_is_illegal_and_a_retired_one_is_still_priced():
    flyer = hero(powers=[power("flight", "1d6", id="p")])
    retired = Catalogue([*CATALOGUE, replace(CATALOGUE["flight"], retired=True)])

    assert errors(appraise(flyer, CATALOGUE, Options(banned=("flight",)))) == [("banned", "p")]
    priced = appraise(flyer, retired)
    assert (priced.total, priced.legal, warnings(priced)) == (15, True, [("retired", "p")])
