import re
from collections import Counter
from html import unescape

import pytest
from django.urls import reverse
from msgspec.structs import replace

from encounters.access import Visitor
from encounters.adventure import running
from encounters.campaign_file.whole import import_campaign
from encounters.cast import carrying
from encounters.demo import create_demo
from encounters.models import Encounter, Screen
from encounters.storage.reading import fight_of
from encounters.systems.weghero.demo import ADVENTURE
from rules.engine.fight.board.editing import FillCountdown, SetPlace
from rules.engine.fight.board.moves import Put
from rules.engine.fight.roster import Remove
from rules.engine.fight.space import Point
from rules.engine.fight.state import Side
from rules.engine.fight.turns import Finish, Skip, Start
from rules.engine.weghero.sheet.options import PRESETS
from tests.encounters.table.browsing import Browser
from tests.encounters.tracker.desk import Desk
from tests.factories.campaign_files import export_campaign
from tests.factories.campaigns import CampaignFactory, MembershipFactory
from tests.factories.encounters import EncounterFactory
from tests.factories.heroes import HeroFactory


@pytest.fixture
def post(client, gm):
    client.force_login(gm)
    return lambda name, campaign, **data: client.post(
        reverse(f"encounters:{name}", args=[campaign.pk]), data, follow=True
    )


@pytest.fixture
def demo(gm):
    return create_demo(gm).campaign


def scene(campaign, key):
    return campaign.encounters.get(scripted=key)


def side(encounter, side):
    present = fight_of(Encounter.objects.get(pk=encounter.pk)).present
    return Counter(each.name.rstrip(" 0123456789") for each in present if each.side is side)


def now(campaign):
    staged = running.current(running.staged_in(campaign))
    return staged and staged.scene.key


def test_each_roll_and_handout_has_its_note_and_can_be_used(demo, post):
    for each in ADVENTURE.script.scenes:
        assert {*each.calls, *each.handouts} <= {title for title, _ in ADVENTURE.notes(each)}
        for call in sum(each.calls.values(), ()):
            asked = post("table_ask", demo, **{"ask-trait": call.trait, "ask-difficulty": call.difficulty})
            assert f"Waiting for {call.trait}" in asked.text


def test_adding_it_twice_makes_one_for_the_campaigns_own_party(gm, player, post):
    campaign = CampaignFactory(gm=gm)
    campaign.set_options(replace(PRESETS[400], modifiers="pip-shift"))
    campaign.save()
    MembershipFactory(campaign=campaign, user=player)
    HeroFactory(campaign=campaign, owner=player)
    post("adventure", campaign)
    counts = campaign.encounters.count(), campaign.notes.count(), campaign.heroes.count()
    assert "Sergeant Amadi" in post("adventure", campaign).text
    assert (3, campaign.notes.count(), campaign.heroes.count()) == counts
    assert side(scene(campaign, "customs-house"), Side.HEROES).total() == 1
    assert side(scene(campaign, "customs-house"), Side.FOES) == {"Lady Last Word": 1, "Wharf rat": 1}


def test_a_newcomer_is_in_the_scene_when_it_starts_and_the_foes_grow(demo, gm, player):
    MembershipFactory(campaign=demo, user=player)
    hero = HeroFactory(campaign=demo, owner=player)
    desk = Desk(scene(demo, "customs-house"), gm)
    desk.post("act")
    assert desk.fight.clock.round == 1
    assert desk.combatant(hero.name).player == player.pk
    assert side(desk.encounter, Side.FOES)["Figurehead"] == 1


def test_the_gms_own_changes_to_the_cast_stay(demo, gm):
    desk = Desk(scene(demo, "customs-house"), gm)
    desk.play(Remove((desk["Saltrot"], desk["Bowline"])))
    desk.post("act")
    assert not {"Saltrot", "Bowline"} & {each.name for each in desk.fight.present}


