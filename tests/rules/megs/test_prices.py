"""Prices in Hero Points, each worked by hand from the rules."""

import csv
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.engine.megs.methods import MegsOptions
from rules.engine.megs.sheet.appraise import appraise
from rules.engine.megs.sheet.block import ATTRIBUTES, Ability
from rules.engine.megs.sheet.entry import Section
from rules.engine.megs.sheet.growth import growth, next_ap
from rules.engine.megs.sheet.prices import chart_cost
from tests.rules.megs.buying import CATALOGUE, item, keys, sheet_of

with (Path(__file__).parents[2] / "cases" / "megs-ap-costs.csv").open(encoding="utf-8") as file:
    CHART = {int(aps): [0, *map(int, row)] for aps, *row in list(csv.reader(file))[1:]}


def test_the_chart_is_the_published_one():
    assert {aps: [chart_cost(aps, factor) for factor in range(11)] for aps in range(1, 41)} == CHART


@pytest.mark.parametrize(
    ("aps", "factor", "cost"),
    [(0, 7, 0), (42, 3, 2100 + 300), (1, 11, 5 + 1), (5, 13, 40 + 12), (5, 21, 40 + 40 + 5), (41, 12, 9000)],
)
def test_the_chart_goes_on_past_its_edges(aps, factor, cost):
    assert chart_cost(aps, factor) == cost


def test_pulsar_costs_556_and_overspending_only_warns():
    pulsar = sheet_of(
        stats=dict(zip(ATTRIBUTES, (6, 7, 7, 5, 5, 6, 6, 3, 4), strict=True)),
        powers=[item("energy-blast", 8), item("force-field", 4), item("flight", 10)],
        skills=[item("thief", 4), item("vehicles", 5)],
        traits=keys("connection-low", "connection-low", "area-knowledge-city"),
        wealth=5,
    )
    assert [cost for cost in pulsar.subtotals.values() if cost] == [298, 151, 59, 40, 8]
    assert (pulsar.total, pulsar.left, pulsar.legal) == (556, -106, True)
    assert [each.words for each in pulsar.problems] == ["This is 106 Hero Points over the budget of 450."]


def test_every_entry_has_its_price():
    assert len(CATALOGUE) == 366
    for entry in CATALOGUE:
        bought, sign = item(entry.key), -1 if entry.section in (Section.DRAWBACK, Section.LIMITATION) else 1
        if entry.section in (Section.POWER, Section.SKILL):
            fields = {f"{entry.section}s": [bought | {"aps": 7}]}
            cost = entry.base_cost + CHART[7][entry.factor_cost]
        elif entry.section is Section.SUBSKILL:
            skill, others = CATALOGUE[entry.of], sum(each.of == entry.of for each in CATALOGUE) - 1
            fields = {"skills": [bought | {"aps": 7}]}
            cost = skill.base_cost + CHART[7][skill.factor_cost - others]
        elif entry.section in (Section.ADVANTAGE, Section.DRAWBACK):
            fields = {"traits": [bought | {"price": 33}]}
            cost = sign * (33 if entry.variable else entry.base_cost)
        else:
            modifier = {"key": entry.key, "factor_change": 2}
            fields = {"powers": [bought | {"key": "force-shield", "aps": 7, "modifiers": [modifier]}]}
            cost = 10 + entry.base_cost + CHART[7][5 + (2 * sign if entry.variable else entry.factor_cost)]
        assert cost, entry.key
        assert sheet_of(**fields).prices[bought["id"]].cost == cost, entry.key


@pytest.mark.parametrize(
    ("ability", "cost"),
    [
        (item("flight", 0), 10),
        (item("flight", 1, linked=True), 10 + 10),  # DEX 8 wins
        (item("flight", 8, linked=True, factor_change=-3, modifiers=keys("usable-on-others")), 10 + 30),
        (item("flight", 8, factor_change=-9), 10 + 10),
        (item("flight", 8, modifiers=[{"name": "Loud", "factor_change": -1}]), 10 + 20),
        (item("bomb", 8, modifiers=keys("area-effect", "area-effect", "self-link")), 20 + 50 + 50),
        (item("thief", 4, subskills=["thief-stealth", "thief-forgery"]), 10 + 12),
        ({"id": "x", "name": "energy-BLAST (eyes)", "aps": 8}, 15 + 30),
    ],
)
def test_the_factor_cost_sums_every_change(ability, cost):
    assert sheet_of(stats={"dex": 8}, powers=[ability]).prices[ability["id"]].cost == cost


def test_a_price_shows_its_working():
    sheet = sheet_of(stats={"dex": 8}, powers=[item("flight", linked=True, modifiers=keys("fatiguing"))])
    assert [(step.label, step.working, step.result) for step in sheet.prices["flight"].steps] == [
        ("Factor Cost", "3, Linked to DEX −2, Fatiguing −2, but no less than 1", "1"),
        ("8 APs", "at Factor Cost 1", "10"),
        ("With Base Cost", "10 + 10", "20"),
    ]


