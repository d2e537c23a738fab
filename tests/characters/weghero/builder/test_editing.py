import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from markupsafe import escape

from characters.models import Hero
from tests.factories.heroes import HeroFactory, hero_file

BLAST = {"id": "blast", "key": "energy-blast", "name": "Zap", "dice": "4d6"}
MULTIPOWER = {"id": "belt", "kind": "multipower", "points": 60}


def digests(response):
    return re.findall(r'data-digest="(\w+)"', response.text)


def test_a_price_follows_a_power_into_and_out_of_a_framework(open_sheet):
    tab = open_sheet(powers=[BLAST], frameworks=[MULTIPOWER])
    assert ">66</span>" in tab.set("item.blast.framework", "belt").text
    assert ">66</span>" in tab.get().text
    assert ">120</span>" in tab.set("item.blast.framework", "").text


def test_removing_a_framework_keeps_its_powers(open_sheet):
    tab = open_sheet(frameworks=[{**MULTIPOWER, "slots": [BLAST]}])
    tab.post("remove/belt/")
    assert [(line.name, line.cost) for line in tab.sheet.powers] == [("Zap", 60)]


@pytest.mark.parametrize(
    ("address", "typed", "total"),
    [
        ("stat.str", " 3 D6 + 1 ", 40),
        ("stat.str", "1d6−2", -5),
        ("skill.ocv", "2D", 8),
        ("hero.stun", "1,004", 1000),
        ("hero.combat_levels", "3", 12),
    ],
)
def test_a_typed_value(open_sheet, address, typed, total):
    tab = open_sheet()
    assert tab.set(address, typed).status_code == 200
    assert tab.sheet.total == total


@pytest.mark.parametrize(
    ("address", "typed", "reason"),
    [
        ("stat.str", "<b>lots", '"<b>lots" is not a die code'),
        ("stat.str", "0d6", "The least is 1d6-2."),
        ("stat.str", "500d6", "too many dice"),
        ("skill.ocv", "1d6-2", "The least is 1d6-1, the same as DEX."),
        ("hero.stun", "3", "The least is 4."),
        ("hero.combat_levels", "-1", "The least is 0."),
        ("hero.combat_levels", "2.5", "is not a whole number"),
        ("hero.name", "  ", "This needs a name."),
        ("hero.name", "x" * 201, "the most is 200"),
        ("hero.notes", "a\x00b", "not text"),
        ("item.blast.dice", "", "is not a die code"),
    ],
)
def test_a_bad_value_comes_back_beside_its_field_and_changes_nothing(open_sheet, address, typed, reason):
    tab = open_sheet(powers=[BLAST])
    response = tab.set(address, typed)
    assert response.status_code == 422
    assert escape(reason) in re.search(rf'<p id="e-{address}".*?</p>', response.text)[0]
    assert escape(typed) in re.search(rf'id="f-{address}".*', response.text)[0]
    assert tab.hero.revisions.count() == 1


def test_a_step_stops_at_the_limit(open_sheet):
    tab = open_sheet()
    assert {tab.post("set/stat.str/", step=-1).status_code for _ in range(3)} == {200}
    assert (tab.sheet.hero.stats, tab.hero.revisions.count()) == ({"str": "1d6-2"}, 2)


@pytest.mark.parametrize(
    "path",
    ["set/item.gone.dice/", "set/item.blast.key/", "set/item.blast.levels/", "set/hero.waivers/", "up/gone/"],
)
def test_an_edit_of_nothing_says_so(open_sheet, path):
    response = open_sheet(powers=[BLAST]).post(path, value="2")
    assert (response.status_code, "no longer on this sheet" in response.text) == (409, True)


def test_a_player_cannot_give_themselves_experience(open_sheet):
    tab = open_sheet()
    tab.set("hero.experience", "50")
    assert tab.sheet.budget == 100


def test_a_modifier_is_priced_by_its_options(open_sheet):
    tab = open_sheet(powers=[BLAST])
    focus = tab.add("focus", to="blast")
    tab.set(f"item.{focus}.option.type", "oaf")
    assert tab.sheet.total == 30  # 60 ÷ 2
    tab.set(f"item.{focus}.option.mobility", "immobile")
    assert tab.sheet.total == 20  # 60 ÷ 3


def test_a_focus_group_replaces_a_powers_own_focus_and_shows_what_is_lost(open_sheet):
    armor = {"id": "plate", "key": "armor", "dice": "2d6", "modifiers": [{"key": "focus"}]}
    tab = open_sheet(powers=[armor])
    suit = tab.add("new:focus")
    assert "PD 2d6+2 → 1d6-1" in tab.set("item.plate.focus", suit).text
    assert (tab.sheet.total, tab.sheet.errors) == (8, [])  # 12 ÷ 1½
    tab.post(f"remove/{suit}/")
    assert (tab.sheet.total, tab.sheet.errors) == (12, [])


