import csv
import json
from pathlib import Path
from random import Random
from statistics import mean

import pytest

from rules.engine.megs import tables
from rules.engine.megs.action import ActionValues, resolve
from rules.engine.megs.dice import totals
from rules.engine.megs.methods import MegsOptions, Method
from rules.engine.megs.odds import drift, odds_of
from weghero_site.cli import main

CASES = Path(__file__).parents[2] / "cases"
TABLES = MegsOptions(method=Method.TABLES)
UNDERGROUND = MegsOptions(method=Method.UNDERGROUND)


@pytest.mark.parametrize("line", (CASES / "megs.jsonl").read_text().splitlines())
def test_the_command_matches_the_cases(line, capsys):
    case = json.loads(line)
    bonus = [] if case["action"].pop("ev_bonus") else ["--no-ev-bonus"]
    words = [
        word for key, value in case["action"].items() for word in (f"--{key.replace('_', '-')}", str(value))
    ]
    assert main(["megs", "--json", *words, *bonus]) == 0
    assert json.loads(capsys.readouterr().out) == pytest.approx(case["expect"], abs=1e-6)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--av", "-1"], "--av: The least is 0"),
        (["--av", "many"], "not a whole number"),
        (["--av", "201"], "The most is 200"),
        (["--av", "5", "--ov-shifts", "99"], "--ov-shifts: The most is 30"),
        (["--av", "5", "--method", "tables", "--sides", "6"], "goes with --method target"),
    ],
)
def test_the_command_names_a_bad_value(words, cause, capsys):
    assert main(["megs", "--ov", "5", "--ev", "5", "--rv", "5", *words]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("method", "chance"),
    [("standard", 0.587411), ("realistic", 0.582540), ("big-action", 0.573884), ("underground", 0.469533)],
)
def test_an_even_match(method, chance):
    assert odds_of(ActionValues(7, 7, 7, 7), MegsOptions(method=Method(method))).success == pytest.approx(
        chance, abs=1e-6
    )


def test_the_mean_of_undergrounds_roll():
    chances = totals(Method.UNDERGROUND.dice)
    assert sum(total * chance for total, chance in chances.items()) == pytest.approx(12.0879, abs=1e-4)


@pytest.mark.parametrize("method", Method)
def test_thrown_dice_agree_with_the_odds(method):
    rng, chances = Random(1), totals(method.dice)
    thrown = [method.dice.throw(rng).total for _ in range(20_000)]
    assert mean(thrown) == pytest.approx(sum(total * chance for total, chance in chances.items()), abs=0.15)
    assert thrown.count(2) / len(thrown) == pytest.approx(chances[2], abs=0.004)


def cells(name):
    head, *rows = csv.reader((CASES / f"megs-{name}-table.csv").read_text().splitlines())
    for label, *row in rows:
        for column, cell in zip(head[1:], row, strict=True):
            yield from ((int(a), int(b), cell) for a in label.split("-") for b in column.split("-"))


def test_every_cell_of_the_action_table():
    for av, ov, cell in cells("action"):
        assert odds_of(ActionValues(av, ov, 1, 1), TABLES).target == int(cell), (av, ov)


def test_every_cell_of_the_result_table():
    for ev, rv, cell in cells("result"):
        assert tables.result(ev, tables.column(rv)) == int({"A": ev, "N": 0}.get(cell, cell)), (ev, rv)


@pytest.mark.parametrize(
    ("action", "rules", "rolls", "success", "raps"),
    [
        (ActionValues(9, 7, 8, 9), TABLES, [15], True, 4),
        (ActionValues(7, 4, 6, 5, 2, -3), TABLES, [19], True, 9),
        (ActionValues(65, 65, 65, 65), TABLES, [11], True, 13),  # the extra row cancels the extra column
        (ActionValues(0, 0, 5, 0), TABLES, [30], False, 0),
        (ActionValues(9, 7, 8, 9), MegsOptions(), [15], True, 8 - 9 + 6 + 1),
        (ActionValues(9, 7, 8, 9), MegsOptions(ev_bonus=False), [15], True, 8 - 9 + 6),
        (ActionValues(9, 7, 2, 9), MegsOptions(), [9], True, 0),
        (ActionValues(9, 7, 8, 9), MegsOptions(), [8], False, 0),
        (ActionValues(30, 1, 8, 9), MegsOptions(), [2], False, 0),
        (ActionValues(23, 7, 14, 12), MegsOptions(tame_margin=True), [9], True, 14 - 12 + 0 + 2),
        (ActionValues(23, 7, 14, 12), MegsOptions(tame_margin=True), [14], True, 14 - 12 + 3 + 2),
        (ActionValues(5, 1, 4, 1, -3, -3), MegsOptions(), [6], True, 4),  # neither value goes below 0
        (ActionValues(9, 7, 8, 9), UNDERGROUND, [10, 12], False, 0),
        (ActionValues(19, 7, 12, 9), UNDERGROUND, [2, 12], True, 12 + 2 - 9),
    ],
)
def test_worked_actions(action, rules, rolls, success, raps):
    result = resolve(action, rules, *rolls)
    assert (result.success, result.raps) == (success, raps)


@pytest.mark.parametrize(("total", "grade"), [(1, "C"), (5, "C"), (6, "B"), (10, "B"), (11, "A")])
def test_undergrounds_grades(total, grade):
    assert resolve(ActionValues(5, 5, 5, 5), UNDERGROUND, 7 + total, 7).grade == grade


def test_the_working_is_shown():
    assert resolve(ActionValues(9, 5, 8, 9, 1), MegsOptions(), 15).steps == (
        "OV 5 shifted +1 is 7",
        "Target number: OV 7 − AV 9 + 11 = 9",
        "RAPs: EV 8 − RV 9 + margin 6 (15 over 9) + 1 (EV ÷ 6) = 6",
    )


def test_the_corrected_formula_stays_near_the_table():
    misses = [abs(cell.success) for row in drift(ActionValues(1, 1, 1, 1), MegsOptions()) for cell in row]
    assert mean(misses) == pytest.approx(0.034, abs=0.0005)
