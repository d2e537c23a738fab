import pytest

from rules.engine.fight.rulings import SetTable
from rules.engine.fight.state import TableSettings
from tests.factories.campaigns import CampaignFactory
from tests.factories.megs import OX, BlockFactory


@pytest.fixture
def campaign(gm, player):
    return CampaignFactory(system="megs", gm=gm, players=[player])


@pytest.fixture
def desk(empty, campaign, gm, player):
    empty.add(BlockFactory(owner=player, campaign=campaign), initiative=25)
    empty.add(BlockFactory(owner=gm, campaign=campaign, block=OX, gms_own=True), initiative=15)
    empty.play(SetTable(TableSettings(players_act=True)))
    empty.post("act")
    return empty
