"""The forecast's "Make it 9" grows the group that is there."""

import pytest
from django.urls import reverse

from tests.encounters.tracker.desk import Desk
from tests.factories.encounters import EncounterFactory


@pytest.fixture
def desk(campaign, gm):
    """Four Agents share a place, between Wren and Boss."""
    desk = Desk(EncounterFactory(campaign=campaign), gm)
    desk.thug("Wren", 20, "heroes")
    desk.thug("4 Agent", 10, grouped="on")
    desk.thug("Boss", 5)
    return desk


def make_it(desk, count):
    url = reverse("encounters:forecast_number", args=[desk.pk])
    desk.client.post(url, {"thug": desk["Agent 1"], "count": count})
    return [(place.name, len(place.members)) for place in desk.get().context["places"]]


def test_before_the_fight_they_join_the_row_that_is_there(desk):
    assert make_it(desk, 9) == [("Wren", 0), ("Agent", 9), ("Boss", 0)]
    desk.post("act")
    assert make_it(desk, 10) == [("Wren", 0), ("Agent", 10), ("Boss", 0)]


def test_in_a_fight_they_keep_the_groups_place_and_act_with_it(desk):
    desk.post("act")
    desk.post("place", who=desk["Agent 1"], ahead_of="")
    assert make_it(desk, 6) == [("Wren", 0), ("Boss", 0), ("Agent", 6)]
    turns = []
    while desk.up[0] == 1:
        turns.append(desk.up[1])
        desk.skip()
    assert turns == ["Wren", "Boss", *(f"Agent {n}" for n in range(1, 7))]
