import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules.data.starters import quick_foes
from rules.engine.core.refusal import Unreadable
from rules.engine.fight.turns import Declare
from rules.engine.weghero.combat.actions import Rouse
from rules.engine.weghero.combat.menu.effects import parse_change
from rules.engine.weghero.dice import pip_change
from tests.encounters.tracker.desk import words
from tests.factories.heroes import HeroFactory, arc_lamp, hero_file


def test_one_add_brings_heroes_copies_quick_foes_and_objects(empty, campaign, gm, player):
    hero = HeroFactory(owner=player, campaign=campaign, name="Wren")
    villain = HeroFactory(owner=gm, campaign=campaign, name="Eel", gms_own=True)
    chosen = {f"hero-{hero.pk}": "on", f"hero-{villain.pk}": 2, "stock-thug": 3, "stock-car": 1}
    places = empty.post("add", grouped="on", **chosen).context["places"]
    assert [(place.name, len(place.members), place.lead.side) for place in places] == [
        ("Wren", 0, "heroes"),
        ("Eel", 2, "foes"),
        ("Thug", 3, "foes"),
        ("Car", 0, "bystanders"),
    ]


def test_every_row_has_a_dialog(empty):
    empty.post("add", **{f"stock-{foe.key}": 1 for foe in quick_foes()}, **{"stock-door": 1})
    empty.post("act")
    for each in empty.fight.present:
        page = empty.get(dialog=f"who:{each.id}")
        assert page.context["dialog"]["title"] == each.name
        ids = re.findall(r' id="([^"]+)"', page.text)
        assert len(ids) == len(set(ids))


def test_another_campaigns_hero_cannot_be_added(empty, stranger):
    empty.post("add", 422, **{f"hero-{HeroFactory(owner=stranger).pk}": "on"})


def test_a_bad_thug_adds_nobody_and_keeps_the_line(empty):
    response = empty.post("add", 422, dialog="add", form="add", line="Rat OCV 2d6 ???", **{"stock-thug": 2})
    assert 'value="Rat OCV 2d6 ???"' in response.text
    assert "is not understood" in response.context["dialog"]["forms"][0].errors["line"][0]
    assert not empty.fight.combatants


def test_damage_to_several_is_one_entry_that_can_be_struck_out(desk):
    desk.post("harm", targets=[desk["B"], desk["D"]], amount=9, sign=1, meter="stun")
    number = desk.get().context["log"][0].strike
    desk.post("harm", targets=desk["B"], amount=4, sign=1, meter="stun")
    assert "Struck out" in words(desk.post("strike", entry=number))
    assert "26 / 30" in desk.row("B")
    assert "30 / 30" in desk.row("D")


def test_the_log_says_which_entry_is_struck_out(desk):
    desk.post("harm", targets=[desk["B"], desk["D"]], amount=9, sign=1, meter="stun")
    struck = desk.post("strike", entry=desk.get().context["log"][0].strike)
    assert "The GM strikes out: The GM rules; B: 9 STUN; D: 9 STUN" in words(struck)


def test_the_log_says_who_now_plays_them(desk, player):
    edit = {"who": desk["B"], "name": "B", "side": "foes"}
    assert f"B is now played by {player.username}" in words(desk.post("edit", player=player.pk, **edit))
    assert "B is now played by the GM" in words(desk.post("edit", **edit))


def test_a_groups_initiative_and_place_go_by_its_name(empty):
    empty.post("add", line="3 Wharf rat", grouped="on")
    empty.post("add", line="Agent 47")
    assert [field.roller for field in empty.look().rolls] == ["Wharf rat", "Agent 47"]
    place = empty.get(dialog=f"who:{empty['Agent 47']}").context["dialog"]["forms"][-1]
    assert [label for _, label in place.fields["ahead_of"].choices] == ["Wharf rat", "Nobody: last"]
    assert "Wharf rat’s Initiative" in words(empty.post("act"))


def test_an_effect_of_the_gms_changes_pools_until_its_turn(desk):
    changes = {"trait0": "ocv", "by0": "−1D", "trait1": "damage", "by1": "+2"}
    desk.post("effect", targets=desk["A"], name="Rage", ends=f"before:{desk['C']}", **changes)
    assert desk.pools() == ["4d6", "3d6", "3d6+2", "3d6"]
    desk.skip()
    assert "Rage −1D OCV, +2 damage" in desk.row("A")
    desk.skip()
    assert "Rage" not in desk.row("A")