@pytest.mark.parametrize(
    ("fields", "cost"),
    [
        ({"ev": 4, "shots": 6, "reliability": 3}, 7),  # (21 + 11 − 6) ÷ 4
        ({"ev": 4, "shots": 6, "reliability": 3, "can_be_taken": False}, 13),
        ({"hardened": True, "substitutes": ["body"], "can_be_taken": False}, 15),  # Factor Cost 10
        ({"av": 5, "range": 3, "reliability": 11}, 7),  # (9 + 10 + 8) ÷ 4
        ({"powers": [item("flight", 6)], "reliability": 0}, 19),  # (27 + 10 + 36) ÷ 4
        ({"shots": 7, "can_be_taken": False}, 7),  # as 8 shots: (18 − 5) ÷ 2
        ({"shots": 21, "can_be_taken": False}, 9),
        ({"ev": 2, "traits": keys("guilt"), "can_be_taken": False}, 7),  # half of 25 is 13
    ],
)
def test_a_gadget_is_priced_as_a_character_and_divided(fields, cost):
    sheet = sheet_of(gadgets=[{"name": "Rig", "stats": {"body": 4}, **fields}])
    assert (sheet.subtotals["Gadgets"], sheet.total - sheet_of().total) == (cost, cost)


@pytest.mark.parametrize(
    ("fields", "code", "legal"),
    [
        ({"gadgets": [{"name": "Rig", "ev": 3}]}, "gadget-body", False),
        ({"powers": [item("omni-power", 1, linked=True)], "budget": 900}, "cannot-link", False),
        ({"powers": [item("bomb", 1, modifiers=keys("power-always-on"))]}, "automatic-only", False),
        ({"powers": [{"name": "Knitting", "aps": 3}]}, "unpriced", False),
        ({"traits": [item("ammunition-restriction", price=5)]}, "gadgets-only", False),
        ({"powers": [item("claws", 1, modifiers=keys("no-range"))]}, "no-limit", True),
        ({"powers": [item("bomb", 1, modifiers=keys("lethal", "lethal"))]}, "no-limit", True),
        ({"powers": [item("flight", 1), item("flight", 2)]}, "twice", True),
        (
            {"gadgets": [{"name": "Smoke", "stats": {"body": 1}, "shots": 4, "powers": [item("fog", 1)]}]},
            "no-limit",
            True,
        ),
        ({"traits": keys("pet")}, "no-value", True),
        ({"traits": [item("vulnerability-attack", price=10)]}, "no-choice", True),
    ],
)
def test_a_problem_is_named(fields, code, legal):
    sheet = sheet_of(**fields)
    assert ([each.code for each in sheet.problems], sheet.legal) == ([code], legal)


def test_a_stored_character_whose_entry_has_gone_still_opens():
    block = replace(sheet_of().block, powers=(Ability(id="a", key="gone", aps=3),))
    sheet = appraise(block, CATALOGUE)
    assert (sheet.errors, sheet.total, sheet.idle) == (["unknown-entry"], 3 * 7 + 6 * 6, {"a"})


def test_whose_budget_counts():
    block, campaign = sheet_of().block, MegsOptions(budget=900)
    assert appraise(block, CATALOGUE, campaign).budget == 900
    assert appraise(block, CATALOGUE, campaign, gms_own=True).budget is None
    typed = appraise(replace(block, budget=None), CATALOGUE, campaign)
    assert (typed.budget, typed.prices) == (None, {})


RIG = {"id": "rig", "name": "Rig", "stats": {"body": 4}}
START = {"stats": {"dex": 7}, "powers": [item("flight", linked=True)], "traits": [item("guilt")]}


@pytest.mark.parametrize(
    ("change", "costs"),
    [
        ({}, {}),
        ({"stats": {"dex": 9}}, {"dex": 7 * (10 + 15), "flight": 1 * (10 + 15)}),
        ({"stats": {"dex": 5}, "powers": []}, {}),
        ({"wealth": 2}, {"wealth": 2 * 2 * 10}),
        ({"powers": [item("flight", 7)]}, {"flight": 7 * 2 * 10}),  # no longer linked
        ({"powers": [item("flight", linked=True, id="again")]}, {}),
        ({"powers": [item("claws", 1, id="flight")]}, {"flight": 10 * 25 + 10}),
        ({"skills": [item("thief", 0)]}, {"thief": 5 * 10}),
        ({"traits": [item("luck"), item("married")]}, {"luck": 5 * 15, "guilt": 5 * 50}),
        ({"gadgets": [RIG]}, {"rig": 5 * 5}),
    ],
)
def test_growth_has_its_own_rates(change, costs):
    grown = growth(sheet_of(**START), sheet_of(**START | change))
    assert {id: price.cost for id, price in grown.items()} == costs


def test_the_rate_of_growth_rises_with_the_ap_reached():
    rates = {8: 10, 9: 15, 15: 15, 16: 20, 24: 20, 25: 25, 35: 25, 36: 30, 41: 35, 46: 40, 55: 45, 56: 50}
    assert {aps: next_ap(sheet_of(wealth=aps - 1).prices["wealth"]) / 2 for aps in rates} == rates


@settings(max_examples=25)
@given(*[st.lists(st.integers(0, most), min_size=3, max_size=3).map(sorted) for most in (60, 9)])
def test_growing_in_two_steps_costs_what_one_does(aps, changes):
    first, second, third = (
        sheet_of(powers=[item("flight", size, factor_change=change)])
        for size, change in zip(aps, changes, strict=True)
    )

    def cost(start, sheet):
        return sum(price.cost for price in growth(start, sheet).values())

    assert cost(first, second) + cost(second, third) == cost(first, third)


@pytest.mark.parametrize(
    ("budget", "bonus", "errors"), [(450, 2, ["unpriced"]), (450, 0, []), (450, -1, []), (None, 2, [])]
)
def test_a_bought_character_gets_no_initiative_for_nothing(budget, bonus, errors):
    assert sheet_of(budget=budget, initiative_bonus=bonus).errors == errors


def test_a_character_with_no_prices_needs_no_value_agreed():
    assert not appraise(replace(sheet_of(traits=keys("pet")).block, budget=None), CATALOGUE).problems
