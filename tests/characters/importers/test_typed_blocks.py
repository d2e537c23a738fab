import json
from pathlib import Path

import pytest

from rules.engine.core.refusal import Unreadable
from rules.engine.weghero.sheet.appraise import appraise
from tests.characters.importers.comparing import essence
from tests.characters.importers.files import CATALOGUE, SAMPLES, read
from weghero_site.cli import main

PLAIN = """Reed Runner
STR 2D, CON 2D+1, DEX 3D+1, INT 1D, EGO 1D-1, PRE 1D+2
Skills: OCV 4D, Stealth 4D+2, PD 3D
Powers: Energy Blast 3D, Flight 2D
STUN: 20
"""
LAYOUTS = [
    PLAIN.replace("3D+1,", "3D+1 (OCV 4D, Stealth 4D+2),").replace("OCV 4D, Stealth 4D+2, PD", "PD"),
    PLAIN.replace("\n", "\r\n\r\n").replace(",", ";").replace("-", "–").replace("D+", " D6 + "),
    "".join(f"> {line}\n" for line in PLAIN.splitlines()),
    "Reed Runner: STR 2D CON 2D+1 DEX 3D+1 INT 1D EGO 1D-1 PRE 1D+2. Skills: OCV 4D, Stealth 4D+2, PD 3D. "
    "Powers: Energy Blast 3D, Flight 2D. STUN: 20",
    """# **Reed Runner**
| STR | CON | DEX | INT | EGO | PRE |
|---|---|---|---|---|---|
| 2D | 2D+1 | 3D+1 | 1D | 1D-1 | 1D+2 |
## Skills
* ocv +0D+2
* stealth: 4d6+2
* PD....3D
## Powers
1. Energy Blast - 3D
2. Flight (2D)
STUN 20""",
    """[b]Name:[/b] Reed Runner
[b]Strength 2D[/b]: pd 3D
[b]Constitution 2D+1[/b]
[b]Dexterity 3D+1[/b]
\tOCV 4D,
\tStealth 4D+2
Intelligence\t1D
Ego\u00a01D-1
Presence = 1D+2
POWERS
• Energy Blast 3D   Flight 2D
Stun: 20""",
    """Reed Runner
Val   Char  Cost
2d6    STR   20
2d6+1  CON   25
3d6+1  DEX   40
1d6    INT   5
1d6-1  EGO   0
1d6+2  PRE   15
Cost  Skills
 4  OCV 4d6
 8  Stealth 4d6+2
 6  PD 3d6
Cost  Powers
45  Energy Blast 3d6
30  Flight 2d6
STUN: 20""",
]


def test_a_plain_block():
    hero = read(PLAIN).hero
    assert hero.stat_pips == {"str": 6, "con": 7, "dex": 10, "int": 3, "ego": 2, "pre": 5}
    assert (hero.name, hero.skills, hero.extra_stun) == ("Reed Runner", {"ocv": 2, "stealth": 4, "pd": 3}, 7)
    assert [(one.key, one.dice) for one in hero.powers] == [("energy-blast", "3d6"), ("flight", "2d6")]


@pytest.mark.parametrize("typed", LAYOUTS, ids=range(len(LAYOUTS)))
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_the_common_layouts_agree(typed, encoding):
    assert essence(read(typed.encode(encoding)).hero, CATALOGUE) == essence(read(PLAIN).hero, CATALOGUE)


@pytest.mark.parametrize(
    "line",
    ["Move: 10", "Sings in the bath.", "MECHANICAL 3D", "Stealth 5D", "Flight 3d8", "Powers: Breathes fire"],
)
def test_what_is_not_understood_is_shown_and_kept_and_changes_nothing(line):
    imported, plain = read(PLAIN.replace("Powers:", f"{line}\nPowers:")), read(PLAIN).hero
    words = line.removeprefix("Powers: ")
    assert [(one.entry, one.outcome) for one in imported.report if one.flagged] == [(words, "dropped")]
    assert imported.hero.notes == words
    assert appraise(imported.hero, CATALOGUE).total == appraise(plain, CATALOGUE).total


