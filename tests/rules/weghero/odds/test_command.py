import json
import subprocess
import sys
from pathlib import Path

import pytest

from weghero_site.cli import main

CASES = [
    json.loads(line) for line in (Path(__file__).parents[3] / "cases/odds.jsonl").read_text().splitlines()
]
EVEN = {"ocv": "1d6", "dcv": "1d6", "damage": "1d6", "defense": "1d6"}


def odds(attack, *flags):
    return main(["odds", *(f"--{name}={value}" for name, value in attack.items()), *flags])


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join(case["attack"].values()))
def test_the_cases(case, capsys):
    assert odds(case["attack"], "--json") == 0
    found = json.loads(capsys.readouterr().out)
    for key, expected in case["expect"].items():
        assert found[key] == pytest.approx(expected, abs=1e-9), key


def test_it_reads_as_words(capsys):
    assert odds(EVEN) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].split()[:3] == ["58%", "to", "hit."]  # 21 of 36
    assert lines[-1].split() == ["0%", "dead"]


@pytest.mark.parametrize(
    ("code", "words"),
    [("100d6", "The most is 99d6+2"), ("999999999d6", "too many"), ("lots", "not a die code")],
)
def test_bad_dice_are_refused_by_name(code, words, capsys):
    assert odds({**EVEN, "damage": code}) == 2
    out, error = capsys.readouterr()
    assert not out
    assert "--damage" in error
    assert words in error


def test_pricing_a_hero_does_not_load_numpy():
    check = "import sys, weghero_site.cli.cost; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], cwd=Path(__file__).parents[4]).returncode == 0
