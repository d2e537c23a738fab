"""Prices are from the chart. Attributes of 2 cost 3 × 7 + 6 × 6 = 57."""

import html
import re

import pytest
from django.urls import reverse

from characters.models import Hero
from characters.systems.megs.writing import as_it_is
from encounters.access import Visitor
from encounters.models import Payment
from encounters.systems.megs import hero_points
from rules.data.megs import built_in_catalogue
from rules.engine.megs.sheet.block import with_ids
from rules.engine.megs.sheet.blockfile import check_block
from rules.engine.megs.sheet.search import search
from tests.factories.campaigns import CampaignFactory
from tests.factories.encounters import EncounterFactory
from tests.factories.megs import OX, BlockFactory


class Tab:
    def __init__(self, client, hero):
        self.client, self.hero, self.url = client, hero, hero.get_absolute_url()

    def post(self, path, **data):
        return self.client.post(f"{self.url}{path}/", data)

    def set(self, address, value):
        return self.post(f"set/{address}", value=value)

    def step(self, address, by=1):
        return self.post(f"set/{address}", step=by)

    def add(self, key, to="", q=""):
        """Gives the new item's id."""
        had = {item.id for item in self.block.all_items()}
        assert self.post("add", key=key, to=to, q=q).status_code == 200
        return next((item.id for item in self.block.all_items() if item.id not in had), None)

    def text(self, path="", **query):
        page = self.client.get(self.url + path, query).text
        return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page)).split())

    @property
    def purchases(self):
        return as_it_is(Hero.objects.get(pk=self.hero.pk)).purchases

    block = property(lambda self: self.purchases.block)
    total = property(lambda self: self.purchases.sheet.total)
    points = property(lambda self: self.block.hero_points)


@pytest.fixture
def open_sheet(client, gm, player):
    def open_sheet(block=None, **fields):
        client.force_login(player)
        campaign = CampaignFactory(system="megs", gm=gm, players=[player])
        block = block or check_block({"format": "megs/1", "name": "Wren", **fields}, built_in_catalogue())
        return Tab(client, BlockFactory(owner=player, campaign=campaign, block=block))

    return open_sheet


@pytest.fixture
def wren(open_sheet):
    return open_sheet(budget=450)


@pytest.fixture
def in_play(open_sheet):
    """Built for 57 + 46 − 10 = 93 of 293, so with 200 Hero Points kept."""
    powers, traits = [{"id": "fly", "key": "flight", "aps": 9}], [{"id": "mask", "key": "secret-identity"}]
    tab = open_sheet(budget=293, powers=powers, traits=traits)
    tab.set("hero.stage", "in play")
    assert tab.points == 200
    return tab


@pytest.mark.parametrize(
    ("query", "key"),
    [
        ("force feild", "force-field"),
        ("I want to fly", "flight"),
        ("read minds", "telepathy"),
        ("teleport", "teleportation"),
        ("thief", "thief"),
        ("pick locks", "thief-locks-and-safes"),
    ],
)
def test_the_search_finds_by_name_or_by_what_it_does(query, key):
    assert key in [entry.key for entry in search(built_in_catalogue(), query)[:2]]


def test_each_change_has_its_points_in_the_history_and_undoes(wren):
    first = wren.block
    flight = wren.add("flight", q="flight 10")  # 10 + 48
    wren.add("fatiguing", to=flight)  # at Factor Cost 1, 10 + 16
    wren.add("secret-identity")
    wren.step("stat.dex")  # 7 → 14
    assert wren.total == 57 + 26 - 10 + 7
    history = wren.text("history/")
    for words in ("Added Flight +58", "Flight: Fatiguing added -32", "Secret Identity -10", "DEX: 2 → 3 +7"):
        assert words in history
    for _ in range(4):
        wren.post("undo")
    assert wren.block == first


def test_a_linked_power_follows_its_attribute(wren):
    flight = wren.add("flight")
    wren.set(f"{flight}.linked", "1")
    wren.set("stat.dex", 7)  # 56, and Flight 7 at Factor Cost 1 is 10 + 8
    assert (wren.block.powers[0].aps, wren.total) == (7, 50 + 56 + 18)
    assert "is linked" in wren.set(f"{flight}.aps", 9).text
    wren.post("undo")
    assert wren.block.powers[0].aps == 2


