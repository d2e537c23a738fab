"""The limit on what one hero's linked sheets hold. Every sheet has six stats, which count too."""

import msgspec
import pytest

from characters.models import Hero
from characters.systems.weghero.linked.payers import links_of
from characters.systems.weghero.sheets import sheet_of
from rules.engine.weghero.sheet.linked_size import MAX_LINKED_ITEMS, linked_size, size_of
from tests.characters.importers.test_import_pages import Importer
from tests.factories.heroes import HeroFactory, hero_file

LIMIT = {"name": "Limit", "value": "-1/4"}
FULL = "have room for 5,000"


def of_size(size, name="Body", **fields):
    """Powers with 24 modifiers each, and then plain ones."""
    crowded, plain = divmod(size - 6, 25)
    power = {"key": "flight", "dice": "1d6"}
    return hero_file(name, powers=[power | {"modifiers": [LIMIT] * 24}] * crowded + [power] * plain, **fields)


def summons(*references):
    return [{"id": f"s{n}", "key": "summon", "sheet": each} for n, each in enumerate(references)]


@pytest.fixture
def body(player, campaign):
    return lambda size: HeroFactory(owner=player, campaign=campaign, document=of_size(size))


def test_a_frameworks_modifiers_count_on_each_slot():
    pool = {"kind": "multipower", "points": 9, "modifiers": [LIMIT] * 2, "slots": [{"key": "flight"}] * 3}
    assert size_of(hero_file(skills={"ocv": 1}, frameworks=[pool])) == 6 + 1 + (1 + 2 + 3) + 2 * 3


def test_a_sheet_counts_for_each_link_and_a_circle_ends():
    sheets = {"a": hero_file(powers=summons("b")), "b": hero_file(powers=summons("a")), "c": of_size(99)}
    assert linked_size(hero_file(powers=summons("a", "a", "gone")), sheets) == 4 * 7


def test_links_are_found_in_every_list_of_powers(db):
    pool = {"kind": "multipower", "points": 9, "slots": [{"key": "multiform", "other_sheets": ["d", "e"]}]}
    document = hero_file(powers=summons("a"), talents=summons("b"), perks=summons("c", ""), frameworks=[pool])
    assert links_of(HeroFactory(document=document)) == set("abcde")


def test_a_link_may_fill_the_room_and_no_more(open_sheet, body):
    large, fits, too_large = body(MAX_LINKED_ITEMS - 10), body(10), body(11)
    tab = open_sheet(powers=summons(large.reference, ""))
    assert FULL in tab.post("link/s1/", take=too_large.reference).text
    assert FULL in tab.post("link/s1/", copy=too_large.reference).text
    assert FULL in tab.post("duplicate/s0/").text
    assert (tab.sheet.hero.powers[1].sheet, Hero.objects.count()) == ("", 4)
    tab.post("link/s1/", take=fits.reference)
    assert tab.sheet.hero.powers[1].sheet == fits.reference


def test_a_linked_sheet_cannot_grow_past_it_however_far_down(open_sheet, body, player, tab_on):
    large, small = body(MAX_LINKED_ITEMS - 14), body(6)
    between = open_sheet(powers=summons(small.reference)).hero
    open_sheet(powers=summons(large.reference, between.reference))
    tab = tab_on(player, small)
    assert tab.post("add/", key="flight").status_code == 200
    assert FULL in tab.post("add/", key="flight").text
    assert len(tab.sheet.powers) == 1


def test_a_gms_villain_never_stops_a_player(body, gm, player, campaign, tab_on):
    copied = body(MAX_LINKED_ITEMS)
    HeroFactory(
        owner=gm, campaign=campaign, gms_own=True, document=hero_file(powers=summons(copied.reference))
    )
    assert tab_on(player, copied).post("add/", key="flight").status_code == 200


def test_a_stored_hero_past_it_opens_whole_and_can_be_edited(open_sheet, body):
    large = body(MAX_LINKED_ITEMS)
    tab = open_sheet(powers=summons(*[large.reference] * 3))
    assert [line.level for line in tab.sheet.powers] == [sheet_of(large).total] * 3
    for path, fields in ("add/", {"key": "flight"}), ("remove/s0/", {}), ("undo/", {}):
        assert tab.post(path, **fields).status_code == 200
    assert [power.sheet for power in tab.sheet.hero.powers] == [large.reference] * 3 + [""]


def test_a_file_past_it_brings_every_sheet_and_the_same_total(client, player):
    sheets = {"a": of_size(2_000, "Small"), "b": of_size(3_001, "Large")}
    document = msgspec.structs.replace(hero_file("Host", powers=summons("a", "b")), sheets=sheets)
    importer = Importer(client, player).preview(msgspec.json.encode(document))
    assert ("Large arrives unlinked" in importer.page, "Small arrives" in importer.page) == (True, False)
    importer.accept()
    host, large, small = Hero.objects.order_by("name")
    assert [(line.power.sheet, line.level) for line in sheet_of(host).powers] == [
        (small.reference, sheet_of(small).total),
        ("", sheet_of(large).total),
    ]
