import pytest

from tests.encounters.tracker.desk import Desk
from tests.factories.encounters import EncounterFactory

STURDY = "STR 3d6, OCV 5d6, DCV 3d6, ED 3d6, STUN 30"


@pytest.fixture
def empty(campaign, gm):
    return Desk(EncounterFactory(campaign=campaign), gm)


@pytest.fixture
def desk(empty):
    """A, B, C and D in that order, with A up. A and C are heroes."""
    for place, name in enumerate("ABCD"):
        empty.thug(f"{name}: {STURDY}", 20 - place, "foes" if place % 2 else "heroes")
    empty.post("act")
    return empty
