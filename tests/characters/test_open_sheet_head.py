"""What the GM changes about a hero without a revision reaches the player's open sheet."""

import re

import pytest
from django.urls import reverse

from characters.campaigns.seats import start_campaign
from characters.models import Hero
from rules.engine.megs.methods import MegsOptions
from rules.engine.weghero.sheet.options import Options
from tests.factories.heroes import HeroFactory
from tests.factories.megs import BlockFactory


@pytest.fixture(params=[(HeroFactory, Options(), "weghero"), (BlockFactory, MegsOptions(), "megs")])
def character(request, gm, player):
    factory, options, system = request.param
    campaign = start_campaign(gm, "Gull Point", options, system)
    campaign.memberships.create(user=player)
    return factory(owner=player, campaign=campaign)


def test_each_change_is_brought_by_the_next_poll_and_only_once(character, as_gm, as_player):
    url, campaign = character.get_absolute_url(), character.campaign
    Hero.objects.filter(pk=character.pk).update(import_flags=[{"entry": "Moon Beam", "reason": "Unknown."}])
    page = as_player.get(url).text

    def poll():
        address, head = (re.search(rf'data-{name}="(.*?)"', page)[1] for name in ("poll", "head"))
        return as_player.get(f"{url}{address}&revision={character.revision}", headers={"X-Head-Shown": head})

    def polled():
        nonlocal page
        page = poll().text
        assert poll().status_code == 204
        return page

    assert poll().status_code == 204
    for step, words in (("approved", ">Approved "), ("returned", ">Sent back ")):
        verdict = {"step": step, "revision": character.revision}
        as_gm.post(reverse("characters:verdict", args=[character.pk]), verdict)
        assert words in polled()
    for shelf in ("bin", "archive", ""):
        as_gm.post(reverse("characters:shelve_hero", args=[character.pk]), {"shelf": shelf})
        assert re.findall(r"is in the (\w+), and is left out", polled()) == [shelf] * bool(shelf)
    campaign.name = "Tern Point"
    campaign.save()
    assert "Go to Tern Point" in polled()
    assert "Moon Beam" in page
    as_gm.post(reverse("characters:put_flags_away", args=[character.pk]))
    assert "Moon Beam" not in polled()
