import pytest

from characters.heroes import placing
from characters.models import Hero
from rules.engine.weghero.sheet.options import Options
from tests.factories.heroes import HeroFactory, hero_file

BLAST = {"id": "blast", "key": "energy-blast", "name": "Zap", "dice": "4d6", "modifiers": [{"key": "focus"}]}


def test_undo_and_redo_go_back_and_forth(open_sheet):
    tab = open_sheet()
    tab.set("stat.str", "1d6")
    tab.set("hero.combat_levels", "2")
    totals = []
    for path in ("undo/", "undo/", "undo/", "redo/", "redo/", "redo/", "undo/"):
        totals.append((tab.post(path).status_code, tab.sheet.total))
    assert totals == [(200, 5), (200, 0), (409, 0), (200, 5), (200, 13), (409, 13), (200, 5)]
    tab.set("stat.dex", "1d6")
    assert tab.post("redo/").status_code == 409


def test_undo_takes_back_only_ones_own_edit(open_sheet, tab_on, gm):
    tab = open_sheet()
    tab.set("stat.str", "2d6")
    tab_on(gm, tab.hero).add("stealth")
    tab.post("undo/")
    assert (tab.sheet.hero.stats, tab.sheet.hero.skills) == ({}, {"stealth": 1})


def test_undo_leaves_a_value_that_someone_has_changed_since(open_sheet, tab_on, gm):
    tab = open_sheet()
    tab.set("stat.str", "2d6")
    tab_on(gm, tab.hero).set("stat.str", "3d6")
    assert "changed again since" in tab.post("undo/").text
    assert tab.sheet.hero.stats == {"str": "3d6"}


def test_undo_never_takes_anothers_later_work_with_it(open_sheet, tab_on, gm):
    tab = open_sheet()
    tab_on(gm, tab.hero).add("flight", to=tab.add("multipower"))
    tab.post("undo/")
    assert [line.name for line in tab.sheet.power_lines()] == ["Flight"]


def test_the_history_says_what_changed_and_restores(open_sheet):
    tab = open_sheet(powers=[BLAST])
    tab.set("item.blast.dice", "3d6")
    tab.post("remove/blast/")
    page = tab.get("history/").text
    for words in ("Zap: 4d6 → 3d6", "-10 points", "Removed Zap", "-30 points"):
        assert words in page
    tab.post("history/1/restore/")
    assert tab.sheet.total == 40
    tab.post("undo/")
    assert tab.sheet.total == 0


@pytest.mark.parametrize("edited_meanwhile", [False, True])
def test_a_price_change_is_noted_until_it_is_dismissed(open_sheet, campaign, edited_meanwhile):
    tab = open_sheet(powers=[BLAST])
    assert "Prices have changed" not in tab.get().text
    campaign.set_options(Options(modifiers="pip-shift"))
    campaign.save()
    if edited_meanwhile:
        tab.set("stat.str", "1d6")
        assert [change.points for change in tab.hero.revisions.latest("number").read_changes()] == [5]
    assert "moved this total by +20:</strong> Zap +20" in tab.get().text
    tab.post("prices-seen/")
    assert "Prices have changed" not in tab.get().text


def test_a_player_given_the_gms_character_cannot_read_its_past(gm, player, campaign, tab_on):
    hero = HeroFactory(owner=gm, campaign=campaign, gms_own=True, document=hero_file(notes="A traitor"))
    tab_on(gm, hero).set("hero.notes", "A friend")
    placing.assign(hero, player, gm)
    tab = tab_on(player, Hero.objects.get())
    assert "A traitor" not in tab.get("history/").text
    assert tab.post("history/1/restore/").status_code == 404
    assert "A traitor" in tab_on(gm, hero).get("history/").text
