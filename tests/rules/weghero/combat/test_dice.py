"""Die codes, throwing them, and the wild die."""

from itertools import product

import pytest

from rules.engine.core.refusal import Unreadable
from rules.engine.weghero.combat.d6 import D6
from rules.engine.weghero.dice import Pool, Term, die_code, parse_code
from tests.rules.fight.game import Faces, Game


def hand(pips, wild=False):
    return D6(Pool(Term("", pips)), wild)


@pytest.mark.parametrize(
    ("pips", "code"), list(enumerate(["0d6", "1d6-2", "1d6-1", "1d6", "1d6+1", "1d6+2", "2d6", "2d6+1"]))
)
def test_three_pips_make_a_die(pips, code):
    assert (die_code(pips), parse_code(code)) == (code, pips)


@pytest.mark.parametrize(
    ("typed", "pips"),
    [("3D+1", 10), ("3 D6 + 1", 10), (" 3d ", 9), ("2d6+4", 10), ("1d6-9", 0)]
    + [(f"3d6{dash}1", 8) for dash in "-−–\u2014\u2011"],
)
def test_codes_as_people_type_them(typed, pips):
    assert parse_code(typed) == pips


@pytest.mark.parametrize("typed", ["", "3", "d6", "2d8", "3d6+", "1.5d6", "100d6", "9" * 5000 + "d6"])
def test_what_is_no_code_is_refused(typed):
    with pytest.raises(Unreadable):
        parse_code(typed)


def test_penalties_add_pips_before_the_code_is_read():
    pool = Pool(Term("OCV", 11)).adjusted("actions", -3).adjusted("levels", 1)
    assert (pool.code, pool.working) == ("3d6", "3d6+2, actions −1D, levels +1")
    assert pool.adjusted("shaken", -12).code == "0d6"


@pytest.mark.parametrize(
    ("pips", "wild", "faces", "total"),
    [
        (10, False, (6, 1, 4), 12),
        (1, False, (1,), 0),
        (0, False, (6,), 0),
        (10, True, (3, 6, 1), 11),  # only the first die is wild
        (10, True, (6, 2, 3, 6, 4), 22),
        (6, True, (6, 5, 1), 12),  # a 1 on the way up drops nothing
        (10, True, (1, 2, 5), 3),
        (9, True, (1, 1, 1), 1),
        (4, True, (1,), 1),
        (2, True, (1,), 0),
        (0, True, (6,), 0),
    ],
)
def test_a_throw(pips, wild, faces, total):
    assert hand(pips, wild).throw(Faces(*faces)).total == total


@pytest.mark.parametrize("pips", range(11))
def test_the_totals_a_pool_can_make_are_those_it_throws(pips):
    made = {hand(pips).throw(Faces(*faces)).total for faces in product(range(1, 7), repeat=3)}
    assert {total for total in range(25) if total in hand(pips).totals} == made


@pytest.mark.parametrize(("wild", "ocv"), [(False, 12), (True, 14)])
def test_the_wild_die_is_a_campaign_option(wild, ocv):
    entry = Game(rules={"wild_die": wild}).attack("B", faces=(6, 3, 3, 2))
    assert entry.rolls[0].throw.total == ocv
