from rules.engine.fight.turns import Start
from tests.access.door import GM, MEMBERS, Door
from tests.factories.encounters import EncounterFactory, Sitting
from tests.factories.heroes import HeroFactory


def prepared(cast):
    return [EncounterFactory(campaign=cast.campaign).pk]


def running(cast):
    sitting = Sitting(EncounterFactory(campaign=cast.campaign), cast.gm)
    sitting.add(HeroFactory(owner=cast.player, campaign=cast.campaign))
    sitting.play(Start())
    return [sitting.pk]


DOORS = [
    *(
        Door(f"encounters:{name}", allowed, args)
        for name in ("tracker", "live", "slow_odds")
        for allowed, args in ((MEMBERS, running), (GM, prepared))
    ),
    Door("encounters:command", MEMBERS, running, "post", lambda cast: {"do": "undo"}),
    Door("encounters:command", GM, running, "post", lambda cast: {"do": "add", "line": "Thug"}),
]