@pytest.mark.parametrize(
    ("typed", "summary", "cost", "outcome"),
    [
        ("Fire Bolt (Energy Blast) 2D", "Energy Blast against ED", 30, "converted"),
        ("Energy Blast 2D (PD, OAF -1)", "Energy Blast against PD", 15, "converted"),
        ("Energy Blast 2D, Armor Piercing (+1/2)", "Energy Blast against ED", 45, "converted"),
        ("Energy Blast 2D (only at night -1/2)", "Energy Blast against ED", 20, "converted"),
        ("Drain 1D (lowers Dex)", "Drain, DEX", 30, "converted"),
        ("Energy Blast 2D (green)", "Energy Blast against ED", 30, "approximated"),
        ("Moon Ray 2D", "Custom Power", 30, "approximated"),
    ],
)
def test_a_typed_power(typed, summary, cost, outcome):
    imported = read(f"Tester\nSTR 1D CON 1D DEX 1D INT 1D EGO 1D PRE 1D\nPowers: {typed}")
    [line] = appraise(imported.hero, CATALOGUE).powers
    assert (line.summary, line.cost, imported.report[-1].outcome) == (summary, cost, outcome)


def test_the_manuals_example_is_understood_whole():
    manual = (Path(__file__).parents[3] / "docs/developers/importing.md").read_text(encoding="utf-8")
    imported = read(manual.split("```text")[1].split("```")[0])
    assert [line.entry for line in imported.report if line.flagged] == []
    assert [(one.subject, one.pips) for one in imported.hero.named_skills] == [("Tides", 3)]


def test_a_hero_file_pasted_from_chat():
    assert read('```json\n{"format": "weghero/1", "name": "Fenced"}\n```\n').hero.name == "Fenced"


def test_a_missing_stat_and_a_skill_below_its_stat_are_flagged():
    report = read(PLAIN.replace(", PRE 1D+2", "").replace("OCV 4D", "OCV 1D")).report
    assert [line.entry for line in report if line.flagged] == ["OCV 1D", "No PRE"]


MEGS = """Night Ferry
DEX: 07  STR: 04  BODY: 05
INT: 06  WILL: 03  MIND: 08
INFL: 02  AURA: 09  SPIRIT: 01
INITIATIVE: 20  HERO POINTS: 45
Powers: Fog: 9, Water Freedom: 4
Skills: Vehicles (Water): 6
Drawbacks: Guilt
"""


@pytest.mark.parametrize(
    "typed",
    [
        MEGS,
        MEGS.replace("Water Freedom", "Water\nFreedom"),
        MEGS.replace("9, Water", "9 Water"),
        MEGS.replace("\n", "\r\n\r\n").replace("  ", ", ").replace(": 0", " "),
        MEGS.replace("\nDEX", ": DEX").replace("\n", ". ").removesuffix(". "),
        "Night Ferry\nDex\tStr\tBod\n7\t4\t5\nInt\tWil\tMin\n6\t3\t8\nInf\tAur\tSpi\n2\t9\t1\n"
        "Init 20\nHP 45\nPowers\n- Fog 9\n- Water Freedom 4 APs\nSkills\n- Vehicles (Water) 6\n"
        "Drawbacks\nGuilt",
    ],
    ids=range(6),
)
def test_megs_layouts(typed):
    block = read(typed).hero
    assert list(block.stats.values()) == [7, 4, 5, 6, 3, 8, 2, 9, 1]
    assert (block.name, block.initiative_bonus, block.hero_points) == ("Night Ferry", 20 - (7 + 6 + 2), 45)
    assert [(one.name, one.aps) for one in block.abilities] == [
        ("Fog", 9),
        ("Water Freedom", 4),
        ("Vehicles (Water)", 6),
    ]
    assert ([each.key for each in block.features], block.notes) == (["guilt"], "")