def test_a_custom_power_is_marked_and_can_be_rolled(open_sheet):
    tab = open_sheet()
    id = tab.add("custom-power", q="Bad  vibes")
    for field, value in {"rate": "7,5", "dice": "2d6", "effect": "damage", "against": "pd"}.items():
        assert tab.set(f"item.{id}.{field}", value).status_code == 200
    (line,) = tab.sheet.powers
    assert (line.name, line.cost, line.custom) == ("Bad vibes", 45, True)
    assert (line.ability.kind, line.ability.effects[0].against) == ("damage", "pd")


def test_duplicating_and_reordering(open_sheet):
    tab = open_sheet(powers=[{**BLAST, "modifiers": [{"key": "focus"}]}, {"id": "fly", "key": "flight"}])
    for path in ("duplicate/blast/", "up/fly/", "up/blast/"):
        tab.post(path)
    assert [line.name for line in tab.sheet.powers] == ["Zap", "Flight", "Zap"]
    assert tab.sheet.powers[0].id == "blast"
    assert len({item.id for item in tab.sheet.hero.all_items()}) == 5


def test_a_new_linked_sheet_is_made_once_and_priced(open_sheet, tab_on, player):
    tab = open_sheet(powers=[{"id": "form", "key": "multiform", "name": "Wolf"}])
    for _ in range(2):
        tab.post("link/form/", {"X-Request-Id": "once"})
    tab_on(player, Hero.objects.get(name="Wolf")).set("hero.stun", "104")
    assert tab.sheet.total == 20  # a fifth of 100


def test_the_sheets_offered_for_a_link_are_those_that_both_may_see(open_sheet, tab_on, gm, player, campaign):
    tab = open_sheet(powers=[{"id": "form", "key": "multiform"}])
    HeroFactory(owner=gm, campaign=campaign, gms_own=True, name="Secret villain")
    HeroFactory(owner=player, name="Private draft")
    mine, gms = tab.post("open/form/").text, tab_on(gm, tab.hero).post("open/form/").text
    assert "Private draft" in mine
    assert "Private draft" not in gms
    assert "Secret villain" not in mine + gms


@pytest.mark.parametrize(
    ("query", "scope", "first", "note"),
    [
        ("fly", "", "Flight", ""),
        ("telekenisis", "", "Telekinesis", ""),
        ("RKA", "", "Energy Blast", "Take Energy Blast instead."),
        ("armor piercing", "modifiers.blast", "Armor Piercing", ""),
        ("focus group", "", "Focus group", ""),
        ("xyzzy", "disadvantages", "Custom disadvantage “xyzzy”", ""),
        ("custom skill", "", "Custom skill", ""),
    ],
)
def test_searching(open_sheet, query, scope, first, note):
    found = open_sheet(powers=[BLAST]).get("find/", q=query, scope=scope).text
    assert re.search("<strong>(.*?)</strong>", found)[1] == first
    assert note in found


def test_what_is_not_offered_cannot_be_added(open_sheet):
    assert open_sheet().post("add/", key="rka").status_code == 409


def test_a_reply_holds_only_the_parts_that_changed(open_sheet):
    tab = open_sheet(powers=[BLAST, {"id": "fly", "key": "flight"}])
    shown = {"X-Parts-Shown": " ".join(digests(tab.get()))}
    painted = re.findall(r'id="([\w-]+)" class="part-', tab.post("set/item.fly.dice/", shown, step=1).text)
    assert set(painted) == {"row-fly", "total", "bar", "undo"}


def test_an_edit_takes_no_more_queries_on_a_larger_sheet(player, campaign, tab_on):
    def queries(count):
        powers = [{"key": "flight", "modifiers": [{"key": "focus"}]}] * count
        tab = tab_on(player, HeroFactory(owner=player, campaign=campaign, document=hero_file(powers=powers)))
        with CaptureQueriesContext(connection) as made:
            assert tab.post("set/stat.str/", step=1).text.count("part-row") == count
        return len(made)

    assert queries(2) == queries(30)


def test_markup_stays_text(open_sheet):
    name = "<img src=x>'\""
    modifiers = [{"name": name, "value": "-1/4"}]
    tab = open_sheet(name=name, notes=name, powers=[{**BLAST, "name": name, "modifiers": modifiers}])
    pages = [tab.get(), tab.post("open/blast/"), tab.get("find/", q=name), tab.client.get("/heroes/")]
    for page in (*pages, tab.post("remove/blast/"), tab.get("history/")):
        assert "<img src=x" not in page.text
        assert re.search("&lt;img src=x&gt;(&#x27;&quot;|&#39;&#34;)", page.text)
