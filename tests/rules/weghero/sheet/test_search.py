import pytest

from rules.engine.weghero.sheet.catalogue import MODIFIERS
from rules.engine.weghero.sheet.search import not_in_game, search
from tests.rules.weghero.sheet.building import CATALOGUE


def found(query, *sections):
    return [entry.key for entry in search(CATALOGUE, query, *sections)]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("Energy Blast", "energy-blast"),
        ("RKA", "energy-blast"),
        ("blast", "energy-blast"),
        ("Dodge", "dcv"),
        ("fly", "flight"),
        ("read minds", "telepathy"),
        ("x-ray", "n-ray-perception"),
        ("secret id", "social-limitation"),
        ("leaping", "jumping"),
        ("armor", "armor"),
        ("armor piercing", "armor-piercing"),
        ("vpp", "variable-power-pool"),
        ("flihgt", "flight"),
        ("enrgy blast", "energy-blast"),
        ("forcefeild", "force-field"),
        ("teleprot", "teleportation"),
        ("invisable", "invisibility"),
    ],
)
def test_the_best_match_comes_first(query, first):
    assert found(query)[0] == first


def test_a_word_for_what_it_does_finds_several():
    assert {"force-field", "force-wall", "armor"} <= set(found("shield")[:4])
    assert set(found("HKA")) == {"hth-damage", "hand-to-hand-attack"}


def test_each_entry_is_found_by_its_own_name():
    for entry in CATALOGUE.offered():
        assert entry.name in [one.name for one in search(CATALOGUE, entry.name, entry.section)[:1]]


def test_a_search_keeps_to_its_sections():
    assert found("armor", *MODIFIERS)[0] == "armor-piercing"
    assert "armor" not in found("armor", *MODIFIERS)


@pytest.mark.parametrize("query", ["", "  ", "?!", "zzzz", "q" * 100_000], ids=len)
def test_nonsense_finds_nothing(query):
    assert found(query) == not_in_game(CATALOGUE, query) == []


def test_what_the_game_lacks_is_explained():
    [entry] = not_in_game(CATALOGUE, "martial arts")
    assert "combat levels" in entry.dropped
