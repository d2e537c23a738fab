import re
from collections import Counter
from fractions import Fraction
from math import floor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.weghero.dice import die_code
from rules.engine.weghero.fighter import DEFENSES
from rules.engine.weghero.pools import CORE_SKILLS
from rules.engine.weghero.sheet.appraise import appraise
from rules.engine.weghero.sheet.catalogue import BOUGHT_AS_POWERS, MODIFIERS, PlayClass, Section
from rules.engine.weghero.sheet.frameworks import KINDS
from rules.engine.weghero.sheet.hero import FORMAT, Hero, Modifier, Power
from rules.engine.weghero.sheet.modifiers import framework_modifiers, modifiers_for
from rules.engine.weghero.sheet.options import Options
from rules.engine.weghero.text.names import choice_named
from tests.rules.weghero.sheet.building import CATALOGUE, errors, sheet

HERO_DESIGNER_CODES = Path(__file__).parents[3] / "cases/hero-designer-codes.txt"
POWERS = CATALOGUE.offered(*BOUGHT_AS_POWERS)
RICH = {"classic": Options(base_points=9999), "pip-shift": Options(base_points=9999, modifiers="pip-shift")}


def rounded(points):
    tenths = floor(points * 10)
    return max(1, tenths // 10 + (tenths % 10 > 5))


def bought(entry, level, **fields):
    level = min(max(level, entry.min_level), entry.max_level)
    size = {"dice": {"dice": die_code(level)}, "levels": {"levels": level}, "sheet": {"points": 5 * level}}
    adders = {adder.key: 1 for adder in entry.adders[:1]}
    return Power(key=entry.key, adders=adders, **size.get(entry.scale, {}), **fields)


def priced(powers, rule="classic"):
    return appraise(Hero(format=FORMAT, name="Test", powers=tuple(powers)), CATALOGUE, RICH[rule])


@pytest.mark.parametrize("entry", POWERS, ids=lambda entry: entry.key)
@settings(max_examples=2)
@given(level=st.integers(1, 10).map(lambda half: 2 * half))
def test_every_entry_is_priced_with_every_modifier_that_can_apply(entry, level):
    plain = bought(entry, level)
    base = priced([plain]).powers[0].active
    variants = [
        bought(entry, level, modifiers=(Modifier(key=one.key),))
        for one in modifiers_for(CATALOGUE, plain, entry)
    ]
    classic, shifted = priced(variants), priced(variants, "pip-shift")

    assert variants
    assert {code for code, _ in errors(classic)} <= {"over-budget"}
    for line, other in zip(classic.powers, shifted.powers, strict=True):
        value = Fraction(line.modifiers[0].quarters, 4)
        if "naked" not in entry.types and entry.rate % 1 == 0 == sum(c.rate % 1 for c in entry.choices):
            assert line.active == rounded(base * (1 + max(0, value)))
        assert line.cost == rounded(line.active / (1 - min(0, value)))
        if line.pips is None:
            assert other.cost == line.cost
        else:
            assert (other.cost, other.pips) == (base, max(0, line.pips - 4 * value))


def with_choice(choice, entry):
    """Options and adders that take this choice, and whatever it needs."""
    rows = [choice, *[row for row in entry.choices if row.key in choice.needs][:1]]
    options = {row.group: row.key for row in rows if row.group}
    return {"options": options, "adders": {row.key: row.most for row in rows if not row.group}}


def test_every_option_and_adder_can_be_taken():
    for entry in CATALOGUE.offered():
        for choice in entry.choices:
            taken = {"key": entry.key, **with_choice(choice, entry)}
            if entry.section in MODIFIERS:
                line = sheet(powers=[{"key": "custom-power", "modifiers": [taken]}]).powers[0].modifiers[0]
            elif entry.section is Section.DISADVANTAGE:
                line = sheet(disadvantages=[taken]).disadvantages[0]
            else:
                line = sheet(powers=[taken]).powers[0]
            assert choice in [pick.choice for pick in line.picks], (entry.key, choice.key)


def test_every_skill_costs_two_a_pip():
    for entry in CATALOGUE.offered(Section.SKILL):
        named = {"named_skills": [{"key": entry.key, "subject": "Tea", "pips": 3}]}
        one = sheet(**(named if entry.subject else {"skills": {entry.key: 3}}))
        assert (one.total, one.problems) == (6, ()), entry.key
    assert {key: CATALOGUE[key].stat for key in CORE_SKILLS} == {k: s.stat for k, s in CORE_SKILLS.items()}


def test_every_modifier_is_offered_somewhere():
    holders = [(Power(key=entry.key), entry) for entry in POWERS]
    holders += [(Power(key="boost", raises=skill), CATALOGUE["boost"]) for skill in CORE_SKILLS]
    offered = {one.key for power, entry in holders for one in modifiers_for(CATALOGUE, power, entry)}
    offered |= {one.key for kind in KINDS for one in framework_modifiers(CATALOGUE, kind)}
    assert {entry.key for entry in CATALOGUE.offered(*MODIFIERS)} == offered


def test_every_entry_is_complete():
    for entry in CATALOGUE:
        assert entry.description or entry.dropped, entry.key
        assert all(CATALOGUE[key].offered for key in entry.instead), entry.key
        assert all(sum(option.default for option in group.options) <= 1 for group in entry.groups), entry.key
        if entry.effect:
            assert entry.effect.against in ("", *DEFENSES), entry.key
            assert len(entry.effect.rungs) == (4 if entry.effect.kind == "ladder" else 0), entry.key


def test_the_manual_counts_the_three_classes():
    manual = (Path(__file__).parents[4] / "docs/admin/catalogue.md").read_text("utf-8")
    stated = {name.lower(): int(count) for name, count in re.findall(r"\| \*\*(\w+)\*\* \| (\d+) \|", manual)}
    assert stated == Counter(entry.play_class for entry in CATALOGUE.offered())


def test_no_description_leaves_a_rule_to_the_gm():
    handed_over = re.compile(r"GM (applies|adds|takes|halves|ends|leaves|sets|rolls|gives|holds|can type)")
    assert [entry.key for entry in CATALOGUE if handed_over.search(entry.description)] == []


@pytest.mark.parametrize(
    ("key", "play_class"),
    [
        ("invisibility", PlayClass.APPLIED),
        ("sectional-defenses", PlayClass.APPLIED),
        ("vulnerability", PlayClass.APPLIED),
        ("deadly-blow", PlayClass.PROMPTED),
        ("conditional-power", PlayClass.PROMPTED),
        ("enraged", PlayClass.PROMPTED),
        ("eidetic-memory", PlayClass.STORY),
        ("money", PlayClass.STORY),
    ],
)
def test_an_entrys_class(key, play_class):
    assert CATALOGUE[key].play_class is play_class


@pytest.mark.parametrize(
    ("power", "modifier"),
    [
        ("clairsentience", "no-range-modifier"),
        ("faster-than-light-travel", "noncombat-acceleration"),
        ("find-weakness", "nonpersistent"),
        ("mind-link", "skin-contact-required"),
        ("tracking-sense", "ranged"),
    ],
)
def test_what_a_power_does_in_play_does_not_narrow_its_modifiers(power, modifier):
    assert CATALOGUE[modifier] in modifiers_for(CATALOGUE, Power(key=power), CATALOGUE[power])


def test_a_stat_block_may_call_an_option_by_its_other_name():
    assert choice_named(CATALOGUE["concentration"], "Half DCV").key == "half"
    assert choice_named(CATALOGUE["dependence"], "effect: Powers need an 11- roll").key == "roll-11"


@pytest.mark.parametrize(
    ("key", "levels", "pips"),
    [("energy-blast", 12, 12), ("rka", 2, 6), ("flight", 15, 6), ("telekinesis", 32, 6), ("armor", 20, 7)],
)
def test_hero_levels_convert_to_the_nearest(key, levels, pips):
    assert CATALOGUE[key].from_hero(levels) == pips


def test_every_hero_designer_code_is_accounted_for():
    codes = set(HERO_DESIGNER_CODES.read_text(encoding="utf-8").splitlines())
    known = {code for entry in CATALOGUE for code in entry.codes}
    known |= {code for entry in CATALOGUE for row in entry.choices for code in (*row.codes, row.group_code)}
    assert codes
    assert codes - known == set()