def test_a_megs_line_that_is_not_understood_is_kept():
    assert read(MEGS.replace("Fog: 9", "Fog: lots")).hero.notes == "Fog: lots"


BAD = {
    "STR is given twice, on lines 2 and 7": PLAIN * 2,
    "DEX is given twice": MEGS * 2,
    "No stat block was found": "Dear Morgan,\nI cannot come on Friday.",
    "ran together": "STR157 DEX2331 CON1811 INT109 EGO117",
    "too many dice": PLAIN.replace("STR 2D", "STR 200D"),
    "at most 5,000 lines": PLAIN + "\n" * 5_000,
    "at most 300,000 characters": PLAIN + "x" * 300_000,
}


@pytest.mark.parametrize("cause", BAD)
def test_bad_text_is_refused_with_its_cause(cause):
    with pytest.raises(Unreadable, match=cause):
        read(BAD[cause])


def test_the_command_goes_on_past_a_bad_file(tmp_path, capsys):
    for name, text in {"a": PLAIN, "b": "<CHARACTER>", "c": MEGS}.items():
        (tmp_path / name).write_text(text)
    assert main(["import", "--json", *(str(tmp_path / name) for name in "abc")]) == 2
    out, error = capsys.readouterr()
    first, second = map(json.loads, out.splitlines())
    assert (first["hero"]["stats"]["dex"], second["hero"]["format"]) == ("3d6+1", "megs/1")
    assert first["report"][1].items() >= {"id": "2", "entry": "STR 2D", "outcome": "converted"}.items()
    assert error == f"weghero: {tmp_path / 'b'}: The file is cut short. Save or download it again.\n"


@pytest.mark.skipif(not (SAMPLES / "blocks").exists(), reason="the samples are not in the repository")
def test_sample_blocks():
    for name, truth in json.loads((SAMPLES / "blocks/truth.json").read_text()).items():
        hero = read((SAMPLES / "blocks" / name).read_bytes()).hero
        assert (hero.name, hero.format, hero.stats) == (truth["name"], f"{truth['system']}/1", truth["stats"])


def with_lines(*lines):
    return read("\n".join([PLAIN.partition("Skills")[0], *lines])).hero


@pytest.mark.parametrize(
    "figures",
    [
        "Move 10   Stun 26   Fate Points 2",
        "Move: 10, STUN 26; Fate Points 2.",
        "Move 10\nFate Points 2\nStun 26",
    ],
)
def test_figures_after_a_list_are_not_its_items(figures):
    hero = with_lines("Disadvantages: Vain (10)", figures)
    assert ([one.name for one in hero.disadvantages], appraise(hero, CATALOGUE).stun.value) == (["Vain"], 26)
    assert "Move" in hero.notes
    assert "Fate Points 2" in hero.notes


@pytest.mark.parametrize(
    "darts",
    [
        "Darts (Energy Blast vs PD) 3D, OAF, 8 charges, Flight 2D",
        "Darts: Energy Blast against PD 3D (OAF, 8 Charges)\nFlight 2D",
    ],
)
def test_a_power_as_hero_players_write_it(darts):
    blast, flight = appraise(with_lines("Powers:", darts), CATALOGUE).powers
    assert (blast.name, blast.power.against, blast.cost, flight.cost) == ("Darts", "pd", 18, 30)  # 45 ÷ 2½


def test_a_disadvantage_keeps_its_words():
    hero = with_lines("Disadvantages: Secret Identity (15), Hunted by the Owls (20 pts), Psych Lim (10)")
    assert [(one.key, one.subject) for one in hero.disadvantages] == [
        ("social-limitation", "Secret Identity"),
        ("hunted", "the Owls"),
        ("psychological-limitation", ""),
    ]