def test_subskills_join_one_skill_which_keeps_at_least_one(wren):
    thief = wren.add("thief-stealth")
    assert wren.add("thief-forgery") is None
    assert set(wren.block.skills[0].subskills) == {"thief-stealth", "thief-forgery"}
    wren.set(f"{thief}.subskills.thief-forgery", "")
    assert "Keep at least one subskill." in wren.set(f"{thief}.subskills.thief-stealth", "").text
    wren.add("thief")
    assert [each.subskills for each in wren.block.skills] == [()]


def test_a_custom_limitation_takes_its_name_from_the_search(wren):
    flight = wren.add("flight", q="flight 10")
    wings = wren.add("custom:miscellaneous-limitation", to=flight, q="Needs wings")
    assert (wren.block.powers[0].modifiers[0].name, wren.total) == ("Needs wings", 57 + 10 + 32)
    wren.step(f"{wings}.factor_change")
    assert wren.total == 57 + 10 + 16


def test_the_rules_own_gadget_costs_7_and_its_copy_is_apart_from_it(wren):
    gun = wren.add("gadget:", q="pistol")
    for field, value in {"body": 4, "ev": 4, "shots": 6, "reliability": 3}.items():
        wren.set(f"{gun}.{field}", value)
    assert (wren.block.gadgets[0].name, wren.total) == ("Pistol", 57 + 7)
    flight = wren.add("flight", to=gun)
    wren.post(f"duplicate/{gun}")
    assert with_ids(wren.block) == wren.block
    wren.post(f"remove/{flight}")
    assert [len(each.powers) for each in wren.block.gadgets] == [0, 1]
    wren.post("undo")
    assert [len(each.powers) for each in wren.block.gadgets] == [1, 1]


def test_hardening_says_that_it_has_no_effect_in_a_fight(wren):
    assert "Hardened (no effect in a fight)" in wren.post("add", key="gadget:").text


def test_every_field_of_every_editor_can_be_sent_back_as_it_is(wren):
    gun = wren.add("gadget:")
    reserve = wren.add("power-reserve")
    for key, to in [("thief", gun), ("vulnerability-attack", ""), ("miscellaneous-bonus", reserve)]:
        wren.add(key, to)
    wren.add(reserve, to="attacks")
    wren.set("hero.budget", 2000)
    wren.set("hero.stage", "in play")
    for item in wren.block.all_items():
        editor = (
            wren.post(f"open/{item.id}").text.partition(f'id="editor-{item.id}"')[2].partition(">Done<")[0]
        )
        fields = re.findall(
            r'<input id="f-([^"]+)"(?: type="checkbox")? name="value" value="([^"]*)"', editor
        )
        assert fields
        for address, value in fields:
            assert wren.set(address, value).status_code == 200, address


def test_growth_is_quoted_paid_once_and_returned(in_play):
    assert "next 45" in in_play.text()  # the tenth AP, at Factor Cost 3 × 15
    for _ in range(2):
        in_play.client.post(f"{in_play.url}set/fly.aps/", {"step": 1}, headers={"X-Request-Id": "a"})
    in_play.set("hero.name", "Red Wren")
    assert in_play.points == 155
    assert "Flight: APs 9 → 10 +45" in in_play.text("history/")
    in_play.step("fly.aps", -1)
    assert in_play.points == 200
    in_play.step("fly.aps", -1)  # below where play began: nothing comes back, and climbing back is free
    assert (in_play.points, "next 0" in in_play.text()) == (200, True)
    in_play.post("undo")
    in_play.post("undo")
    assert (in_play.block.powers[0].aps, in_play.points) == (10, 155)


def test_new_things_and_shed_drawbacks_show_their_price_first(in_play):
    assert "Thief skill 130 for 1 AP" in in_play.text("find/", q="thief")  # 10 × 5 + 8 × 10
    assert "Remove (costs 50)" in in_play.post("open/mask").text
    assert "+ gadget (costs 5)" in in_play.text()  # BODY 1 is 3, ÷ 4 is 1, and × 5
    in_play.add("thief")
    in_play.post("remove/mask")
    assert in_play.points == 20
    reply = in_play.step("stat.dex")
    assert (reply.status_code, in_play.block.stat("dex")) == (409, 2)
    assert "That takes 70 Hero Points, and Wren has 20 to spend." in reply.text


