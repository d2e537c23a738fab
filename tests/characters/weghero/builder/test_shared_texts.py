"""Two people, or two tabs, in one text."""

import pytest
from msgspec.structs import replace

from characters.models import Hero
from characters.systems.megs.writing import create_block
from rules.engine.megs.sheet.block import Ability, new_block
from tests.factories.heroes import HeroFactory, hero_file

POWER = {"id": "p", "key": "flight", "dice": "2d6", "name": "Old", "notes": "Old"}


@pytest.fixture
def heroes(player, campaign):
    taken = {"id": "d", "key": "hunted", "subject": "Old"}
    document = hero_file("Old", identity="Old", notes="Old", powers=[POWER], disadvantages=[taken])
    power = Ability(id="p", name="Old", aps=5, notes="Old")
    block = replace(new_block("Old"), notes="Old", powers=(power,))
    return {
        "weghero": HeroFactory(owner=player, campaign=campaign, document=document),
        "megs": create_block(player, block),
    }


def type_in(tab, address, was, value, **more):
    return tab.post(f"set/{address}/", value=value, **{"value-was": was}, **more)


@pytest.mark.parametrize(
    ("system", "address"),
    [("weghero", "hero.notes"), ("weghero", "item.p.notes"), ("megs", "hero.notes")],
)
def test_two_added_lines_are_both_kept(heroes, player, tab_on, system, address):
    one, other = (tab_on(player, heroes[system]) for _ in range(2))
    assert "elsewhere" not in type_in(one, address, "Old", "Old\nFirst", lines="yes").text
    reply = type_in(other, address, "Old", "Old\nSecond", lines="yes", headers={"X-Opened": "p"})
    assert ">Old\nFirst\nSecond</textarea>" in reply.text
    assert "changed elsewhere while you typed" in reply.text


@pytest.mark.parametrize(
    ("system", "address"),
    [
        *(("weghero", at) for at in ("hero.name", "hero.identity", "item.p.name", "item.d.subject")),
        *(("megs", at) for at in ("hero.name", "p.name", "p.notes")),
    ],
)
def test_two_versions_of_one_line_are_both_kept(heroes, player, tab_on, system, address):
    tab = tab_on(player, heroes[system])
    type_in(tab, address, "Old", "First")
    type_in(tab, address, "Old", "Second")
    assert "First / Second" in str(Hero.objects.get(pk=tab.hero.pk).document)


def test_two_that_do_not_fit_together_are_refused_with_the_typing_kept(heroes, player, tab_on):
    tab = tab_on(player, heroes["weghero"])
    type_in(tab, "hero.identity", "Old", "a" * 150)
    reply = type_in(tab, "hero.identity", "Old", "b" * 150)
    assert (reply.status_code, tab.sheet.hero.identity) == (422, "a" * 150)
    assert "b" * 150 in reply.text
    assert "do not fit together" in reply.text


@pytest.mark.parametrize(
    ("system", "address"),
    [("weghero", "hero.notes"), ("weghero", "item.p.notes"), ("megs", "hero.notes"), ("megs", "p.notes")],
)
def test_history_shows_the_words_of_a_rewrite(heroes, player, tab_on, system, address):
    tab, story = tab_on(player, heroes[system]), "She was born at sea. " * 9
    tab.set(address, f"{story}Her brother is alive, they say.")
    tab.set(address, f"{story}Her <sister> is alive, they say.")
    assert "<del> brother</del><ins> &lt;sister&gt;</ins>" in tab.get("history/").text


@pytest.mark.parametrize(("path", "data"), [("close/", {}), ("open/d/", {}), ("add/", {"key": "flight"})])
def test_an_editor_with_a_refused_value_stays_open(heroes, player, tab_on, path, data):
    tab, headers = tab_on(player, heroes["weghero"]), {"X-Opened": "p", "X-Refused": "yes"}
    assert 'id="editor-p"' in tab.post(path, headers, **data).text
    assert 'id="editor-p"' not in tab.post("close/", headers, discard="yes").text


@pytest.mark.parametrize(
    ("path", "data", "undone"),
    [
        ("add/", {"key": "armor"}, "Undone. Armor is off the sheet."),
        ("remove/p/", {}, "Undone. Old is back on the sheet."),
        ("set/stat.str/", {"value": "3d6"}, "Undone. STR is back to 1d6-1."),
        ("set/item.p.name/", {"value": "New"}, "Undone. It is called Old again."),
    ],
)
def test_undo_says_how_the_sheet_now_stands(heroes, player, tab_on, path, data, undone):
    tab = tab_on(player, heroes["weghero"])
    tab.post(path, **data)
    assert undone in tab.post("undo/").text
