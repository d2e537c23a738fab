import re
from collections import Counter

import pytest
from django.conf import settings
from django.urls import reverse
from django.utils.html import escape
from msgspec.structs import replace

from rules.catalogue.offers import CatalogueCache, OfferedEntry
from rules.data import built_in_catalogue
from rules.engine.weghero.sheet.catalogue import Catalogue
from rules.rulebook.contents import BOOKS, all_rules, read_rules
from rules.rulebook.search import find_rules
from rules.systems.weghero.listing import READY_MADE, SHELVES, choice_prices, price_of
from rules.systems.weghero.rule_links import anchor_for
from rules.systems.weghero.rulebook_figures import figures
from rules.systems.weghero.store import STORE

CHAPTERS = [(book, chapter) for book in BOOKS.values() for chapter in book.chapters]
CATALOGUE = built_in_catalogue()


@pytest.mark.parametrize(("book", "chapter"), CHAPTERS, ids=lambda each: each.key)
def test_a_chapter_shows_its_rules_each_with_its_origin(client, db, book, chapter):
    page = client.get(book.url_of(chapter)).text
    rules = read_rules(book, chapter)
    assert rules
    for rule in rules:
        assert page.count(f'id="{rule.anchor}"') == 1
        assert 'class="origin' in rule.html, rule.anchor


@pytest.mark.parametrize(("book", "chapter"), CHAPTERS, ids=lambda each: each.key)
def test_a_chapter_names_no_figure_that_the_engine_lacks(settings, book, chapter):
    engine = settings.TEMPLATES[0]
    settings.TEMPLATES = [{**engine, "OPTIONS": {**engine["OPTIONS"], "string_if_invalid": "MISSING %s"}}]
    for rule in read_rules(book, chapter):
        assert "MISSING" not in rule.html
        assert "<tbody></tbody>" not in re.sub(r"\s", "", rule.html)


def test_no_two_rules_share_an_anchor():
    anchors = Counter(rule.anchor for book, chapter in CHAPTERS for rule in read_rules(book, chapter))
    assert [anchor for anchor, count in anchors.items() if count > 1] == []


def test_every_link_to_a_rule_has_its_anchor():
    links = [
        (file.name, anchor)
        for file in (settings.ASSETS_DIR / "templates").rglob("*.*")
        for anchor in re.findall(r"""{[%{]\s*(?:rule_link|see)[\s(]+["']([^"']*)""", file.read_text("utf-8"))
    ]
    assert ("options_form.html", "caps") in links
    assert [link for link in links if link[1] not in all_rules()] == []


def test_every_rule_that_the_engine_names_has_its_anchor():
    sources = (settings.ASSETS_DIR / "rules/engine/weghero").rglob("*.py")
    named = {
        one for file in sources for one in re.findall(r'\brule ?= ?"([a-z-]+)"', file.read_text("utf-8"))
    }
    assert {"senses", "move-by", "help"} <= named
    assert named - all_rules().keys() == set()


def test_an_entrys_page_gives_its_class(client, db):
    page = client.get(reverse("rules:entry", args=["deadly-blow"])).text
    assert ">Prompted</a>" in page
    assert "Are the circumstances right?" in page


@pytest.mark.parametrize(
    ("table", "row"),
    [
        ("pips", (1, "1d6-2")),
        ("stats", ("4d6", "50")),
        ("stats", ("1d6-2", "−5")),
        ("feats", ("3d6", "12,500 kg", "26 m", "18 m", "18 m")),
        ("powers", ("2d6", "30", "45", "60")),
        ("maneuvers", ("Defensive Strike", "+1", "+1D", "–")),
        ("modifiers", ("−½", "4d6 for 40", "4d6+2 for 60")),
        ("modifiers", ("+½", "4d6 for 90", "3d6+1 for 60")),
        ("caps", ("Defenses", "3d6+2", "4d6+1", "4d6+2")),
        ("shaken", (12, 13, 25, 37, 49)),
        ("wounds", ("Wounded", "4–8", "24+", "14+")),
        ("wounds", ("Dead", "16 or more", "36+", "26+")),
        ("ladder", ("Incapacitated", "−2D", 15)),
        ("movement", ("Flight", "5 m")),
        ("side_effects", ("Extreme", "2d6+1")),
        ("bonuses", ("Evasive", "+2D to diving for cover")),
        ("activation", ("14-", "7 or more")),
    ],
)
def test_the_tables_agree_with_the_rules(table, row):
    assert row in figures()["tables"][table].rows