def test_undo_and_restore_return_the_price_but_leave_an_award(in_play, gm):
    in_play.step("stat.dex")
    hero_points.award(Visitor(gm, gm=True), [in_play.hero], 70, "r")  # which is back at 200 by chance
    in_play.post("undo")
    assert in_play.points == 270
    in_play.post("redo")
    assert in_play.points == 200
    in_play.post("history/1/restore")
    assert (in_play.block.in_play, in_play.points) == (None, 70)


def test_points_that_a_fight_has_spent_buy_nothing(in_play):
    Payment.objects.create(
        encounter=EncounterFactory(campaign=in_play.hero.campaign), hero=in_play.hero, spent=160
    )
    assert "40 Hero Points to spend" in in_play.text()
    assert "That takes 45 Hero Points, and Wren has 40 to spend." in in_play.step("fly.aps").text
    assert "takes back 200 Hero Points" in in_play.set("hero.stage", "building").text
    in_play.post("history/1/restore")
    assert "Version 1 was not restored." in in_play.text()


def test_going_back_to_building_returns_growth_and_takes_back_what_was_kept(in_play):
    in_play.step("fly.aps")
    assert in_play.set("hero.hero_points", 900).status_code == 422
    assert "Go back to building first." in in_play.set("hero.stage", "typed").text
    in_play.set("hero.stage", "building")
    assert (in_play.points, in_play.total) == (0, 105)
    in_play.post("undo")
    assert in_play.points == 155


def test_a_typed_name_says_what_it_does_or_offers_the_nearest(open_sheet):
    tab = open_sheet()
    tab.set("new.powers", "Flight 7, Forse Field 4")
    page = tab.text()
    assert all(words in page for words in ("400 m a phase", "does nothing yet", "work as Force Field"))
    assert not any(words in page for words in ("Base Cost", "now work"))
    tab.add("meant:force-field", to=tab.block.powers[1].id)
    assert "does nothing yet" not in tab.text()
    tab.set("hero.stage", "building")
    assert [each.name for each in tab.block.powers] == ["Flight", "Force Field"]
    assert tab.total == 57 + (10 + 24) + (30 + 18)
    tab.post("undo")
    assert not tab.block.is_bought


def test_a_stored_character_is_told_once_that_its_powers_now_work(open_sheet):
    tab = open_sheet(OX)
    assert "Skin Armor now works in a fight" in tab.text()
    tab.post("set/hero.matches")
    assert "now works" not in tab.text()
    assert tab.block.defenses == OX.defenses


def test_a_changed_price_is_not_blamed_on_the_next_edit(wren):
    flight = wren.add("flight")
    Hero.objects.filter(pk=wren.hero.pk).update(prices={flight: 5})  # it costs 12
    assert "moved this total by +7: Flight +7" in wren.text()
    wren.client.post(reverse("characters:dismiss_price_note", args=[wren.hero.pk]))
    assert "moved this total" not in wren.text()
    assert "Repriced Flight +7" in wren.text("history/")


def test_a_huge_sheet_shows_the_parts_and_modifiers_of_only_what_is_open(open_sheet):
    def flight(id):
        return {"id": id, "key": "flight", "modifiers": [{"key": "fatiguing"}] * 7}

    gadgets = [
        {"id": f"g{n}", "name": f"Pack {n}", "powers": [flight(f"f{n}-{at}") for at in range(20)]}
        for n in range(4)
    ]
    tab = open_sheet(budget=450, gadgets=gadgets)
    assert tab.text().count("20 parts") == 4

    page = tab.post("open/f2-5").text
    assert re.findall(r'<div id="row-(f[\d-]+)"', page) == [f"f2-{at}" for at in range(20)]
    assert (page.count(">7 Bonuses and Limitations<"), page.count('aria-label="Remove Fatiguing"')) == (19, 7)
