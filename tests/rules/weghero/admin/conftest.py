import pytest

from tests.factories.catalogue import EditorFactory
from tests.factories.heroes import HeroFactory, hero_file


@pytest.fixture
def editor(db, client):
    """A browser signed in as a catalogue editor."""
    client.force_login(EditorFactory())
    return client


@pytest.fixture
def blaster(campaign, player):
    """60 points: a 4d6 Energy Blast, at 5 a pip."""
    document = hero_file("Flare", powers=[{"key": "energy-blast", "dice": "4d6"}])
    return HeroFactory(owner=player, campaign=campaign, document=document)
