from pathlib import Path

import factory
import msgspec

from characters.heroes.portraits import store_portrait
from characters.models import Hero
from characters.pictures import re_encoded
from characters.systems.weghero.writing import create_hero
from rules.engine.weghero.sheet.hero import FORMAT
from rules.engine.weghero.sheet.hero import Hero as HeroFile
from tests.factories.accounts import UserFactory


def hero_file(name="Nightjar", **fields):
    """A document from a hero file's fields: `hero_file(stats={"str": "2d6"})`."""
    return msgspec.convert({"format": FORMAT, "name": name, **fields}, HeroFile)


def arc_lamp():
    return msgspec.json.decode(
        (Path(__file__).parents[1] / "cases/arc-lamp.json").read_bytes(), type=HeroFile
    )


def set_portrait(hero, picture):
    store_portrait(hero, re_encoded(picture))


class HeroFactory(factory.django.DjangoModelFactory):
    """As `create_hero`: `HeroFactory(owner=player, campaign=campaign, document=arc_lamp())`."""

    class Meta:
        model = Hero

    class Params:
        name = factory.Sequence(lambda n: f"Hero {n}")

    owner = factory.SubFactory(UserFactory)
    document = factory.LazyAttribute(lambda hero: hero_file(hero.name))

    @classmethod
    def _create(cls, model_class, **arguments):
        return create_hero(**arguments)
