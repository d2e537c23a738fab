import re
from html import unescape
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.urls import reverse

from characters.models import Hero
from characters.systems.weghero.sheets import sheet_of
from rules.engine.weghero.sheet.options import PRESETS
from tests.factories.heroes import HeroFactory

START = "/heroes/new/guided/"


def cards(page):
    return [unescape(link) for link in re.findall(r'class="choice" href="([^"]+)"', page.text)]


def query(address):
    return dict(parse_qsl(urlsplit(address).query))


def surprised(client, **asked):
    return query(client.get(START, asked | {"do": "surprise"}).url)


@pytest.fixture
def answers(client, player, campaign):
    campaign.set_options(PRESETS[350])
    campaign.save()
    client.force_login(player)
    return surprised(client, place=f"campaign-{campaign.pk}")


def test_with_no_campaign_it_asks_the_power_level_and_five_questions(client, stranger):
    client.force_login(stranger)
    address, asked = cards(client.get(START))[-1], 0
    while offered := cards(client.get(address)):
        address, asked = offered[0], asked + 1
    client.post(START, query(address) | {"do": "make", "name": "Rime"})
    sheet = sheet_of(hero := Hero.objects.get())
    assert (asked, hero.name, hero.campaign, sheet.budget, sheet.legal) == (5, "Rime", None, 400, True)


def test_surprises_store_nothing_and_the_one_shown_is_made_once(client, answers):
    again = query(client.post(START, answers | {"do": "surprise"}).url)
    shown = client.get(START, again).context["sheet"]
    assert again != answers
    assert not Hero.objects.exists()
    first, second = (client.post(START, again | {"do": "make"}).url for _ in range(2))
    hero = Hero.objects.get()
    assert first == second == hero.get_absolute_url()
    assert (hero.name, sheet_of(hero).total, hero.gms_own) == (shown.name, shown.total, False)


def test_the_same_answers_follow_new_options(client, campaign, answers):
    first = client.get(START, answers).context["sheet"]
    campaign.set_options(PRESETS[250])
    campaign.save()
    assert client.get(START, answers).context["sheet"].total <= 250 < first.total


def test_changing_one_answer_keeps_the_others_and_the_typed_name(client, answers):
    page = client.post(START, answers | {"ask": "travel", "name": "Rime & Co"}, follow=True)
    other = next(query(link) for link in cards(page) if query(link)["travel"] != answers["travel"])
    assert other == answers | {"travel": other["travel"], "name": "Rime & Co"}


@pytest.mark.parametrize("key", ["theme", "place"])
def test_an_answer_that_is_not_on_offer_is_asked_again(client, campaign, answers, key):
    page = client.post(START, answers | {key: f"own-{campaign.pk}", "do": "make"}, follow=True)
    assert (page.context["step"].question.key, Hero.objects.count()) == (key, 0)
    assert "no longer on offer" in page.text


def test_too_long_a_name_is_refused_beside_its_field(client, answers):
    page = client.post(START, answers | {"name": "x" * 500, "do": "make"})
    assert ('aria-invalid="true"' in page.text, "x" * 500 in page.text) == (True, True)
    assert not Hero.objects.exists()


def test_a_gm_chooses_how_dangerous_a_random_villain_is(client, gm, campaign):
    client.force_login(gm)
    levels = cards(client.get(START, surprised(client, place=f"own-{campaign.pk}")))
    for level in levels[0], levels[-1]:
        client.post(START, query(level) | {"do": "make"})
    weak, strong = Hero.objects.filter(gms_own=True, campaign=campaign, owner=gm).order_by("pk")
    assert sheet_of(weak).total < sheet_of(strong).total


def test_the_campaign_offers_it_until_the_player_has_a_hero(client, player, campaign):
    client.force_login(player)
    offer = reverse("characters:guided_start")
    assert offer in client.get(campaign.get_absolute_url()).text
    HeroFactory(owner=player, campaign=campaign)
    assert offer not in client.get(campaign.get_absolute_url()).text