def test_a_hero_is_left_out_brought_back_and_lent(demo, player, post):
    MembershipFactory(campaign=demo, user=player)
    bowline, showdown = demo.heroes.get(name="Bowline"), scene(demo, "customs-house")
    before = side(showdown, Side.HEROES), side(showdown, Side.FOES)
    assert "Bowline is left out" in post("table_adventure", demo, do="leave-out", hero=bowline.pk).text
    assert set(side(showdown, Side.HEROES)) == {"Bollard", "Kittiwake"}
    assert side(showdown, Side.FOES).total() < before[1].total()
    post("table_adventure", demo, do="bring-back", hero=bowline.pk)
    assert (side(showdown, Side.HEROES), side(showdown, Side.FOES)) == before
    post("table_adventure", demo, do="lend", hero=bowline.pk, player=player.pk)
    assert [each.name for each in fight_of(showdown).present if each.player == player.pk] == ["Bowline"]


def test_the_showdown_starts_unhurt(demo, gm, post):
    post("adventure", demo, scene="pier")
    desk = Desk(scene(demo, "pier"), gm)
    desk.post("act")
    desk.post("wound", who=desk["Bollard"], wound=3)
    desk.play(Finish())
    carrying.carry(demo, carrying.aftermath(desk.encounter, desk.fight), Visitor(gm, gm=True))
    showdown = Desk(scene(demo, "customs-house"), gm)
    assert showdown.combatant("Bollard").condition.wound == 3
    for _ in range(2):
        post("adventure", demo, scene="customs-house")
    assert now(demo) == "customs-house"
    assert showdown.combatant("Bollard").condition.wound == 0


def test_going_back_pauses_a_later_fight_and_the_ending_can_be_put_away(demo, gm, post):
    post("adventure", demo, scene="customs-house")
    Desk(scene(demo, "customs-house"), gm).post("act")
    post("adventure", demo, scene="saleroom")
    assert (now(demo), scene(demo, "customs-house").shelf) == ("saleroom", Encounter.Shelf.PAUSED)
    assert "Award experience" in post("adventure", demo, scene="ending").text
    assert scene(demo, "customs-house").phase == Encounter.Phase.OVER
    assert 'id="hints"' not in post("adventure", demo, **{"put-away": ""}).text
    assert demo.encounters.count() == 3


def test_a_player_gets_the_handout_and_none_of_the_secrets(demo, client, player, post):
    MembershipFactory(campaign=demo, user=player)
    post("table_adventure", demo, do="show", note=demo.notes.get(title="A card from the floor").pk)
    client.force_login(player)
    page = client.get(reverse("encounters:table", args=[demo.pk])).text
    page += client.get(reverse("encounters:handout", args=[demo.pk, demo.handouts.get().key])).text
    page += client.get(demo.get_absolute_url()).text
    assert "order of sale" in page
    assert [word for word in ("Last Word", "Customs House", "Saltrot") if word in page] == []


def test_a_campaign_file_keeps_the_place_in_the_adventure(demo, gm, post):
    post("adventure", demo, scene="pier")
    assert now(import_campaign(export_campaign(demo, gm), gm).campaign) == "pier"


@pytest.fixture
def pier(demo, gm):
    desk = Desk(scene(demo, ADVENTURE.script.scenes[1].key), gm)
    desk.play(Start())
    return desk


def on_tv(campaign):
    return Browser(None).get("screen", Screen.objects.get_or_create(campaign=campaign)[0].token).text


def test_players_see_no_steam_until_the_boiler_bursts(demo, pier):
    assert "Scalding Steam" not in on_tv(demo)
    (boiler,) = pier.fight.scene.countdowns
    pier.press(FillCountdown(boiler.id, boiler.segments))
    assert "Scalding Steam" in on_tv(demo)


def test_the_tv_does_not_blame_a_fire_on_whoever_ended_the_round(demo, pier):
    pier.play(Put(pier["Passenger 1"], Point(32, 20)))
    while pier.fight.clock.round == 1:
        pier.play(Skip(who=pier.fight.clock.actor))
    page = on_tv(demo)
    assert '<p class="caption">Passenger 1 is caught in Fire</p>' in page
    assert 'class="targets"' in page
    assert 'class="actor"' not in page


def test_a_new_scene_closes_the_last_ones_calls(demo, post):
    post("table_ask", demo, **{"ask-trait": "Perception"})
    assert "Waiting for Perception" in post("adventure", demo, scene="saleroom").text
    assert "Waiting for Perception" not in post("adventure", demo, scene="pier").text


def test_the_award_opens_at_what_the_ending_gives(demo, post, client):
    ending = post("adventure", demo, scene="ending").text
    assert "Give each hero 3 points" in ending
    form = client.get(unescape(re.search(r'href="([^"]*)">Award experience', ending)[1])).text
    assert re.search(r'name="points" value="3"', form)
    assert "Lot 114</textarea>" in form


