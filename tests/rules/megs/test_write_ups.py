"""Write-ups in the layouts that people post. The characters are invented."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.data.megs import built_in_catalogue
from rules.engine.core.refusal import Unreadable
from rules.engine.megs.sheet.block import ATTRIBUTES, RELIABILITIES
from rules.engine.megs.sheet.entry import Section
from rules.engine.megs.sheet.resolving import fight_sheet
from rules.engine.megs.sheet.values import initiative_of
from rules.engine.megs.text import reading, writing
from tests.rules.megs.arena import Arena, someone

CATALOGUE = built_in_catalogue()
GRID = "Gullwing\nDEX: 6 STR: 3 BODY: 4\nINT: 5 WILL: 4 MIND: 4\nINFL: 4 AURA: 3 SPIRIT: 5\n"


def read(text, told=None):
    return reading.read(text, "paste", CATALOGUE, told or {})


def flags(imported):
    return " ".join(line.reason for line in imported.report if line.flagged)


def modifiers(abilities):
    return {one.name: [each.key or each.name for each in one.modifiers] for one in abilities if one.modifiers}


# Every layout


def cells(hero, labels, figure="{}"):
    return [
        f"{label}: {figure.format(aps)}" for label, aps in zip(labels.split(), hero["stats"], strict=True)
    ]


def in_rows(cells, gap):
    return [gap.join(cells[at : at + 3]) for at in (0, 3, 6)]


def lists(hero, figure="{}", gap=": "):
    def listed(abilities):
        return ", ".join(f"{name}{gap}{figure.format(aps)}" for name, aps in abilities)

    name, body, ev, shots, reliability = hero["gadget"]
    values = {"BODY ": body, "EV ": ev, f"Fog{gap}": 3, f"Ammo{gap}": shots, "R#": reliability}
    return {
        "Powers": listed(hero["powers"]),
        "Skills": listed(hero["skills"]),
        "Limitations": f"{hero['powers'][0][0]} is Fatiguing.",
        "Advantages": "Iron Nerves; Scholar (harbors)",
        "Drawbacks": "Guilt",
        "Equipment": f"{name} [{', '.join(key + figure.format(aps) for key, aps in values.items())}]",
    }


def mayfair(hero, bullet="• "):
    sections = lists(hero) | {"Alter Ego": "Ada Pell", "Motivation": "Mercenary", "Wealth": hero["wealth"]}
    return [
        hero["name"],
        *in_rows(cells(hero, "DEX STR BODY INT WILL MIND INFL AURA SPIRIT"), "   "),
        f"INITIATIVE: {hero['initiative']}   HERO POINTS: {hero['points']}",
        *(f"{bullet}{heading}: {words}" for heading, words in sections.items()),
    ]


def first_edition(hero):
    name, grid = hero["name"], in_rows(cells(hero, "Dex Str Body Int Will Mind Infl Aura Spirit"), "\t")
    sections = [line for pair in lists(hero).items() for line in (pair[0].upper(), pair[1])]
    figures = [f"Hero Points: {hero['points']}", f"Initiative: {hero['initiative']}"]
    return [
        name,
        *grid,
        *figures,
        *sections,
        "Motivation: Mercenary",
        f"Wealth: {hero['wealth']}",
        "Job: Pilot",
    ]


def fan_site(hero):
    rows = in_rows(cells(hero, "Dex Str Bod Int Wil Min Inf Aur Spi", "{:02}"), "\t")
    beside = ["Motivation: Mercenary", "Occupation: Pilot", f"Resources {{or Wealth}}: {hero['wealth']:03}"]
    lines = [hero["name"], "", *map("\t".join, zip(rows, beside, strict=True))]
    lines.append(f"Init: {hero['initiative']:03}\tHP: {hero['points']:03}")
    for heading, words in lists(hero, "{:02}").items():
        bulleted = heading in ("Limitations", "Equipment")
        lines += ["", heading.replace("Lim", "Bonuses and Lim") + ":", "• " * bulleted + words]
    return lines


def forum(hero):
    stats = ", ".join(cells(hero, "DEX STR BODY INT WILL MIND INFL AURA SPIRIT")).replace(":", "")
    figures = f"Init {hero['initiative']}, HP {hero['points']}"
    sections = lists(hero, gap=" ") | {"Motivation": "Mercenary", "Wealth": hero["wealth"]}
    return [f"[b]{hero['name']}[/b]", stats, figures, *(f"[b]{a}:[/b] {b}" for a, b in sections.items())]


def with_the_grid(lines, change):
    return [lines[0], *map(change, lines[1:6]), *lines[6:]]


LAYOUTS = {
    "Mayfair": mayfair,
    "Blood of Heroes": lambda hero: mayfair(hero, bullet=""),
    "first edition": first_edition,
    "fan site": fan_site,
    "forum": forum,
    "a cell to a line": lambda hero: with_the_grid(fan_site(hero), lambda row: row.replace("\t", "\n\n")),
    "labels and values apart": lambda hero: with_the_grid(
        fan_site(hero), lambda row: re.sub(r"\t|(?<=:) ", "\n", row)
    ),
    "cells run together": lambda hero: with_the_grid(fan_site(hero), lambda row: row.replace("\t", "")),
    "a fan site on one line": lambda hero: [" ".join(" ".join(fan_site(hero)).split())],
    "Mayfair on one line": lambda hero: [" ".join(" ".join(mayfair(hero)).split())],
    "wrapped in the brackets": lambda hero: [line.replace(", Ammo", ",\nAmmo") for line in mayfair(hero)],
}
APS = st.integers(1, 30)


def abilities(section):
    names = [each.name for each in CATALOGUE.offered(section) if each.name != "Fog"]
    return st.lists(
        st.tuples(st.sampled_from(names), APS), min_size=1, max_size=5, unique_by=lambda one: one[0]
    )


HEROES = st.fixed_dictionaries(
    {
        "name": st.sampled_from(["Gullwing", "Doctor Brine", "THE TALLYMAN", "Mme. Séance"]),
        "stats": st.lists(APS, min_size=9, max_size=9),
        "initiative": st.integers(3, 99),
        "points": st.integers(0, 250),
        "wealth": st.integers(0, 20),
        "powers": abilities(Section.POWER),
        "skills": abilities(Section.SKILL),
        "gadget": st.tuples(
            st.sampled_from(["Dart gun", "HARPOON", ".38 Revolver", "Knives (x2)"]),
            *(APS, APS, APS, st.sampled_from(RELIABILITIES)),
        ),
    }
)


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=15, derandomize=True, deadline=None)
@given(hero=HEROES)
def test_a_character_reads_back_from_every_layout(layout, hero):
    text = "\n".join(LAYOUTS[layout](hero))
    imported = read(text)
    block, [gadget] = imported.hero, imported.hero.gadgets
    assert reading.evidence(text).telling
    assert (flags(imported), block.notes, block.equipment) == ("", "", "")
    assert {
        "name": block.name,
        "stats": [block.stats[key] for key in ATTRIBUTES],
        "initiative": initiative_of(fight_sheet(block, CATALOGUE)).total,
        "points": block.hero_points,
        "wealth": block.wealth,
        "powers": [(each.name, each.aps) for each in block.powers],
        "skills": [(each.name, each.aps) for each in block.skills],
        "gadget": (gadget.name, gadget.stat("body"), gadget.ev, gadget.shots, gadget.reliability),
    } == hero
    assert modifiers(block.abilities) == {hero["powers"][0][0]: ["fatiguing"]}
    assert [(each.name, each.aps) for each in gadget.powers] == [("Fog", 3)]
    assert [each.key for each in block.features] == ["iron-nerves", "scholar", "guilt"]
    assert "Motivation: Mercenary" in block.background.splitlines()


def test_a_head_row_and_its_figures_may_come_a_cell_to_a_line():
    text = "Gullwing DEX STR BODY 6 3 4 INT WILL MIND 5 4 4 INFL AURA SPIRIT 4 3 5 Powers Flight 8"
    assert read(text.replace(" ", "\n")).hero == read(GRID + "Powers: Flight 8").hero


@pytest.mark.parametrize(
    "cells", ["6 DEX 3 STR 4 BODY 5 INT 4 WILL 4 MIND", "DEX STR BODY 6 3 INT WILL MIND 5 4"]
)
def test_cells_that_cannot_be_paired_for_sure_are_not_paired(cells):
    assert not reading.evidence(cells.replace(" ", "\n")).stats


def test_a_name_after_the_history_is_found_and_doubted():
    imported = read(f"History\nShe grew up on the docks.\n{GRID}")
    assert (imported.hero.name, imported.hero.background) == ("Gullwing", "She grew up on the docks.")
    assert "taken for the name" in flags(imported)


# Powers and skills


@pytest.mark.parametrize("heading", ["", "Powers and Skills: "])
def test_the_catalogue_tells_powers_from_skills_where_no_heading_does(heading):
    block = read(f"{GRID}{heading}Thief (Stealth): 4, Flight: 8\nMedicine: 5").hero
    assert [[each.name for each in held] for held in (block.powers, block.skills)] == [
        ["Flight"],
        ["Thief (Stealth)", "Medicine"],
    ]


@pytest.mark.parametrize("typed", ["- Flight 8; Fog 3", ": Flight - 8, Fog (3)", ": Flight: 08. Fog:\n03."])
def test_the_marks_round_aps(typed):
    assert [(each.name, each.aps) for each in read(f"{GRID}Powers {typed}").hero.powers] == [
        ("Flight", 8),
        ("Fog", 3),
    ]


def test_subskills():
    imported = read(f"{GRID}Skills: Thief (Locks & safes, Stealth): 5, Weaponry/Melee: 4, Vehicles: 3 (Air)")
    assert [(each.key, each.subskills) for each in fight_sheet(imported.hero, CATALOGUE).skills] == [
        ("thief", ("thief-locks-and-safes", "thief-stealth")),
        ("weaponry-melee-weapons", ()),
        ("vehicles", ("vehicles-air-vehicles",)),
    ]
    assert not flags(imported)


def test_prose_after_a_list_is_no_power():
    prose = "She left the docks, for good, in the winter of 1985."
    assert read(f"{GRID}Powers: None.\nSkills: Thief: 4\n{prose}").hero.notes == prose
    assert read(f"{GRID}Drawbacks: Guilt\nWealth: 4\n{prose}").hero.drawbacks == ""


def test_an_attack_vulnerability_asks_for_its_type():
    assert "choose the type of attack" in flags(
        read(f"{GRID}Drawbacks: Guilt; Attack Vulnerability (-2 CS vs. fire)")
    )


@pytest.mark.parametrize(
    ("words", "kind", "found"),
    [
        ("Moon Beam: 9", "power", [("Moon Beam", 9)]),
        ("Flight, 7 APs by night", "power", [("Flight", 7)]),
        ("Knitting", "skill", [("Knitting", 1)]),
    ],
)
def test_a_line_can_be_told_what_it_is(words, kind, found):
    assert [each.words for each in read(GRID + words).unread] == [words]
    block = read(GRID + words, {words: kind}).hero
    assert ([(each.name, each.aps) for each in getattr(block, f"{kind}s")], block.notes) == (found, "")
    assert [each.name for each in read(GRID + words, {words: "disadvantage"}).hero.features] == [
        words.rstrip(".")
    ]


# Bonuses and Limitations


@pytest.mark.parametrize(
    ("sentence", "found"),
    [
        ("Flight is Fatiguing (-2).", {"Flight": ["fatiguing"]}),
        (
            "Flight and Energy Blast are both Fatiguing",
            {"Flight": ["fatiguing"], "Energy blast": ["fatiguing"]},
        ),
        ("Energy Blast has No Range and is Lethal", {"Energy blast": ["no-range", "lethal"]}),
        ("Energy Blast has the Area Effect Bonus (+1FC)", {"Energy blast": ["area-effect"]}),
        ("Serious Power Burnout on Flight", {"Flight": ["power-burnout-serious"]}),
        ("Flight: Power Burnout (Minor)", {"Flight": ["power-burnout-minor"]}),
        ("Flight is Fatiguing, Control has No Range", {"Flight": ["fatiguing"], "Control": ["no-range"]}),
        ("Skin Armor is Always On.", {"Skin armour": ["power-always-on"]}),
        ("Flight is not Fatiguing", {"Flight": ["Flight is not Fatiguing"]}),
        ("Control has a Range of 2", {"Control": ["Control has a Range of 2"]}),
        ("Flight is contingent on Control", {"Flight": ["Flight is contingent on Control"]}),
        ("She can use Flight only\nat night.", {"Flight": ["She can use Flight only at night"]}),
        ("She loses control when angry", {}),
        ("Her Flame Control is gone", {}),
    ],
)
def test_a_limitation_goes_on_the_power_that_it_names(sentence, found):
    imported = read(
        f"{GRID}Limitations: {sentence}\nPowers: Flight: 5, Energy blast: 7, Control: 4, Skin armour: 2"
    )
    assert modifiers(imported.hero.powers) == found
    assert bool(imported.hero.drawbacks) == (not found)
    assert bool(flags(imported)) == any(" " in name for names in found.values() for name in names)


@pytest.mark.parametrize("typed", ["Growth (always on): 5", "Growth: 5 (Always On)"])
def test_a_limitation_in_brackets(typed):
    imported = read(f"{GRID}Powers: {typed}")
    [growth] = imported.hero.powers
    assert (modifiers([growth]), growth.notes, flags(imported)) == ({"Growth": ["power-always-on"]}, "", "")


def test_a_limitation_on_powers_that_it_does_not_name_is_flagged():
    assert "names no power" in flags(read(f"{GRID}Powers: Flight: 5\nLimitations: All Powers are Fatiguing"))


def test_a_limitation_under_a_gadget_is_the_gadgets():
    gear = "Equipment: Jet pack [BODY 4, Flight: 7]\nLimitation: Flight is Fatiguing\nClub [BODY 5, EV 3]"
    block = read(f"{GRID}Powers: Flight: 2\n{gear}").hero
    assert (modifiers(block.powers), modifiers(block.gadgets[0].powers)) == ({}, {"Flight": ["fatiguing"]})
    assert block.gadgets[1].name == "Club"


# Gadgets


def test_gadgets_work_in_a_fight():
    gear = "SWORD [BODY 8, EV 5, R#2]; Pistol [BODY 03, Projectile weapons: 04, Ammo: 08, R#03]"
    block = read(f"{GRID}Skills: Weaponry: 7\nEquipment: {gear}").hero
    sword, pistol = block.gadgets
    arena = Arena(fight_sheet(block, CATALOGUE), someone())
    assert arena.values(arena.by_a(sword.id_of("ev"))) == (7, 5, 5, 5)
    assert arena.values(arena.by_a(pistol.powers[0].id)) == (7, 5, 4, 5)
    assert arena.options(arena.a)["Pistol’s Projectile weapons"].stock == "8 shots left"
    assert [(each.reliability, each.can_be_taken) for each in block.gadgets] == [(2, False), (3, True)]


@pytest.mark.parametrize(
    "typed",
    [
        "Sword [BODY 8, EV 5]",
        "Equipment: Sword [Body: 8, EV: 5].",
        "Equipment: Sword (BODY 8; EV 5)",
        "Gadgets:\n- Sword: BODY 8, EV 5",
        "Equipment:\nSword\nBODY: 8 EV: 5",
        "Equipment:\nSword\n[BODY 8\nEV 5]",
        "Equipment: A rope, Sword [BODY 8, EV 5] and a torch",
    ],
)
def test_the_ways_of_writing_a_gadget(typed):
    imported = read(GRID + typed)
    [sword] = imported.hero.gadgets
    assert (sword.name, sword.stats, sword.ev, sword.reliability) == ("Sword", {"body": 8}, 5, 0)
    assert (imported.hero.stats["body"], flags(imported)) == (4, "")


def test_a_gadgets_italics_hardening_and_own_limitation():
    gear = "Suit [/STR/ 09, BODY (Hardened) 10, Lightning: 06, Thief: 03, Limitation: Lightning has No Range]"
    imported = read(GRID + gear)
    [suit] = imported.hero.gadgets
    assert (suit.stats, suit.substitutes, suit.hardened) == ({"str": 9, "body": 10}, ("str",), True)
    assert (modifiers(suit.powers), suit.skills[0].name, flags(imported)) == (
        {"Lightning": ["no-range"]},
        "Thief",
        "",
    )


@pytest.mark.parametrize(
    ("gear", "doubt"),
    [
        ("Gun [BODY 3, EV 4, R#04]", "no Reliability Number 4, so it is 3"),
        ("Gun [EV 4]", "needs BODY"),
        ("Knife [BODY 6, EV 03 (04 w/STR, 06 w/Martial Artist)]", "EV 06 w/Martial Artist"),
        ("Gun [BODY 3, EV 4, Rec. STR 02]", "Rec. STR 02"),
        ("Wand [BODY 3, Moon Beam: 4]", "nothing called Moon Beam"),
        ("Gun [BODY 3, Lightning: 4, Range: 9]", "whatever its Range"),
        ("Battlesuit [STR 9, BODY 10]", "italics"),
        ("When she expects trouble she will also bring a gun [BODY 3, EV 4]", "name is a guess"),
        ("Rod [BODY 2]\n" * 21, "holds 20 gadgets"),
    ],
    ids=range(9),
)
def test_what_a_gadget_loses_is_flagged(gear, doubt):
    assert doubt in flags(read(f"{GRID}Equipment: {gear}"))


@pytest.mark.parametrize(
    ("remark", "ev"),
    [
        ("10 w/STR", 10),
        ("EV 10 with Str.", 10),
        ("12 w/Martial Artist; 10 w/ STR", 10),
        ("04 w/STR", 5),
        ("10 w/Martial Artist", 5),
    ],
)
def test_a_weapon_has_the_ev_that_its_owners_str_gives_it(remark, ev):
    [cutlass] = read(f"{GRID}Equipment: Cutlass [BODY 8, EV 05 ({remark})]").hero.gadgets
    assert cutlass.ev == ev


def test_a_remark_on_a_power_is_no_gadget():
    block = read(f"{GRID}Powers: Growth: 4 [BODY 8 when grown]").hero
    assert (block.gadgets, block.powers[0].notes) == ((), "BODY 8 when grown")


def test_a_gadget_past_a_limit_is_named():
    with pytest.raises(Unreadable, match="On line 5, Cannon has 300 APs"):
        read(f"{GRID}Equipment: Cannon [BODY 9, EV 300]")


def test_what_was_imported_pastes_back_the_same():
    lists = "Powers: Flight: 5\nSkills: Thief (Stealth, Forgery)*: 6\nLimitations: Flight needs wind (-1)\n"
    block = read(f"{GRID}{lists}Wealth: 4\nEquipment: SWORD [/STR/ 4, BODY 8, EV 5 (6 w/STR), Fog: 2]").hero
    text = writing.write(block, CATALOGUE)
    assert writing.write(read(text).hero, CATALOGUE) == text


def test_a_players_note_that_names_a_limitation_stays_a_note():
    block = read(f'{GRID}Powers: Flight 5 ("Fatiguing")').hero
    [flight] = read(writing.write(block, CATALOGUE)).hero.powers
    assert (flight.notes, flight.modifiers) == ("Fatiguing", ())
