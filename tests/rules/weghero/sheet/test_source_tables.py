"""Every row of the four tables in the WEG HERO source."""

import pytest

from rules.engine.weghero.dice import parse_code
from rules.engine.weghero.fighter import SOURCE_MANEUVERS
from tests.rules.weghero.sheet.building import line, sheet


@pytest.mark.parametrize(
    ("code", "cost", "kg"),
    [
        ("1d6-1", 0, 100),
        ("1d6", 5, 200),
        ("1d6+1", 10, 400),
        ("1d6+2", 15, 800),
        ("2d6", 20, 1600),
        ("2d6+1", 25, 3200),
        ("2d6+2", 30, 6400),
        ("3d6", 35, 12500),
        ("3d6+1", 40, 25000),
        ("3d6+2", 45, 50000),
        ("4d6", 50, 100000),
    ],
)
def test_the_stat_table(code, cost, kg):
    priced = sheet(stats={"str": code})
    assert (priced.total, priced.lift_kg) == (cost, kg)


@pytest.mark.parametrize(
    ("code", "cost"),
    [
        ("1d6-2", 5),
        ("1d6-1", 10),
        ("1d6", 15),
        ("1d6+1", 20),
        ("1d6+2", 25),
        ("2d6", 30),
        ("2d6+1", 35),
        ("2d6+2", 40),
        ("3d6", 45),
        ("3d6+1", 50),
        ("3d6+2", 55),
        ("4d6", 60),
        ("4d6+1", 65),
        ("4d6+2", 70),
        ("5d6", 75),
    ],
)
def test_the_power_table_and_its_double(code, cost):
    assert line("energy-blast", code).cost == cost
    assert line("drain", code).cost == line("ego-blast", code).cost == 2 * cost


@pytest.mark.parametrize(
    ("name", "ocv", "dcv", "damage"),
    [("Defensive Strike", 1, "1D", 0), ("Martial Strike", 0, 2, 2), ("Offensive Strike", 0, 1, "1D")],
)
def test_the_maneuver_table_takes_four_levels_at_four_points(name, ocv, dcv, damage):
    ocv, dcv, damage = (parse_code(pips) if isinstance(pips, str) else pips for pips in (ocv, dcv, damage))
    priced = sheet(combat_levels=4, maneuvers=[{"name": name, "ocv": ocv, "dcv": dcv, "damage": damage}])

    assert priced.total == 16
    [maneuver] = priced.fighter.maneuvers
    assert maneuver in SOURCE_MANEUVERS
