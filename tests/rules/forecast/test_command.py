import json
from math import inf, sqrt
from pathlib import Path

import pytest

from encounters.forecast import pool
from weghero_site.cli import main

CASES = [
    json.loads(line) for line in (Path(__file__).parents[2] / "cases/forecast.jsonl").read_text().splitlines()
]
FIGHTS = 2000


def sides(tmp_path, heroes):
    words = []
    for number, hero in enumerate(heroes):
        file = tmp_path / f"{number}.json"
        file.write_text(json.dumps(hero))
        words += ["--side", str(file)]
    return words


@pytest.mark.parametrize("case", CASES)
def test_plain_tactics_agree_with_the_cases(case, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(pool, "SMALL_JOB_SECONDS", inf)  # the other cores are running other tests
    options = ["--tactics", "plain", "--fights", str(FIGHTS), "--json"]
    assert main(["forecast", *sides(tmp_path, case["sides"]), *options]) == 0
    found, wins = json.loads(capsys.readouterr().out), case["expect"]["wins"]
    assert (found["fights"], found["draws"]) == (FIGHTS, 0)
    # Within four standard errors, allowing a fight's length a standard deviation of 2.5 rounds.
    assert found["wins"] == pytest.approx(wins, abs=4 * sqrt(wins[0] * wins[1] / FIGHTS))
    assert found["mean_rounds"] == pytest.approx(case["expect"]["mean_rounds"], abs=4 * 2.5 / sqrt(FIGHTS))


def test_the_first_files_options_count_and_the_words_name_each_side(tmp_path, capsys):
    blue, red = CASES[0]["sides"]

    def printed(*heroes):
        assert main(["forecast", *sides(tmp_path, heroes), "--fights", "30"]) == 0
        return capsys.readouterr().out

    usual, slow = printed(blue, red), {"campaign": {"stun_per_pip": 5}}
    assert "Side 2 wins" in usual
    assert printed(blue, red | slow) == usual
    assert printed(blue | slow, red) != usual


def test_unused_powers_come_with_their_reasons(tmp_path, capsys):
    powers = [
        {"key": "energy-blast", "name": "Spark", "dice": "1d6"},
        {"key": "flight", "name": "Wings", "dice": "2d6"},
    ]
    ada = {"format": "weghero/1", "name": "Ada", "stats": {"str": "3d6"}, "powers": powers}
    words = ["forecast", *sides(tmp_path, [ada, CASES[0]["sides"][0]]), "--fights", "2", "--tactics", "plain"]
    assert main([*words, "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["unused"]["Ada"] == ["Spark", "Wings"]
    assert found["why_unused"]["Ada"] == {"Spark": "never chosen", "Wings": "needs positions"}
    assert main(words) == 0
    assert "With no board, there are no distances:\n  Not used by Ada: Wings" in capsys.readouterr().out
    assert main([*words, "--apart", "40", "--json"]) == 0
    assert "Wings" not in json.loads(capsys.readouterr().out)["unused"]["Ada"]


@pytest.mark.parametrize("tactics", ["sensible", "plain"])
def test_megs_brawlers_who_start_apart_spend_rounds_closing(tactics, tmp_path, capsys):
    """With DEX 2 each covers 12 m free and 12 m for the action, so 200 m takes them four rounds."""
    brawler = {"format": "megs/1", "name": "Glass", "stats": {"dex": 2, "str": 20, "body": 1}}

    def rounds(*more):
        words = [*sides(tmp_path, [brawler] * 2), "--tactics", tactics, "--fights", "20", "--json", *more]
        assert main(["forecast", *words]) == 0
        return json.loads(capsys.readouterr().out)["mean_rounds"]

    assert rounds("--apart", "0") == rounds() < 3
    assert 5 <= rounds("--apart", "200") < 8


@pytest.mark.parametrize(
    ("count", "more", "cause"),
    [
        (1, [], "2 or 3 sides"),
        (4, [], "2 or 3 sides"),
        (2, ["--fights", "0"], "--fights"),
        (2, ["--apart", "-1"], "--apart takes whole metres from 0 to 200, not -1"),
        (2, ["--apart", "201"], "--apart takes whole metres from 0 to 200, not 201"),
        (1, ["--side", "no.json"], "no.json"),
    ],
)
def test_bad_input_names_its_cause(count, more, cause, tmp_path, capsys):
    assert main(["forecast", *sides(tmp_path, CASES[0]["sides"][:1] * count), *more]) == 2
    assert cause in capsys.readouterr().err


def test_megs_files_fight_each_other_but_not_the_other_game(tmp_path, capsys):
    weak = {"format": "megs/1", "name": "Clerk"}
    strong = weak | {"name": "Titan", "stats": {"dex": 20, "str": 20, "body": 60}}
    assert main(["forecast", *sides(tmp_path, [weak, strong]), "--fights", "20", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["wins"] == [0, 1]
    assert main(["forecast", *sides(tmp_path, [weak, CASES[0]["sides"][0]])]) == 2
    assert "1.json: This is not a MEGS stat block" in capsys.readouterr().err
