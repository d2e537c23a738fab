"""The rules are written out again here, from their text, and icepool does the counting."""

import icepool
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.core.percentages import percent
from rules.engine.core.refusal import Refused
from rules.engine.weghero.combat import chart
from rules.engine.weghero.dice import MAX_PIPS
from rules.engine.weghero.fighter import FightRules
from rules.engine.weghero.odds import rolls, tables
from rules.engine.weghero.odds.attack import odds_of
from rules.engine.weghero.odds.inputs import ToHit, plain_attack
from rules.engine.weghero.odds.totals import WILD_SIXES, totals

d6 = icepool.d6


def die(pips, wild=False):
    if not pips:
        return icepool.Die([0])
    count, plus = divmod(pips, 3) if pips >= 3 else (1, pips - 3)
    if not wild:
        return (count @ d6 + plus).clip(0, None)
    others = (count - 1) @ d6
    dropped = d6.lowest(count - 1, count - 2) if count > 2 else 0
    exploding = d6.explode(depth=WILD_SIXES - 1)
    faces = icepool.Die([dropped, *(others + face for face in (2, 3, 4, 5)), others + 6 + exploding])
    return (faces + plus).clip(0, None)


@pytest.mark.parametrize("wild", [False, True])
@pytest.mark.parametrize("pips", [0, 1, 2, 3, 5, 6, 9, 13, 26])
def test_each_total(pips, wild):
    expected = die(pips, wild)
    assert len(totals(pips, wild)) == expected.max_outcome() + 1
    for total, chance in enumerate(totals(pips, wild)):
        assert chance == pytest.approx(float(expected.probability(total)), rel=1e-9, abs=1e-18)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.tuples(*[st.integers(0, 20)] * 4), st.sampled_from(["comic", "classic"]), st.booleans())
def test_a_whole_attack(pips, wounds, wild):
    ocv, dcv, damage, defense = (die(each, wild) for each in pips)
    odds = odds_of(plain_attack(*pips, FightRules(wounds=wounds, wild_die=wild)))
    margin = damage - defense * (2 if wounds == "comic" else 1)
    shaken = icepool.map(lambda a, d: 0 if a <= d else max(1, (a - 1) // max(d, 1)), damage, defense)
    stun = (damage - defense).clip(0, None)

    def near(*chances):
        return pytest.approx([float(each) for each in chances], abs=1e-12)

    assert [odds.hit] == near((ocv >= dcv).probability(True) if pips[0] else 0)
    assert odds.harm.stun.tolist() == near(*(stun.probability(n) for n in range(len(odds.harm.stun))))
    assert [odds.harm.mean_stun] == near(stun.mean())
    assert list(odds.harm.shaken) == near(*(shaken.probability(">=", level) for level in range(5)))
    assert list(odds.harm.wound[1:]) == near(*(margin.probability(">=", n) for n in (4, 9, 9, 13, 16)))


@pytest.mark.parametrize("shape", [(1, 1), (2, 40), (40, 3), (130, 260)])
def test_every_cell_of_every_table_is_what_the_chart_says(shape):
    def asked(rule):
        return [[rule(roll, defense) for roll in range(shape[1])] for defense in range(shape[0])]

    assert tables.margins(shape).tolist() == asked(chart.margin)
    assert tables.rungs(shape).tolist() == asked(chart.rung)
    assert tables.steps(chart.breaks, 1, shape).tolist() == asked(chart.breaks)
    for rules in (FightRules(wounds="comic"), FightRules(wounds="classic")):
        dealt = np.array(tables.DEALT)[tables.wounds(shape, rules)]
        assert dealt.tolist() == asked(lambda a, d, rules=rules: chart.wound_dealt(a, d, rules))


def test_one_roll():
    assert rolls.lose_tie_win(3, 3) == pytest.approx((15 / 36, 6 / 36, 15 / 36))
    assert rolls.lose_tie_win(0, 0) == (0, 1, 0)
    assert rolls.lose_tie_win(0, 6) == pytest.approx((1, 0, 0))
    assert rolls.chance_to_reach(6, 10) == pytest.approx(6 / 36)
    assert rolls.chance_to_activate(11) == pytest.approx(135 / 216)
    assert rolls.hits_scored(ToHit(6, number=10**12))[1:].sum() == 0


def test_the_largest_pool_adds_up_and_a_larger_is_refused():
    odds = odds_of(plain_attack(*[MAX_PIPS] * 4, FightRules(wild_die=True)))
    assert odds.harm.stun.sum() == pytest.approx(1, abs=1e-12)
    with pytest.raises(Refused, match=r"100d6 is too many dice .* most is 99d6\+2"):
        odds_of(plain_attack(3, 3, 300, 3, FightRules()))


@pytest.mark.parametrize(
    ("chance", "shown"), [(0, "0%"), (1e-9, "<1%"), (0.664, "66%"), (0.9999, ">99%"), (1 - 1e-16, "100%")]
)
def test_a_chance_is_never_rounded_to_a_certainty(chance, shown):
    assert percent(chance) == shown
