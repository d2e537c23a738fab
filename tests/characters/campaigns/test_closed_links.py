"""A link that has once said that it is closed never opens again."""

from django.urls import reverse

from characters.heroes import placing
from characters.models import Campaign, ShareLink
from tests.factories.heroes import HeroFactory


def test_a_share_link_stays_withdrawn_when_the_hero_is_handed_back(campaign, gm, player, client):
    hero = HeroFactory(owner=player, campaign=campaign)
    link = ShareLink.objects.create(hero=hero, made_by=player).get_absolute_url()
    placing.assign(hero, player, gm)
    assert client.get(link).status_code == 200
    for owner in (gm, player):
        placing.assign(hero, owner, gm)
        assert client.get(link).status_code == 404


def test_archiving_a_campaign_closes_its_invitation(campaign, as_gm, client):
    link = campaign.invitations.create().get_absolute_url()
    for archived, offered in (("yes", False), ("no", True)):
        page = as_gm.post(
            reverse("characters:archive_campaign", args=[campaign.pk]), {"archived": archived}, follow=True
        )
        assert (client.get(link).status_code, "Make an invitation link" in page.text) == (404, offered)


def test_so_does_having_been_archived_by_an_earlier_release(campaign, client):
    link = campaign.invitations.create().get_absolute_url()
    Campaign.objects.update(archived=True)
    assert client.get(link).status_code == 404