@pytest.mark.parametrize(
    ("query", "anchor"),
    [
        ("shaken", "shaken"),
        ("How does Dodge work?", "dodge"),
        ("haymkaer", "haymaker"),
        ("knockb", "shaken"),
        ("mind control", "ladder-powers"),
        ("martial arts", "combat-levels"),
        ("VPP", "variable-power-pool"),
    ],
)
def test_a_search_puts_the_right_rule_first(query, anchor):
    assert find_rules(query)[0].rule.anchor == anchor


def test_a_search_for_what_the_game_lacks_says_what_to_take(client, db):
    page = client.get(reverse("rules:index"), {"q": "RKA"}).text
    assert "Not in this game" in page
    assert reverse("rules:entry", args=["energy-blast"]) in page


@pytest.mark.parametrize("query", ["<b>zzyzx</b>", "?!", "\x00", "q" * 5_000])
def test_a_search_for_nonsense_finds_nothing_and_stays_text(client, db, query):
    page = client.get(reverse("rules:index"), {"q": query}).text
    assert "Nothing found" in page
    assert "<b>zzyzx" not in page


@pytest.mark.parametrize(
    ("key", "price"),
    [
        ("energy-blast", "5 a pip"),
        ("telekinesis", "7½ a pip"),
        ("desolidification", "40 points"),
        ("multiform", "20% of its sheet’s points"),
        ("stealth", "2 a pip over DEX"),
        ("boost", "As the stat or skill"),
        ("no-range", "−½"),
        ("armor-piercing", "+½ a level"),
        ("focus", "Usually −½"),
    ],
)
def test_a_price_in_words(key, price):
    assert price_of(CATALOGUE[key]) == price


@pytest.mark.parametrize(
    ("key", "anchor"),
    [
        ("multipower", "multipower"),
        ("entangle", "hold-powers"),
        ("autofire", "shots"),
        ("gestures", "other-modifiers"),
        ("radar", "senses"),
        ("incantations", "prompts"),
        ("enraged", "triggers"),
        ("megascale", "advantages"),
        ("hunted", "turns-up"),
        ("poverty", "disadvantages"),
    ],
)
def test_an_entry_leads_to_the_rule_that_plays_it(key, anchor):
    assert anchor_for(CATALOGUE[key]) == anchor


def test_options_show_what_they_add():
    assert [price for _, price in choice_prices(CATALOGUE["focus"])[0][1]] == ["−¼", "−½", "−½", "−1"]


def test_every_entry_is_on_one_shelf_and_has_a_page(client, db):
    shelves = "".join(client.get(reverse("rules:shelf", args=[key])).text for key in (*SHELVES, READY_MADE))
    for at, entry in enumerate(CATALOGUE):
        url = reverse("rules:entry", args=[entry.key])
        assert shelves.count(f'<a href="{url}">') == 1
        if not entry.items or at % 10 == 0:  # the recipes are many, and their pages alike
            assert escape(entry.dropped or entry.description) in client.get(url).text


def test_an_entry_for_named_campaigns_or_a_retired_one_shows_nowhere(client, db, monkeypatch):
    secret = OfferedEntry(replace(CATALOGUE["energy-blast"], name="Doom Ray"), frozenset({7}))
    retired = OfferedEntry(replace(CATALOGUE["beam"], name="Doom Beam", retired=True))
    cache = CatalogueCache(map(OfferedEntry, CATALOGUE), Catalogue).after([secret, retired])
    monkeypatch.setattr(STORE, "current_cache", lambda: cache)

    pages = [f"/rules/catalogue/{key}/" for key in SHELVES]
    for url in [*pages, "/rules/?q=doom", "/rules/?q=rka", "/rules/entry/rka/", "/rules/entry/entangle/"]:
        response = client.get(url)
        assert response.status_code == 200
        assert "Doom" not in response.text, url
    assert client.get("/rules/entry/energy-blast/").status_code == 404


@pytest.mark.parametrize("path", ["chess/basics", "weghero/base", "catalogue/spells", "entry/nothing"])
def test_an_unknown_page_is_not_found(client, db, path):
    assert client.get(f"/rules/{path}/").status_code == 404
