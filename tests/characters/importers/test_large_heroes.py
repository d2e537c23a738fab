"""Whatever hero is exported imports, whole."""

import pytest
from django.urls import reverse

from characters.importers.reading import read_character
from characters.systems.weghero import files
from characters.systems.weghero.stored import document_of
from tests.factories.heroes import HeroFactory, hero_file


def exported(client, hero):
    client.force_login(hero.owner)
    return client.get(reverse("characters:export_hero", args=[hero.pk]))


def imported(response):
    return read_character(response.getvalue(), "hero.json").hero


@pytest.mark.parametrize(
    "power",
    [{"modifiers": [{"value": "-1/4"}]}, {"notes": "n" * 5_000}],
    ids=["2,400 items", "6 MB"],
)
def test_twenty_big_linked_forms(client, player, power):
    big = hero_file("Form", powers=[{"key": "flight", "dice": "1d6", **power}] * 60)
    forms = HeroFactory.create_batch(20, owner=player, document=big)
    document = hero_file(powers=[{"key": "multiform", "sheet": form.reference} for form in forms])
    back = imported(exported(client, HeroFactory(owner=player, document=document)))
    assert [form.powers for form in back.sheets.values()] == [document_of(form).powers for form in forms]


def test_a_multiforms_further_forms_go_too(client, player):
    owl, bear = (HeroFactory(owner=player, document=hero_file(name)) for name in ("Owl", "Bear"))
    power = {"key": "multiform", "sheet": owl.reference, "other_sheets": [bear.reference]}
    back = imported(exported(client, HeroFactory(owner=player, document=hero_file(powers=[power]))))
    assert [back.sheets[key].name for key in back.powers[0].linked_sheets] == ["Owl", "Bear"]


def test_an_entry_that_came_with_a_hero_leaves_with_it_though_unused(client, player):
    gulls = {"key": "gulls", "section": "talent", "name": "Gulls", "cost": 2}
    hero = HeroFactory(owner=player, document=hero_file(entries=[gulls]))
    assert imported(exported(client, hero)).entries == document_of(hero).entries


def test_no_file_is_exported_that_is_too_large_to_import(client, player, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 10)
    assert "could not be imported. Nothing was exported." in exported(client, HeroFactory(owner=player)).text
