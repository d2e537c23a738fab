from random import Random

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from msgspec.structs import replace

from encounters.campaign_file.whole import import_campaign
from encounters.campaign_log import turning_up
from encounters.campaign_log.reading import data_of
from encounters.models import CampaignEntry, Screen
from rules.engine.core.refusal import Unreadable
from tests.factories.accounts import UserFactory
from tests.factories.campaign_files import export_campaign
from tests.factories.campaigns import CampaignFactory
from tests.factories.heroes import HeroFactory, hero_file
from tests.factories.megs import KITE, BlockFactory


class Party:
    """Priya's hero is hunted by the Eel, and Quinn's by Vane."""

    def __init__(self, system, gm, priya):
        self.gm, self.priya, self.quinn = gm, priya, UserFactory(username="Quinn")
        game = {"system": system, "options": {}} if system == "megs" else {}
        self.campaign = CampaignFactory(gm=gm, players=[priya, self.quinn], **game)
        self.add(priya, "Eel")
        self.add(self.quinn, "Vane")
        self.add(gm, "Police", gms_own=True)

    def add(self, owner, *hunters, **more):
        if self.campaign.system == "megs":
            block = replace(KITE, drawbacks=", ".join(f"Hunted: {each}" for each in hunters))
            return BlockFactory(owner=owner, campaign=self.campaign, block=block, **more)
        document = hero_file(disadvantages=[{"key": "hunted", "subject": each} for each in hunters])
        return HeroFactory(owner=owner, campaign=self.campaign, document=document, **more)

    def send(self, user, name, method="get", data=None, **more):
        client = Client()
        client.force_login(user)
        return getattr(client, method)(reverse(name, args=[self.campaign.pk]), data, **more)

    def roll(self, page="table", **more):
        return self.send(self.gm, f"encounters:{page}_turns_up", "post", **more)

    def told(self, user, name):
        text = self.send(user, name).text
        return [each for each in ("Eel", "Vane", "Police") if f"Hunted: {each}" in text]


@pytest.fixture(params=["weghero", "megs"])
def party(request, gm, player):
    return Party(request.param, gm, player)


def test_a_heros_ties_are_for_the_gm_and_that_player(party):
    seen = [party.told(user, "characters:party") for user in (party.gm, party.priya, party.quinn)]
    assert seen == [["Eel", "Vane"], ["Eel"], ["Vane"]]
    chance = {"weghero": ">26%<", "megs": ">21%<"}[party.campaign.system]
    assert all(chance in party.send(party.gm, page).text for page in ("characters:party", "encounters:table"))


def test_the_roll_is_secret_and_once_shown_is_still_each_players_own(party, client):
    revision = party.send(party.priya, "encounters:table").context["revision"]
    party.roll()
    assert party.send(party.priya, "encounters:table_live", data={"revision": revision}).status_code == 204
    pages = ("encounters:table", "encounters:table_export")
    assert [party.told(party.gm, page) for page in pages] == [["Eel", "Vane"]] * 2
    assert [party.told(party.priya, page) for page in pages] == [[], []]
    assert 'class="die"' not in party.send(party.priya, "characters:party").text

    shown = {"do": "reveal", "entry": CampaignEntry.objects.get().key}
    party.send(party.gm, "encounters:table_entry", "post", shown)
    assert [party.told(party.priya, page) for page in pages] == [["Eel"]] * 2
    assert "Hunted" not in client.get(Screen.objects.create(campaign=party.campaign).get_absolute_url()).text


def test_the_party_page_shows_the_last_roll_and_a_retry_rolls_once(party, monkeypatch):
    class OneHighOneLow(Random):
        throws = iter([0.99] * 3 + [0.0] * 3), iter([10, 10, 1, 1])

        def random(self):
            return next(self.throws[0])

        def randint(self, low, high):
            return next(self.throws[1])

    monkeypatch.setattr(turning_up, "_RANDOM", OneHighOneLow())
    for _ in range(2):
        party.roll("party", headers={"X-Request-ID": "once"})
    ties = party.send(party.gm, "characters:party").context["ties"]
    assert {each.last.turns_up for each in ties} == {True, False}
    data = data_of(CampaignEntry.objects.get(secret=True))
    data.check()
    with pytest.raises(Unreadable):
        replace(data, ties=(replace(data.present[0], total=3),)).check()


def test_a_campaign_file_keeps_the_roll_secret_and_beside_the_same_heroes(party):
    def last_rolls():
        ties = party.send(party.gm, "characters:party").context["ties"]
        return [(each.hero.name, each.tie.name, each.last.faces) for each in ties]

    party.roll()
    before = last_rolls()
    party.campaign = import_campaign(export_campaign(party.campaign, party.gm), party.gm).campaign
    assert sorted(last_rolls()) == sorted(before) != []
    assert party.campaign.log_entries.get().secret


def test_a_roll_for_too_many_or_for_nobody_is_refused(party, monkeypatch):
    monkeypatch.setattr(turning_up, "MAX_TIES", 1)
    refused = party.roll("party")
    assert (refused.status_code, "There are 2." in refused.text) == (409, True)
    party.campaign.heroes.update(gms_own=True)
    assert "Nobody in the party" in party.roll().text
    assert not CampaignEntry.objects.exists()


def test_queries_do_not_grow_with_the_party(party):
    def queries():
        party.roll()
        with CaptureQueriesContext(connection) as captured:
            party.send(party.gm, "characters:party")
            party.roll()
        return len(captured)

    few = queries()
    for _ in range(3):
        party.add(party.quinn, "Owl", "Rook")
    assert queries() == few
