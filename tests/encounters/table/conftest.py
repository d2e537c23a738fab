from types import SimpleNamespace

import pytest

from rules.engine.fight.rulings import SetTable
from rules.engine.fight.state import TableSettings
from rules.engine.fight.turns import Start
from tests.factories.accounts import UserFactory
from tests.factories.campaigns import MembershipFactory
from tests.factories.encounters import EncounterFactory, Sitting
from tests.factories.heroes import HeroFactory, arc_lamp, hero_file


@pytest.fixture
def cast(campaign, gm, player):
    """Arc Lamp is Priya's and Bulwark is Quinn's. Bulwark and Dredger have 18 STUN, and Shade has 12."""
    quinn = MembershipFactory(campaign=campaign, user=UserFactory(username="Quinn")).user
    sturdy = {"str": "3d6", "con": "3d6", "dex": "2d6"}

    def made(owner, document):
        return HeroFactory(owner=owner, campaign=campaign, document=document, gms_own=owner == gm)

    return SimpleNamespace(
        quinn=quinn,
        arc_lamp=made(player, arc_lamp()),
        bulwark=made(quinn, hero_file("Bulwark", stats=sturdy)),
        dredger=made(gm, hero_file("Dredger", stats=sturdy)),
        shade=made(gm, hero_file("Shade", stats={"str": "2d6", "con": "2d6", "dex": "2d6"})),
    )


@pytest.fixture
def prepared(campaign, gm, player, cast):
    """The order will be Arc Lamp, Shade (hidden), Dredger, Bulwark. Players take their own turns."""
    encounter = EncounterFactory(campaign=campaign, name="Pier 9")
    seats = SimpleNamespace(
        gm=Sitting(encounter, gm), priya=Sitting(encounter, player), quinn=Sitting(encounter, cast.quinn)
    )
    seats.gm.add(cast.arc_lamp, initiative=14)
    seats.gm.add(cast.shade, initiative=11, hidden=True)
    seats.gm.add(cast.dredger, initiative=9)
    seats.gm.add(cast.bulwark, initiative=5)
    seats.gm.play(SetTable(TableSettings(players_act=True)))
    return seats


@pytest.fixture
def table(prepared):
    prepared.gm.play(Start())
    return prepared
