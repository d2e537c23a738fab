from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from characters.models import Campaign, Invitation
from characters.systems.weghero.stored import options_of
from tests.factories.accounts import PASSWORD
from tests.factories.campaigns import InvitationFactory
from weghero_site.accounts.models import User

NEWCOMER = {"username": "Noor", "password": PASSWORD}


@pytest.fixture
def link(campaign):
    return InvitationFactory(campaign=campaign).get_absolute_url()


def roles(campaign):
    return dict(campaign.memberships.values_list("user__username", "role"))


@pytest.mark.parametrize(("preset", "base", "attack_pips"), [(250, 100, 12), (350, 200, 14), (400, 250, 15)])
def test_anyone_can_start_a_campaign_on_a_preset(client, stranger, preset, base, attack_pips):
    client.force_login(stranger)
    page = client.post("/campaigns/new/", {"name": "<b>Night</b>", "preset": preset}, follow=True).text
    campaign = Campaign.objects.get()
    options = options_of(campaign)
    assert (options.base_points, options.max_disadvantages, options.caps.attack_pips) == (
        base,
        150,
        attack_pips,
    )
    assert roles(campaign) == {"Sam": "gm"}
    assert campaign.invitations.get().token in page
    assert "<b>Night" not in page


def test_a_newcomer_joins_with_a_name_and_a_password(client, campaign, link):
    assert client.post(link, NEWCOMER, follow=True).redirect_chain == [(campaign.get_absolute_url(), 302)]
    assert roles(campaign)["Noor"] == "player"
    assert not User.objects.get(username="Noor").is_staff


def test_a_taken_name_is_refused_beside_the_field(client, campaign, link):
    assert "already has that name" in client.post(link, {**NEWCOMER, "username": "MORGAN"}).text
    assert len(roles(campaign)) == 2


def test_someone_signed_in_joins_by_a_press_and_not_by_looking(client, campaign, link, stranger):
    client.force_login(stranger)
    client.get(link)
    assert "Sam" not in roles(campaign)
    client.post(link)
    assert roles(campaign)["Sam"] == "player"


def test_the_gm_stays_gm_after_trying_the_link(client, campaign, link, gm):
    client.force_login(gm)
    client.post(link)
    assert roles(campaign)["Morgan"] == "gm"


def test_a_player_is_not_shown_the_link(client, campaign, link, player):
    client.force_login(player)
    assert link not in client.get(campaign.get_absolute_url()).text


@pytest.mark.parametrize("how", ["expired", "withdrawn", "renewed"])
def test_a_closed_link_admits_nobody(client, campaign, link, gm, how):
    client.force_login(gm)
    if how == "expired":
        campaign.invitations.update(expires=timezone.now() - timedelta(seconds=1))
    else:
        url = reverse("characters:campaign_invitation", args=[campaign.pk])
        client.post(url, {"revoke": ""} if how == "withdrawn" else {})
    assert Client().post(link, NEWCOMER).status_code == 404
    assert not User.objects.filter(username="Noor").exists()


def test_a_removed_player_is_out_at_once_and_cannot_rejoin(client, campaign, link, gm, player):
    theirs = Client()
    theirs.force_login(player)
    client.force_login(gm)
    client.post(reverse("characters:remove_player", args=[campaign.pk, player.pk]))
    assert [theirs.post(link).status_code, theirs.get(campaign.get_absolute_url()).status_code] == [404, 404]


def test_the_gm_cannot_be_removed(client, campaign, gm):
    client.force_login(gm)
    client.post(reverse("characters:remove_player", args=[campaign.pk, gm.pk]))
    assert roles(campaign)["Morgan"] == "gm"


def test_the_admin_invites_someone_to_no_campaign(admin_client, link):
    admin_client.post("/invite/")
    Client().post(Invitation.objects.get(campaign=None).get_absolute_url(), NEWCOMER)
    assert not User.objects.get(username="Noor").memberships.exists()
    assert Client().get(link).status_code == 200
