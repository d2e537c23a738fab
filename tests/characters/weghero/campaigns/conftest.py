import pytest

from rules.engine.weghero.sheet.options import PRESETS
from tests.factories.heroes import HeroFactory, arc_lamp


@pytest.fixture
def campaign(campaign):
    campaign.set_options(PRESETS[250])
    campaign.save()
    return campaign


@pytest.fixture
def hero(campaign, player):
    """Arc Lamp: 219 of 250 points, with a 4d6 blast that is right at the cap."""
    return HeroFactory(owner=player, campaign=campaign, document=arc_lamp())
