import json

import pytest
from django.urls import reverse

from characters.heroes.portraits import store_portrait
from characters.models import Campaign, Hero
from rules.engine.megs.blockfile import check_block, load_block
from tests.factories.campaigns import CampaignFactory
from tests.factories.megs import KITE, BlockFactory


@pytest.fixture
def campaign(gm, player):
    return CampaignFactory(system="megs", gm=gm, players=[player])


@pytest.fixture
def kite(campaign, player, client):
    client.force_login(player)
    return BlockFactory(owner=player, campaign=campaign)


def post(client, hero, path, **data):
    return client.post(f"{hero.get_absolute_url()}{path}/", data)


def stored(hero):
    return load_block(Hero.objects.get(pk=hero.pk).document)


def test_edits_save_undo_and_show_in_the_history(client, kite):
    post(client, kite, "set/stat.dex", step="1")
    post(client, kite, "set/new.powers", value="Flame Project: 12")
    assert 'id="initiative" class="big">21<' in post(client, kite, "set/hero.name", value="Red Kite").text
    assert [(each.name, each.aps) for each in stored(kite).powers] == [("Bolt", 8), ("Flame Project", 12)]
    history = client.get(reverse("characters:hero_history", args=[kite.pk])).text
    assert all(words in history for words in ("DEX: 9 → 10", "Added Flame Project", "Kite → Red Kite"))
    for _ in range(3):
        post(client, kite, "undo")
    assert stored(kite) == KITE


@pytest.mark.parametrize(
    ("address", "typed", "message"),
    [
        ("stat.dex", "-1", "The least is 0."),
        ("stat.dex", "lots", "is not a whole number"),
        ("bolt.aps", "201", "The most is 200."),
        ("hero.hero_points", "10000", "The most is 9,999."),
        ("new.skills", "Thief -3", "The least is 0."),
        ("hero.name", " ", "This needs a name."),
    ],
)
def test_a_bad_value_is_explained_beside_its_field(client, kite, address, typed, message):
    reply = post(client, kite, f"set/{address}", value=typed)
    assert reply.status_code == 422
    assert message in reply.text.partition(f'<p id="e-{address}"')[2].partition("</p>")[0]
    assert stored(kite) == KITE


def test_removing_a_power_frees_its_attack_and_undo_ties_them_again(client, kite):
    post(client, kite, "remove/bolt")
    assert (stored(kite).attacks[0].av, stored(kite).attacks[0].ev_adds) == ("", "acro")
    post(client, kite, "undo")
    assert stored(kite) == KITE


def test_undo_keeps_what_someone_else_changed_since(client, kite, gm, player):
    post(client, kite, "set/stat.dex", value="12")
    client.force_login(gm)
    post(client, kite, "set/hero.hero_points", value="45")
    client.force_login(player)
    post(client, kite, "undo")
    assert (stored(kite).stat("dex"), stored(kite).hero_points) == (9, 45)


def test_a_removed_portrait_comes_back(client, kite):
    store_portrait(kite, b"a picture")
    post(client, kite, "portrait/change", remove="yes")
    assert client.get(kite.portrait_url()).status_code == 404
    assert "Undone" in post(client, kite, "undo").text
    assert client.get(kite.portrait_url()).content == b"a picture"


def test_a_retry_applies_once(client, kite):
    for _ in range(2):
        client.post(f"{kite.get_absolute_url()}set/stat.str/", {"step": "1"}, headers={"X-Request-Id": "a"})
    assert stored(kite).stat("str") == 7


def test_a_copy_an_export_and_a_restore_keep_the_whole_block(client, kite):
    post(client, kite, "copy")
    copy = Hero.objects.exclude(pk=kite.pk).get()
    assert (copy.system, copy.name, stored(copy).attacks) == ("megs", "Kite (copy)", KITE.attacks)
    file = check_block(json.loads(client.get(f"{kite.get_absolute_url()}export/").getvalue()))
    assert (file.powers, file.campaign.method) == (KITE.powers, "standard")
    post(client, kite, "remove/zap")
    post(client, kite, "history/1/restore")
    assert stored(kite) == KITE


def test_a_character_leaves_with_its_player_and_joins_only_its_own_game(client, kite, campaign, player):
    client.post(reverse("characters:leave_campaign", args=[campaign.pk]))
    other = CampaignFactory(gm=player)
    post(client, kite, "move", place=f"campaign-{other.pk}")
    assert (Hero.objects.get().campaign, stored(kite)) == (None, KITE)
    assert client.get(kite.get_absolute_url()).status_code == 200


def test_a_gm_starts_a_campaign_and_sets_its_options(client, stranger):
    client.force_login(stranger)
    client.post(
        reverse("characters:new_campaign"), {"system": "megs", "name": "Vale", "method": "underground"}
    )
    campaign = Campaign.objects.get(name="Vale")
    assert (campaign.system, campaign.options["method"], campaign.options["ev_bonus"]) == (
        "megs",
        "underground",
        True,
    )
    url, chosen = (
        reverse("characters:campaign_options", args=[campaign.pk]),
        {**campaign.options, "name": "Vale"},
    )
    assert "An A must take more" in client.post(url, {**chosen, "grade_a": 6}).text
    client.post(url, {**chosen, "method": "tables"})
    assert Campaign.objects.get(name="Vale").options["method"] == "tables"
    client.post(reverse("characters:new_hero"), {"place": f"own-{campaign.pk}", "start": "soldier"})
    assert [(each.name, each.system, each.gms_own) for each in campaign.heroes.all()] == [
        ("Soldier", "megs", True)
    ]


@pytest.mark.parametrize("page", ["experience", "options_preview"])
def test_pages_about_prices_do_not_exist(client, campaign, gm, page):
    client.force_login(gm)
    assert client.get(reverse(f"characters:{page}", args=[campaign.pk])).status_code == 404