@pytest.mark.parametrize("pips", [-7, -4, -3, -1, 1, 2, 3, 5, 30])
def test_a_change_reads_as_it_is_written(pips):
    assert parse_change(pip_change(pips)) == parse_change(str(pips)) == pips


@pytest.mark.parametrize("text", ["", "0", "much", "+", "1000d6", "--1"])
def test_an_unreadable_change_is_refused(text):
    with pytest.raises(Unreadable):
        parse_change(text)


def test_a_row_is_renamed_lent_and_turned(desk, player, stranger):
    edit = {"who": desk["B"], "name": "<b>Eel</b>", "side": "heroes"}
    desk.post("edit", 422, player=stranger.pk, **edit)
    assert "<b>Eel" not in desk.post("edit", player=player.pk, **edit).text
    eel = desk.combatant("<b>Eel</b>")
    assert (eel.side, eel.player) == ("heroes", player.pk)


def test_charges_and_a_focus_are_set_by_hand(desk, campaign, gm):
    modifiers = [{"key": "charges", "options": {}}, {"key": "focus", "name": "Old gun"}]
    gun = {"key": "energy-blast", "name": "Gun", "dice": "3d6", "modifiers": modifiers}
    desk.add(HeroFactory(owner=gm, campaign=campaign, document=hero_file("Eel", powers=[gun])), initiative=0)
    desk.post("place", who=desk["Eel"], ahead_of=desk["A"])
    power = desk.look().turn.option.key
    desk.post("charges", who=desk["Eel"], power=power, left=0)
    assert desk.look().turn.option.label == "Punch"
    desk.post("focus", who=desk["Eel"], focus="Old gun", taken="on")
    assert "Without Old gun" in desk.row("Eel")


def test_someone_knocked_out_is_roused_from_their_row(desk):
    desk.post("meter", who=desk["B"], meter="stun", value=-2)
    offer = desk.get(dialog=f"who:{desk['B']}").context["dialog"]["offers"][0]
    assert offer.offer.command == Rouse(desk["B"])
    desk.press(offer.offer.command, **{offer.rolls[0].name: 5})
    assert "3 / 30" in desk.row("B")


def test_a_check_takes_no_action(desk):
    check = {"who": desk["A"], "trait": "str", "difficulty": 10, "roll-skill": 10}
    assert "Success" in words(desk.post("check", **check))
    assert desk.up == (1, "A")


def test_a_sheet_and_the_options_change_only_when_taken_up(desk, campaign, player):
    hero = HeroFactory(owner=player, campaign=campaign, document=arc_lamp())
    desk.add(hero)
    hero.document["extra_stun"] += 5
    hero.save()
    campaign.options = {"wild_die": True}
    campaign.save()
    assert "25 / 25" in desk.row("Arc Lamp")
    assert "options have changed" in words(desk.post("refresh", who=desk["Arc Lamp"]))
    assert "30 / 30" in desk.row("Arc Lamp")
    assert "options have changed" not in words(desk.post("options"))
    assert desk.fight.rules.wild_die


def test_the_end_is_offered_when_one_side_stands(desk):
    assert "left standing" not in words(desk.get())
    response = desk.post("harm", targets=[desk["B"], desk["D"]], amount=30, sign=1, meter="stun")
    assert "Only the heroes are left standing" in words(response)


def test_the_log_keeps_the_last_declaration_and_loads_its_earlier_part(desk):
    for _ in range(18):
        desk.press(Declare(who=desk["B"], step=1))
    response = desk.get()
    assert words(response).count("declares") == 1
    assert "B declares 19 actions" in words(response)
    assert "A joins" in words(desk.get(**{"log-length": response.context["deeper"] or 80}))


def test_a_crowd_costs_no_more_queries(desk):
    def queries():
        plan, turn = desk.plan(), desk.turn
        with CaptureQueriesContext(connection) as made:
            desk.post("act", **plan | {"turn": turn})
        desk.post("undo")
        desk.post("redo")
        return len(made)

    few = queries()
    desk.thug("116 Rat", 1)
    assert queries() == few


def test_an_unchanged_poll_is_empty(desk):
    revision = desk.get().context["revision"]
    assert desk.get(revision=revision).status_code == 204
    desk.skip()
    assert desk.get(revision=revision).status_code == 200
