from tests.access.door import GM, Door
from tests.factories.encounters import EncounterFactory


def an_encounter(cast):
    return [EncounterFactory(campaign=cast.campaign).pk]


DOORS = [
    Door("encounters:forecast", GM, an_encounter),
    Door("encounters:forecast_batch", GM, an_encounter, "post"),
    Door("encounters:forecast_number", GM, an_encounter, "post", lambda cast: {"thug": "x", "count": 2}),
]
