"""A game that the shared code has never heard of, through the real views."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from characters.models import Campaign, Hero
from encounters.forecast import runs
from encounters.models import Encounter
from rules.engine.fight.turns import Finish
from rules.engine.forecast import inquiry
from tests.encounters import in_process
from tests.encounters.tracker.desk import Desk, words


def url(name, *of):
    return reverse(name, args=[each.pk for each in of])


@pytest.fixture
def campaign(client, gm):
    client.force_login(gm)
    assert 'name="vigor"' in client.get(url("characters:new_campaign"), {"system": "toy"}).text
    client.post(url("characters:new_campaign"), {"system": "toy", "name": "The Ring", "vigor": 12})
    return Campaign.objects.get(name="The Ring")


@pytest.fixture
def wrestler(client, campaign):
    def create(name, might, place="campaign"):
        page = f"{url('characters:new_hero')}?campaign={campaign.pk}"
        assert "A new wrestler" in client.get(page).text
        client.post(page, {"name": name, "place": f"{place}-{campaign.pk}"})
        hero = Hero.objects.get(name=name)
        client.post(reverse("characters:set_on_hero", args=[hero.pk, "hero.might"]), {"value": might})
        return hero

    return create


@pytest.fixture
def desk(client, gm, campaign, wrestler):
    """Ada is up, and one shove of hers takes at least half of Ox's Vigor."""
    ada, ox = wrestler("Ada", 5), wrestler("Ox", 0, "own")
    client.post(url("encounters:new", campaign), {"name": "The bout"})
    desk = Desk(Encounter.objects.get(), gm)
    desk.post("add", initiative=4, **{f"hero-{ada.pk}": "on"})
    desk.post("add", initiative=1, **{f"hero-{ox.pk}": 1})
    desk.post("act")
    return desk


def test_a_character_is_created_edited_and_listed(client, campaign, wrestler):
    ada = wrestler("Ada", 5)
    assert "Shoving to 12" in client.get("/").text
    for page in (ada.get_absolute_url(), campaign.get_absolute_url(), url("characters:heroes")):
        assert "Might 5" in client.get(page).text, page
    assert "Might 0" in client.post(url("characters:undo_edit", ada)).text


def test_a_fight_is_played_undone_struck_out_and_finished(client, desk):
    desk.act({"shove": 3}, option="shove", foe="Ox")
    assert (desk.combatant("Ox").condition.lost, desk.up) == (8, (1, "Ox"))
    assert "Ada shoves Ox" in words(client.get(desk.encounter.get_absolute_url()))
    desk.post("undo")
    assert (desk.combatant("Ox").condition.lost, desk.up) == (0, (1, "Ada"))
    desk.post("redo")
    desk.post("strike", entry=desk.encounter.head)
    assert (desk.combatant("Ox").condition.lost, desk.up) == (0, (1, "Ox"))
    desk.press(Finish())
    assert "Ada" in client.get(url("encounters:summary", desk)).text


def test_a_fight_is_forecast(client, desk, monkeypatch):
    monkeypatch.setattr(runs.POOL, "advance", in_process.advance)
    monkeypatch.setattr(inquiry, "FULL", inquiry.SampleSize(20, 9999))
    run = client.get(url("encounters:forecast", desk)).context["run"].token
    reply = client.post(url("encounters:forecast_batch", desk), {"run": run})
    assert "for the heroes" in reply.text
    assert "Winded" in reply.text


@pytest.mark.parametrize("content", [b'{"format": "toy/1", "name": "Ox", "might": 2}', b"Ox shoves at 2"])
def test_a_file_is_imported(client, campaign, content):
    def post(name, **fields):
        sent = {"files": SimpleUploadedFile("ox", content), "place-toy": f"own-{campaign.pk}", **fields}
        return client.post(url(name), sent).text

    preview = post("characters:preview_import")
    assert "Might 2" in preview
    fields = dict(re.findall(r'name="(shown|preview)" value="(.+?)"', preview))
    post("characters:accept_import", take=fields["shown"], **fields)
    assert [(hero.name, hero.document["might"]) for hero in campaign.heroes.all()] == [("Ox", 2)]


def test_a_campaign_file_carries_its_fight(client, gm, campaign, desk):
    desk.act({"shove": 3}, option="shove", foe="Ox")
    file = SimpleUploadedFile("ring", client.get(url("encounters:export_campaign", campaign)).getvalue())
    client.post(url("encounters:import_campaign"), {"file": file})
    copy = Desk(Encounter.objects.exclude(campaign=campaign).get(), gm)
    assert copy.combatant("Ox").condition.lost == 8
    copy.post("undo")
    assert copy.combatant("Ox").condition.lost == 0


def test_its_rules_are_listed_shown_and_searched(client, db):
    chapter = reverse("rules:chapter", args=["toy", "shoving"])
    assert chapter in client.get(url("rules:index")).text
    assert "Roll a die of 4 sides" in client.get(chapter).text
    assert "#toy-shove" in client.get(url("rules:index"), {"q": "jostle"}).text


def test_its_odds_have_a_tab(client, campaign):
    assert url("odds:toy") in client.get(url("odds:megs")).text
    assert "4.5 Vigor on average" in client.get(url("odds:toy"), {"might": 2}).text
