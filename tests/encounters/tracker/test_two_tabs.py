"""A form that saves each change takes back nothing that was done in another tab."""

import pytest


@pytest.fixture
def stale(desk):
    """Posts one change from a dialog that was drawn while B was an unhidden foe."""
    shown = {"who": desk["B"], "name": "B", "name-was": "B", "side": "foes"}
    return lambda changed, value: desk.post("edit", **shown | {"changed": changed, changed: value})


def test_a_tick_keeps_a_new_name_and_side(desk, stale):
    desk.post("edit", who=desk["B"], name="Boss", side="rivals")
    stale("hidden", "on")
    boss = desk.combatant("Boss")
    assert (boss.side, boss.hidden) == ("rivals", True)


def test_a_new_name_does_not_bring_someone_out_of_hiding(desk, stale):
    stale("hidden", "on")
    stale("name", "Boss")
    assert desk.combatant("Boss").hidden


def test_two_new_names_are_both_kept(desk, stale):
    who = desk["B"]
    stale("name", "Boss")
    stale("name", "Brute")
    assert sorted(desk.fight.combatants[who].name.split(" / ")) == ["Boss", "Brute"]
