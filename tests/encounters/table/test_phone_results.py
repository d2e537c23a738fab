"""What a player's page shows of their own dice, of an attack under way, and of a fight they only watch."""

import re

import pytest
from django.urls import reverse

from encounters.models import Screen
from rules.engine.fight.rulings import SetTable
from rules.engine.fight.state import TableSettings
from rules.engine.fight.turns import Finish
from tests.encounters.tracker.desk import Desk, words
from tests.factories.campaigns import CampaignFactory
from tests.factories.encounters import EncounterFactory
from tests.factories.megs import BlockFactory, block

MISS = {"ocv": 5, "dcv": 12}


@pytest.fixture
def desk(table, gm):
    return Desk(table.gm.encounter, gm)


@pytest.fixture
def phone(table, player):
    return Desk(table.gm.encounter, player)


def own_roll(phone):
    found = re.search(r'<section[^>]* id="own-roll".*?</section>', phone.get().text, re.DOTALL)
    return words(found[0]) if found else ""


def test_ones_own_roll_stays_on_top_while_others_act_and_makes_way_for_ones_turn(desk, phone):
    desk.act(MISS, option=":punch", foe="Dredger")
    desk.skip()
    desk.act(MISS, foe="Bulwark")
    assert re.fullmatch(r"Arc Lamp punches Dredger ?Arc Lamp’s OCV \S+ typed 5 Miss", own_roll(phone))
    desk.skip()
    assert own_roll(phone) == ""


def test_of_a_groups_attacks_it_is_the_last(desk, phone):
    desk.thug("2 Goon: OCV 1d6", 13, grouped="on")
    desk.skip()
    desk.post("act", together="on", **desk.plan(foe="Arc Lamp"))
    assert re.findall(r"Goon \d", own_roll(phone)) == ["Goon 2"]


@pytest.mark.parametrize("end", ["paused", "archive", "over"])
def test_a_fight_that_can_only_be_watched_offers_nothing(desk, phone, end):
    assert phone.get().text.count("hx-post") > 10
    if end == "over":
        desk.play(Finish())
    else:
        desk.client.post(reverse("encounters:shelve", args=[desk.pk]), {"shelf": end})
    [undo] = re.findall(r"<[^>]* hx-post[^>]*>", phone.get().text)
    assert " disabled" in undo


def test_an_attack_that_waits_for_last_ditch_defense_shows_on_the_phone_and_the_tv(gm, player, client):
    campaign = CampaignFactory(system="megs", gm=gm, players=[player])
    desk = Desk(EncounterFactory(campaign=campaign), gm)
    villain = block("Wisp", [2, 2, 2, 2, 2, 2, 2, 2, 2], hero_points=9037)
    desk.add(BlockFactory(owner=player, campaign=campaign), initiative=25)
    desk.add(BlockFactory(owner=gm, campaign=campaign, block=villain, gms_own=True), initiative=15)
    desk.play(SetTable(TableSettings(players_act=True)))
    desk.post("act")
    phone, tv = Desk(desk.encounter, player), Screen.objects.create(campaign=campaign).get_absolute_url()
    shown = client.get(tv).context["revision"]

    waiting = words(phone.act({"roll": 17}, option="zap", foe="Wisp", killing="on"))
    assert desk.look().rolls[0].label == "Last Ditch Defense"
    on_tv = words(client.get(tv, {"revision": shown}))
    for page in (waiting, on_tv):
        assert re.search("Kite attacks Wisp.* 17", page)
        assert "9037" not in page
