import factory

from characters.models import Hero
from characters.systems.megs.writing import create_block
from rules.engine.megs.sheet.block import ATTRIBUTES
from rules.engine.megs.sheet.blockfile import check_block
from tests.factories.accounts import UserFactory


def block(name, numbers, **more):
    """`numbers` are the nine attributes in their usual order."""
    stats = dict(zip(ATTRIBUTES, numbers, strict=True))
    return check_block({"format": "megs/1", "name": name, "stats": stats, **more})


KITE = block(
    "Kite",
    [9, 6, 5, 7, 6, 5, 4, 3, 6],
    hero_points=30,
    powers=[{"id": "bolt", "name": "Bolt", "aps": 8}],
    skills=[{"id": "acro", "name": "Acrobatics", "aps": 4}],
    attacks=[{"id": "zap", "name": "Zap", "av": "bolt", "ev": "bolt", "ev_adds": "acro"}],
)
OX = block(
    "Ox",
    [5, 12, 8, 3, 4, 4, 2, 2, 3],
    powers=[{"id": "hide", "name": "Skin Armor", "aps": 2}],
    defenses=[{"id": "d", "name": "Hide", "rv_adds": "hide"}],
)


class BlockFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Hero

    owner = factory.SubFactory(UserFactory)
    block = KITE

    @classmethod
    def _create(cls, model_class, **arguments):
        return create_block(**arguments)
