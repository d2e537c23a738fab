"""A clock that was once ahead decides nothing about which fight was played last."""

from datetime import timedelta
from unittest.mock import patch

import pytest
from django.utils import timezone

from encounters.campaign_file.whole import import_campaign
from encounters.campaign_log.banner import calls_to
from encounters.listing import listed
from encounters.models import Screen
from rules.engine.fight.turns import Skip, Start
from tests.encounters.table.browsing import Browser
from tests.factories.campaign_files import export_campaign
from tests.factories.encounters import EncounterFactory, Sitting


@pytest.fixture
def fights(campaign, cast, gm):
    """Tonight was made first and played last. Long ago was played while the clock was a year ahead."""
    tonight, old = (
        Sitting(EncounterFactory(campaign=campaign, name=name), gm) for name in ("Tonight", "Long ago")
    )
    for each in (tonight, old):
        each.add(cast.arc_lamp)
    with patch("django.utils.timezone.now", return_value=timezone.now() + timedelta(days=365)):
        old.play(Start())
    tonight.play(Start())
    return tonight, old


def on_the_tv(campaign):
    screen, _ = Screen.objects.get_or_create(campaign=campaign)
    return Browser(None).get("screen", screen.token).context["name"]


def test_the_tv_and_the_lists_follow_play(fights, campaign, player):
    assert on_the_tv(campaign) == "Tonight"
    assert [each.name for each in listed(campaign.encounters.all())] == ["Tonight", "Long ago"]
    assert [each.name for each in calls_to(player)["fights"]] == ["Tonight", "Long ago"]
    fights[1].play(Skip(who=fights[1]["Arc Lamp"]))
    assert on_the_tv(campaign) == "Long ago"


def test_so_do_those_of_an_imported_campaign(fights, campaign, gm):
    assert on_the_tv(import_campaign(export_campaign(campaign, gm), gm).campaign) == "Tonight"
