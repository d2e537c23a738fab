"""An action that is called off or undone comes back to the panel as it was planned."""

import re

import pytest

from rules.engine.fight.rulings import Harm, SetTable
from rules.engine.fight.state import TableSettings
from rules.engine.fight.turns import TakeWaiting
from rules.engine.weghero.combat.guarding import Abort
from tests.encounters.tracker.desk import Desk
from tests.factories.heroes import HeroFactory, arc_lamp

MISS = {"ocv": 5, "dcv": 12}
HIT = {"ocv": 20, "dcv": 5}
PLANNED = {"foe": "D", "push": "2", "haymaker": "on"}


def planned(desk):
    attack = desk.look().command
    names = [desk.fight.combatants[who].name for who in attack.targets]
    return attack.using, names, attack.circumstances.push, attack.circumstances.haymaker


def dice_fields(page):
    return re.findall(r'<input id="([^"]*)" name="roll-', page.text)


@pytest.mark.parametrize("rolls", [HIT, MISS], ids=["called off", "undone"])
def test_the_target_push_and_haymaker_come_back(desk, rolls):
    desk.act(rolls, **PLANNED)
    desk.post("undo")
    assert planned(desk) == (":punch", ["D"], 2, True)


def test_each_of_several_undone_actions_comes_back_and_is_there_when_played_again(desk):
    desk.act(MISS, option=":grab", foe="D")
    desk.act(MISS, foe="C", push="1")
    desk.post("undo")
    assert planned(desk) == (":punch", ["C"], 1, False)
    desk.post("undo")
    assert planned(desk) == (":grab", ["D"], 0, False)
    desk.skip()
    assert planned(desk) == (":punch", ["C"], 1, False)


def test_a_skip_by_mistake_loses_nothing(desk):
    desk.post("act", instead="skip", **desk.plan(**PLANNED))
    desk.post("undo")
    assert planned(desk) == (":punch", ["D"], 2, True)


def test_what_the_page_has_chosen_since_comes_first(desk):
    desk.act(MISS, **PLANNED)
    desk.post("undo")
    desk.act(MISS, foe="B")
    desk.post("undo")
    assert planned(desk) == (":punch", ["B"], 0, False)


def test_the_next_action_starts_without_the_push(desk):
    desk.act(MISS, **PLANNED)
    desk.skip(3)
    assert planned(desk) == (":punch", ["D"], 0, False)


def test_a_target_who_has_fallen_since_is_passed_over_but_not_one_chosen_while_down(desk):
    desk.act(MISS, foe="D")
    desk.post("undo")
    desk.play(Harm((desk["D"],), "stun", 30))
    assert planned(desk)[1] == ["B"]
    desk.act(foe="D")
    desk.post("undo")
    assert planned(desk)[1] == ["D"]


@pytest.fixture
def phone(desk, campaign, player):
    desk.add(HeroFactory(owner=player, campaign=campaign, document=arc_lamp()), initiative=0)
    desk.post("place", who=desk["Arc Lamp"], ahead_of=desk["A"])
    desk.play(SetTable(TableSettings(players_act=True)))
    return Desk(desk.encounter, player)


def test_a_players_plan_comes_back_to_them_and_to_the_gm(desk, phone):
    phone.act(option=":punch", **PLANNED)
    desk.post("undo")
    assert planned(phone) == planned(desk) == (":punch", ["D"], 2, True)


def test_the_gms_plan_for_a_hero_stays_the_gms(desk, phone):
    before = planned(phone)
    desk.act(option=":punch", **PLANNED)
    desk.post("undo")
    assert planned(phone) == before


def test_typed_dice_keep_their_fields_until_the_action_is_taken(desk, phone):
    """A repaint keeps what was typed into a field only while that field keeps its id."""
    desk.skip(2)
    choices = desk.plan(foe="Arc Lamp")
    fields = dice_fields(desk.get(**choices))
    assert len(fields) == 4
    phone.press(Abort(desk["Arc Lamp"], "dodge"))
    assert dice_fields(desk.get(**choices)) == fields
    desk.post("undo")
    desk.press(Abort(desk["Arc Lamp"], "block"))
    assert dice_fields(desk.get(**choices)) == fields
    desk.skip(2)
    assert not set(dice_fields(desk.get(**desk.plan(foe="Arc Lamp")))) & set(fields)


def test_a_plan_outlasts_someone_cutting_in(desk):
    desk.post("act", instead="wait")
    desk.press(TakeWaiting(desk["A"]), **desk.plan(foe="C", push="1"))
    desk.act(MISS)
    assert (desk.up, planned(desk)) == ((1, "B"), (":punch", ["C"], 1, False))


def test_a_player_cannot_leave_a_plan_for_someone_else(desk, phone):
    desk.skip()
    before = planned(desk)
    phone.press(Abort(desk["Arc Lamp"], "dodge"), **desk.plan(**PLANNED))
    assert planned(desk) == before
