"""Each limit, lowered to what the scene already holds, refuses one more and stores nothing."""

import pytest
from django.apps import apps
from django.test import Client
from django.urls import reverse

from characters import quotas
from encounters import quotas as encounter_quotas
from tests.factories.campaigns import InvitationFactory
from tests.factories.encounters import EncounterFactory, Sitting
from tests.factories.heroes import HeroFactory
from weghero_site.common import rate_limits


def rows():
    ours = (model for app in ("characters", "encounters") for model in apps.get_app_config(app).get_models())
    return {model: list(model.objects.order_by("pk").values()) for model in ours}


@pytest.mark.parametrize(
    ("module", "limit", "url", "of", "data"),
    [
        (quotas, "MAX_CAMPAIGNS", "characters:new_campaign", "", {"name": "More", "preset": 250}),
        (quotas, "MAX_CAMPAIGNS", "encounters:demo", "", {}),
        (quotas, "MAX_PLAYERS", "characters:join", "token", {}),
        (quotas, "MAX_OWN_CHARACTERS", "characters:copy_hero", "hero", {}),
        (quotas, "MAX_CHARACTERS", "characters:copy_hero", "hero", {}),
        (quotas, "MAX_CHARACTERS", "characters:move_hero", "outsider", {"place": "campaign-{campaign}"}),
        (quotas, "MAX_REVISIONS", "characters:add_to_hero", "hero", {"key": "flight"}),
        (
            quotas,
            "MAX_RULINGS",
            "characters:experience",
            "campaign",
            {"points": 1, "heroes": "{hero}", "request_id": "second"},
        ),
        (quotas, "MAX_RULINGS", "characters:verdict", "hero", {"step": "approved", "revision": 1}),
        (encounter_quotas, "MAX_ENCOUNTERS", "encounters:copy", "fight", {}),
        (
            encounter_quotas,
            "MAX_ENTRIES",
            "encounters:command",
            "fight",
            {"do": "add", "line": "Thug", "side": "foes"},
        ),
    ],
)
def test_one_more_than_the_limit_is_refused(
    client, campaign, gm, stranger, monkeypatch, module, limit, url, of, data
):
    hero, fight = HeroFactory(owner=gm, campaign=campaign), Sitting(EncounterFactory(campaign=campaign), gm)
    fight.add(hero)
    campaign.awards.create(points=1, request_id="first")
    hero.reviews.create(campaign=campaign, revision=hero.revisions.get(), step="sent")
    known = {"campaign": campaign.pk, "hero": hero.pk, "fight": fight.pk}
    known |= {"token": InvitationFactory(campaign=campaign).token, "outsider": HeroFactory(owner=gm).pk}
    client.force_login(stranger if of == "token" else gm)
    url = reverse(url, args=[known[of]] if of else [])
    data = {name: str(value).format(**known) for name, value in data.items()}

    before = rows()
    monkeypatch.setattr(module, limit, 1)
    response = client.post(url, data)
    assert (response.status_code, "That is the limit" in response.text) == (403, True)
    assert rows() == before
    monkeypatch.setattr(module, limit, 100)
    client.post(url, data)
    assert rows() != before


def test_new_invitations_do_not_pile_up(client, campaign, gm):
    client.force_login(gm)
    for _ in range(3):
        client.post(reverse("characters:campaign_invitation", args=[campaign.pk]))
    assert campaign.invitations.count() == 1


@pytest.mark.parametrize(
    "path", ["/odds/", "/odds/roll/", "/odds/megs/", "/odds/megs/resolver/", "/rules/?q=fly"]
)
def test_pages_that_work_for_anyone_are_rate_limited_by_address(client, gm, monkeypatch, path):
    monkeypatch.setattr(rate_limits, "MAX_ASKS_A_MINUTE", 2)
    monkeypatch.setattr(rate_limits, "time", lambda: 0)
    assert [Client().get(path).status_code for _ in range(3)] == [200, 200, 429]
    client.force_login(gm)
    assert client.get(path).status_code == Client().get(path, REMOTE_ADDR="192.0.2.1").status_code == 200
    monkeypatch.setattr(rate_limits, "time", lambda: 60)
    assert Client().get(path).status_code == 200
