import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from characters.models import Award, Hero
from characters.systems.weghero.campaigns import rulings
from characters.systems.weghero.sheets import sheet_of
from tests.factories.heroes import HeroFactory, arc_lamp, hero_file

PAGES = ["campaign", "party", "experience", "campaign_options"]


def url(name, *args):
    return reverse(f"characters:{name}", args=args)


def sheet(hero):
    return sheet_of(Hero.objects.get(pk=hero.pk))


@pytest.fixture
def award(as_gm, campaign):
    def award(points, *heroes, request_id="first", note=""):
        data = {
            "points": points,
            "heroes": [each.pk for each in heroes],
            "note": note,
            "request_id": request_id,
        }
        return as_gm.post(url("experience", campaign.pk), data)

    return award


def test_an_award_raises_the_budget_once_and_can_be_taken_back_once(award, hero, campaign, as_gm, as_player):
    absent = HeroFactory(campaign=campaign)
    award(3, hero, note="Saved the ferry")
    award(3, hero, note="Saved the ferry")
    award(2, hero, request_id="second")
    assert (sheet(hero).budget, sheet(absent).hero.experience) == (255, 0)
    assert "Saved the ferry" in as_player.get(url("experience", campaign.pk)).text
    for _ in range(2):
        as_gm.post(url("take_back_award", campaign.pk, Award.objects.get(points=3).pk))
    assert sheet(hero).budget == 252


def test_an_award_that_one_hero_cannot_hold_goes_to_nobody(award, hero, campaign):
    veteran = HeroFactory(campaign=campaign)
    award(9_999, veteran)
    assert "past 9,999" in award(1, hero, veteran, request_id="second").text
    assert (sheet(hero).budget, Award.objects.count()) == (250, 1)


def test_a_gm_cannot_award_another_campaigns_hero(award, hero):
    outsider = HeroFactory()
    assert "heroes" in award(5, outsider).context["form"].errors
    assert sheet(outsider).hero.experience == 0


def test_a_waiver_lifts_one_cap_for_one_hero(as_gm, campaign, player):
    document = hero_file(combat_levels=5)
    waived, other = HeroFactory.create_batch(2, owner=player, campaign=campaign, document=document)
    as_gm.post(url("waive", waived.pk, "attack"), {"waived": "on"})
    assert not sheet(waived).legal
    as_gm.post(url("waive", waived.pk, "combat-levels"), {"waived": "on"})
    assert (sheet(waived).legal, sheet(other).legal) == (True, False)
    as_gm.post(url("waive", waived.pk, "combat-levels"))
    assert sheet(waived).hero.waivers == ("attack",)


def test_the_gm_builds_a_hero_and_hands_it_over_and_takes_it_back(
    as_gm, as_player, campaign, gm, player, stranger
):
    hero = HeroFactory(owner=gm, campaign=campaign, gms_own=True, document=arc_lamp())
    seen = []
    for keeper in stranger.pk, player.pk, "own":
        as_gm.post(url("assign_hero", hero.pk), {"keeper": keeper})
        seen.append((as_player.get(url("review", hero.pk)).status_code, sheet(hero).budget))
    assert seen == [(404, None), (200, 250), (404, None)]


@pytest.mark.parametrize("page", PAGES)
def test_the_gms_own_characters_never_reach_a_player(as_gm, as_player, campaign, gm, hero, page):
    villain = HeroFactory(owner=gm, campaign=campaign, gms_own=True, name="Dredger")
    rulings.award(campaign, [hero, villain], 1, "", by=gm, request_id="a")
    assert "Dredger" in as_gm.get(url("campaign", campaign.pk)).text
    assert "Dredger" not in as_player.get(url(page, campaign.pk)).text


def test_the_overview_polls_only_for_what_that_member_may_know(as_player, campaign, gm):
    page = url("campaign", campaign.pk)
    revision = as_player.get(page).context["revision"]
    HeroFactory(owner=gm, campaign=campaign, gms_own=True)
    assert as_player.get(page, {"revision": revision}).status_code == 204
    HeroFactory(owner=gm, campaign=campaign)
    assert as_player.get(page, {"revision": revision}).status_code == 200


def test_the_party_page_shows_each_heros_pools(as_player, campaign, hero):
    response = as_player.get(url("party", campaign.pk))
    [row] = response.context["rows"]
    pools = {gauge.name: gauge.pool.code for gauge in row.sheet.gauges}
    assert pools == {
        "OCV": "3d6+2",
        "DCV": "3d6+1",
        "Damage": "4d6",
        "PD": "3d6+2",
        "ED": "3d6+2",
        "Mental": "1d6+2",
    }
    assert all(f">{shown}<" in response.text for shown in [*pools.values(), 219, 25])


@pytest.mark.parametrize("page", PAGES[:3])
def test_queries_do_not_grow_with_the_party(as_gm, campaign, hero, page):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            as_gm.get(url(page, campaign.pk))
        return len(captured)

    queries()
    few = queries()
    HeroFactory.create_batch(5, campaign=campaign)
    assert queries() == few


@pytest.mark.parametrize("how", ["leaves", "is removed"])
def test_a_player_who_goes_keeps_their_hero_as_it_was(as_gm, as_player, campaign, hero, player, award, how):
    award(4, hero)
    if how == "leaves":
        as_player.post(url("leave_campaign", campaign.pk))
    else:
        as_gm.post(url("remove_player", campaign.pk, player.pk))
    hero.refresh_from_db()
    assert (hero.owner, hero.campaign, sheet(hero).total, sheet(hero).budget) == (player, None, 219, 254)
    as_gm.post(url("take_back_award", campaign.pk, Award.objects.get().pk))
    assert sheet(hero).budget == 254


def test_an_archived_campaign_leaves_the_home_page_and_can_come_back(as_gm, as_player, campaign):
    as_gm.post(url("archive_campaign", campaign.pk), {"archived": "yes"})
    assert "Harbor Watch" not in as_player.get("/").text
    assert "Harbor Watch" in as_player.get("/campaigns/").text
    as_gm.post(url("archive_campaign", campaign.pk), {"archived": "no"})
    assert "Harbor Watch" in as_player.get("/").text
