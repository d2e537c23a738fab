"""A stored document stays text until something reads it as a dict."""

import msgspec
import pytest

from characters.models import Hero
from characters.systems.weghero.builder.descriptor_fields import own_words
from rules.engine.core.refusal import NewerFormat, Unreadable
from rules.engine.megs.sheet.blockfile import load_block
from rules.engine.weghero.sheet.hero import Power, new_hero
from rules.engine.weghero.sheet.herofile import load_hero
from tests.factories.heroes import HeroFactory


def test_a_row_that_is_saved_unread_keeps_its_document(db):
    hero = Hero.objects.get(pk=HeroFactory(document=new_hero("Zoë “Z”")).pk)
    hero.save()
    assert Hero.objects.get(pk=hero.pk).document == {"format": "weghero/1", "name": "Zoë “Z”"}


def test_the_text_follows_a_change_to_the_dict(db):
    hero = Hero.objects.get(pk=HeroFactory(document=new_hero("Before")).pk)
    hero.document["name"] = "After"
    assert load_hero(hero.document_json).name == "After"
    hero.save()
    assert load_hero(Hero.objects.defer("document").get(pk=hero.pk).document_json).name == "After"


@pytest.mark.parametrize(("load", "game"), [(load_hero, "weghero"), (load_block, "megs")])
@pytest.mark.parametrize("name", ["Fits", {"first": "Fits no longer"}])
def test_text_in_another_format_is_refused_for_that_whatever_its_shape(load, game, name):
    with pytest.raises(NewerFormat):
        load(msgspec.Raw(msgspec.json.encode({"format": f"{game}/2", "name": name})))
    with pytest.raises(Unreadable, match="This is not a"):
        load(msgspec.Raw(msgspec.json.encode({"name": name})))


def test_own_descriptors_are_found_in_lists_and_never_in_notes(db):
    words = ('a "b"], c', "slime\\")
    power = Power(key="energy-blast", descriptors=words, notes='"descriptors":["quoted"]')
    hero = HeroFactory(document=msgspec.structs.replace(new_hero("Ooze"), powers=(power,)))
    assert own_words(Hero.objects.get(pk=hero.pk), hero.owner) == words
