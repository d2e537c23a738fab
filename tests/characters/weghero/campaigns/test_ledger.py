"""Experience and waivers belong to a hero and a campaign, wherever the hero goes meanwhile."""

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from characters.models import Award, Hero
from characters.systems.weghero.campaigns import rulings
from characters.systems.weghero.sheets import sheet_of
from tests.factories.campaigns import CampaignFactory, MembershipFactory
from tests.factories.heroes import HeroFactory, hero_file


def has(hero):
    document = sheet_of(Hero.objects.get(pk=hero.pk)).hero
    return document.experience, document.waivers


def move(client, hero, place):
    return client.post(f"{hero.get_absolute_url()}move/", {"place": place}, follow=True).text


def give(hero, points, gm):
    rulings.award(hero.campaign, [hero], points, "", by=gm, request_id=str(points))
    return Award.objects.get(request_id=str(points))


@pytest.fixture
def veteran(hero, gm):
    give(hero, 40, gm)
    rulings.set_waiver(hero, "attack", True, by=gm)
    return hero


@pytest.mark.parametrize("away", ["no campaign", "another campaign", "removed"])
def test_a_hero_who_comes_back_has_all_that_it_had(veteran, campaign, as_gm, as_player, player, gm, away):
    if away == "removed":
        as_gm.post(reverse("characters:remove_player", args=[campaign.pk, player.pk]))
        MembershipFactory(campaign=campaign, user=player)
    elif away == "no campaign":
        move(as_player, veteran, "preset-250")
    else:
        told = move(as_player, veteran, f"campaign-{CampaignFactory(players=[player]).pk}")
        assert (has(veteran), "came with 40, and has none here" in told) == ((0, ()), True)
    move(as_player, veteran, f"campaign-{campaign.pk}")
    assert has(veteran) == (40, ("attack",))
    give(veteran, 5, gm)
    rulings.take_back(Award.objects.get(points=40), gm)
    assert has(veteran) == (5, ("attack",))


def test_what_a_player_types_while_away_does_not_come_back(veteran, campaign, as_player):
    move(as_player, veteran, "preset-250")
    as_player.post(f"{veteran.get_absolute_url()}set/hero.experience/", {"value": "900"})
    assert has(veteran)[0] == 900
    assert "came with 900, and has 40 here" in move(as_player, veteran, f"campaign-{campaign.pk}")
    assert has(veteran)[0] == 40


def test_what_a_gm_brings_in_is_an_award_made_once(campaign, gm, as_gm):
    hero = HeroFactory(owner=gm, document=hero_file(experience=12, waivers=["defense"]))
    for place in (f"campaign-{campaign.pk}", "preset-250", f"campaign-{campaign.pk}"):
        move(as_gm, hero, place)
        assert has(hero) == (12, ("defense",))
    move(as_gm, hero, "preset-250")
    rulings.take_back(campaign.awards.get(points=12), gm)
    move(as_gm, hero, f"campaign-{campaign.pk}")
    assert has(hero)[0] == 0


def test_a_hidden_characters_experience_is_not_among_the_awards(veteran, campaign, gm, as_player):
    villain = HeroFactory(owner=gm, campaign=campaign, gms_own=True, document=hero_file(experience=77))
    page = strip_tags(as_player.get(reverse("characters:experience", args=[campaign.pk])).text)
    assert (has(villain)[0], "+40" in page, "+77" in page) == (77, True, False)


def test_a_gms_own_character_that_moves_is_told_what_it_lost(campaign, gm, as_gm):
    villain = HeroFactory(owner=gm, campaign=campaign, gms_own=True, document=hero_file(experience=30))
    told = move(as_gm, villain, f"campaign-{CampaignFactory(players=[gm]).pk}")
    assert ("came with 30, and has none here" in told, "hidden sheets" in told) == (True, False)