def award(client, campaign, **data):
    heroes = campaign.heroes.filter(gms_own=False).values_list("pk", flat=True)
    data = {"points": 3, "heroes": list(heroes), "note": "Lot 114", "request_id": "a"} | data
    assert client.post(reverse("characters:experience", args=[campaign.pk]), data).status_code == 302


def test_an_award_is_told_once_and_the_ending_knows_until_it_is_taken_back(demo, post, client):
    post("adventure", demo, scene="ending")
    for _ in range(2):
        award(client, demo)
    table = post("adventure", demo, scene="ending").text
    assert table.count("Awarded: 3 experience each to ") == 1
    assert "Awarded: 3 experience each to " in on_tv(demo)
    assert ('id="awarded"' in table, "Award experience" in table) == (True, False)
    for _ in range(2):
        client.post(reverse("characters:take_back_award", args=[demo.pk, demo.awards.get().pk]))
    table = post("adventure", demo, scene="ending").text
    assert table.count("Taken back: 3 experience each from ") == 1
    assert ('id="awarded"' in table, "Award experience" in table) == (False, True)


def test_the_ending_counts_an_award_with_any_note_but_not_an_earlier_one(demo, gm, post, client):
    award(client, demo, note="Last week", request_id="earlier")
    post("adventure", demo, scene="customs-house")
    Desk(scene(demo, "customs-house"), gm).post("act")
    assert "Award experience" in post("adventure", demo, scene="ending").text
    award(client, demo, note="Well done! " * 180)  # which is longer than a line of the log
    assert 'id="awarded"' in post("adventure", demo, scene="ending").text


@pytest.mark.parametrize(
    ("key", "following", "words"),
    [("pier", "customs-house", "Next scene"), ("customs-house", "ending", "On to the ending")],
)
def test_the_summary_leads_the_gm_on(demo, gm, player, post, key, following, words):
    MembershipFactory(campaign=demo, user=player)
    post("adventure", demo, scene=key)
    desk = Desk(scene(demo, key), gm)
    desk.post("act")
    desk.play(Finish())
    button = f'name="scene" value="{following}">{words}<'
    assert button in Browser(gm).get("summary", desk.pk).text
    assert button not in Browser(player).get("summary", desk.pk).text
    post("adventure", demo, scene=following)
    assert button not in Browser(gm).get("summary", desk.pk).text


def test_a_foe_starts_on_the_spot_that_the_scene_gives(demo, gm):
    desk = Desk(scene(demo, "customs-house"), gm)
    spots = {role.name: role.spots for role in ADVENTURE.script.scenes[-1].cast}
    assert (desk.combatant("Lady Last Word").footing.at,) == spots["Lady Last Word"]
    assert tuple(desk.combatant(f"Wharf rat {n}").footing.at for n in (1, 2, 3)) == spots["Wharf rat"]


def test_a_stopped_fire_is_drawn_as_stopped_for_everyone(demo, gm):
    desk, token = Desk(scene(demo, "pier"), gm), Screen.objects.create(campaign=demo).token

    def drawn():
        pages = Browser(gm).get("live", desk.pk, live=True), Browser(None).get("screen", token)
        return [re.search(r'id="zone-fire" class="zone ([^"]*)"', page.text)[1] for page in pages]

    desk.play(SetPlace("fire", going=False))  # before the start, so it has not begun
    desk.play(Start())
    assert drawn() == ["is-dormant", ""]
    desk.play(SetPlace("fire", going=True))
    desk.play(SetPlace("fire", going=False))
    assert drawn() == ["is-stopped"] * 2
    assert "Set off Fire" in Browser(gm).get("live", desk.pk, live=True).text
    desk.play(SetPlace("fire", going=True))
    assert drawn() == ["is-hazard"] * 2


def test_a_page_with_a_board_is_not_painted_before_its_tokens_can_be(demo, gm, client):
    client.force_login(gm)
    script = r'blocking="render" src="[^"]*board-play'
    assert re.search(script, client.get(scene(demo, "pier").get_absolute_url()).text)
    assert not re.search(script, client.get(EncounterFactory(campaign=demo).get_absolute_url()).text)
