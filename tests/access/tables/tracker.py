from encounters.models import Encounter
from rules.engine.fight.turns import Finish, Start
from tests.access.door import GM, MEMBERS, Door
from tests.encounters.tracker.barrage import last_block_key
from tests.factories.encounters import EncounterFactory, Sitting
from tests.factories.heroes import HeroFactory


def prepared(cast):
    return [EncounterFactory(campaign=cast.campaign).pk]


def running(cast):
    sitting = Sitting(EncounterFactory(campaign=cast.campaign), cast.gm)
    sitting.add(HeroFactory(owner=cast.player, campaign=cast.campaign))
    sitting.play(Start())
    return [sitting.pk]


def entry(cast):
    """The fight's end, which reads the same to every seat."""
    sitting = Sitting(Encounter.objects.get(pk=running(cast)[0]), cast.gm)
    sitting.play(Finish())
    return [sitting.pk, last_block_key(sitting)]


DOORS = [
    *(
        Door(f"encounters:{name}", allowed, args)
        for name in ("tracker", "live", "slow_odds")
        for allowed, args in ((MEMBERS, running), (GM, prepared))
    ),
    Door("encounters:working", MEMBERS, entry),
    Door("encounters:command", MEMBERS, running, "post", lambda cast: {"do": "undo"}),
    Door("encounters:command", GM, running, "post", lambda cast: {"do": "add", "line": "Thug"}),
]
