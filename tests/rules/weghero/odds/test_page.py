import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.weghero.odds.totals import totals
from rules.odds.charts import chart_of

pytestmark = pytest.mark.django_db
EVEN = {"ocv": "1d6", "dcv": "1d6", "damage": "1d6", "defense": "1d6"}


def figures(response):
    return {figure.label: figure.value for figure in response.context["answer"]["figures"]}


@pytest.mark.parametrize(
    ("asked", "label", "value"),
    [
        ({}, "to hit", "58%"),  # 21 of 36
        ({"ocv": " 1 D6 − 2", "dcv": "4"}, "to hit", "17%"),
        ({"ocv": "1d6 1"}, "to hit", "72%"),  # as ?ocv=1d6+1 arrives
        ({}, "STUN on a hit", "1.0"),  # 35 in 36
        ({"nnd": "on"}, "STUN on a hit", "3.5"),
        ({"nnd": "on", "vulnerability": 200}, "STUN on a hit", "7.0"),
        ({"nnd": "on", "reduction": 50}, "STUN on a hit", "1.5"),  # 0, 1, 1, 2, 2, 3
        ({"defense": "2d6", "piercing": "on"}, "STUN on a hit", "1.0"),
        ({"dcv": "0", "stun": 5}, "of hits knock out", "3%"),  # a 6 against a 1
        ({"dcv": "0", "activation": 10}, "to hit", "50%"),
        ({"dcv": "0", "defense": "0d6", "shots": 2}, "STUN on a hit", "5.8"),  # twice on 3 or more
        ({"dcv": "0", "defense": "0d6", "stun": 99, "wound": 2}, "of hits knock out", "50%"),
    ],
)
def test_an_attack(client, asked, label, value):
    assert figures(client.get("/odds/", EVEN | asked))[label] == value


def test_one_roll(client):
    assert figures(client.get("/odds/roll/", {"pool": "2d6", "against": "10"}))["to succeed"] == "17%"
    found = figures(client.get("/odds/roll/", {"pool": "1d6", "against": "1d6"}))
    assert (found["to succeed"], found["to roll higher"], found["to tie"]) == ("58%", "42%", "17%")
    assert (
        figures(client.get("/odds/roll/", {"pool": "1d6", "against": "7", "wild": "on"}))["to succeed"]
        == "17%"
    )


@pytest.mark.parametrize(
    ("field", "typed", "words"),
    [
        ("damage", "100d6", "The most is 99d6+2"),
        ("damage", "", "Type some dice"),
        ("ocv", "<b>many", "&lt;b&gt;many"),
        ("dcv", "9" * 5000, "up to 9,999"),
        ("dcv", "-4", "not a die code"),
        ("stun", "0", "from 1 to 9,999"),
        ("shots", "11", "from 1 to 10"),
        ("wounds", "grim", "valid choice"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_input_gets_words_beside_its_field(client, field, typed, words):
    response = client.get("/odds/", {field: typed})
    assert list(response.context["form"].errors) == [field]
    assert words in response.text
    assert response.context["answer"] is None


@pytest.mark.parametrize("dice", ["0d6", "99d6+2"])
def test_the_smallest_and_largest_questions_are_answered(client, dice):
    asked = {
        "ocv": dice,
        "dcv": "0",
        "damage": dice,
        "defense": dice,
        "shots": 10,
        "wild": "on",
        "stun": 9999,
    }
    assert figures(client.get("/odds/", asked))["to hit"] == ("0%" if dice == "0d6" else "100%")
    assert client.get("/odds/roll/", {"pool": dice, "against": dice}).context["answer"]


def test_the_link_asks_the_same_question(client):
    first = client.get("/odds/", EVEN | {"ocv": "2d6+1", "wild": "on", "reduction": 25})
    assert client.get(first.context["address"]).context["answer"] == first.context["answer"]


@given(st.integers(0, 120), st.booleans(), st.integers(0, 60), st.sampled_from([20, 60]))
def test_a_chart_leaves_no_chance_out(pips, wild, number, most):
    bars = chart_of(totals(pips, wild).tolist(), "Total", counts_from=number, most=most).bars
    assert len(bars) <= most + 2
    assert sum(float(bar.chance.strip("<>%")) for bar in bars) == pytest.approx(100, abs=0.1 * len(bars))
