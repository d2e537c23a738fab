import json
from pathlib import Path

import pytest

from weghero_site.cli import main

CASES = Path(__file__).parent.parent / "cases"
ARC_LAMP = str(CASES / "arc-lamp.json")


def cases():
    for name in ("cost.jsonl", "cost-frameworks.jsonl"):
        for number, line in enumerate((CASES / name).read_text(encoding="utf-8").splitlines(), 1):
            yield pytest.param(json.loads(line), id=f"{name}:{number}")


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return str(tmp_path / name)

    return save


@pytest.mark.parametrize("case", list(cases()))
def test_a_case_gives_its_known_result(case, saved, capsys):
    code = main(["cost", saved("hero.json", case["hero"]), "--json"])

    result, expected = json.loads(capsys.readouterr().out), case["expect"]
    result["pools"] = {key: result["pools"][key] for key in expected["pools"]}
    assert {key: result[key] for key in expected} == expected
    assert code == (0 if expected["legal"] else 1)


def test_several_files_are_priced_in_order_and_one_illegal_hero_sets_the_exit_code(saved, capsys):
    greedy = saved("greedy.json", {"format": "weghero/1", "name": "Greedy", "extra_stun": 101})

    assert main(["cost", greedy, ARC_LAMP, "--json"]) == 1
    assert [json.loads(line)["total"] for line in capsys.readouterr().out.splitlines()] == [101, 219]


def test_the_plain_listing_shows_its_working_and_adds_up(capsys):
    assert main(["cost", ARC_LAMP]) == 0

    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "Arc Lamp: 219 of 250 points, legal"
    assert any("60 active ÷ 1½ = 40" in line for line in lines)
    assert sum(int(line[:5]) for line in lines if line.startswith(" ")) == 219


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_any_usual_encoding_and_line_end_reads_the_same(encoding, tmp_path, capsys):
    hero = {"format": "weghero/1", "name": "A", "powers": [{"key": "flight", "name": "Été", "dice": "2d6"}]}
    file = tmp_path / "hero.json"
    file.write_text(json.dumps(hero, indent=1, ensure_ascii=False), encoding, newline="\r\n")

    assert main(["cost", str(file), "--json"]) == 0
    (power,) = json.loads(capsys.readouterr().out)["powers"]
    assert (power["name"], power["cost"]) == ("Été", 30)


@pytest.mark.parametrize(
    ("saved", "cause"),
    [(b"\x89PNG\r\n\x1a\n\0\0\0\r", "not a text file"), (b"", "empty"), (b" " * 20_000_001, "too large")],
    ids=["picture", "empty", "huge"],
)
def test_a_file_with_no_hero_to_read_is_refused_with_the_cause(saved, cause, tmp_path, capsys):
    (tmp_path / "hero.json").write_bytes(saved)
    assert main(["cost", str(tmp_path / "hero.json")]) == 2
    assert cause in capsys.readouterr().err


def test_an_unreadable_file_is_named_and_nothing_is_printed(tmp_path, capsys):
    assert main(["cost", ARC_LAMP, str(tmp_path / "gone.json")]) == 2

    printed = capsys.readouterr()
    assert printed.out == ""
    assert "gone.json" in printed.err


def test_a_catalogue_file_replaces_and_adds_entries(saved, capsys):
    catalogue = saved(
        "ours.toml", '[flight]\nsection = "power"\nname = "Flight"\nscale = "dice"\nrate = 2.5\n'
    )

    main(["cost", ARC_LAMP, "--catalogue", catalogue, "--json"])

    assert json.loads(capsys.readouterr().out)["total"] == 219 - 30 + 15


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[flight]\nsection = "power"\nname = "Flight"\nrat = 2', 'no field "rat". Did you mean "rate"?'),
        ('[flight]\nsection = "power"\nname = "Flight"\nrate = nan', "two decimal places"),
        ('[odd]\nsection = "advantage"\nname = "Odd"\ncost = 0.3', "whole quarters"),
        ("flight,5", "not a catalogue"),
        ("", "no entries"),
    ],
)
def test_a_bad_catalogue_file_is_refused_with_the_cause(text, cause, saved, capsys):
    assert main(["cost", ARC_LAMP, "--catalogue", saved("ours.toml", text)]) == 2
    assert cause in capsys.readouterr().err
