from characters.models import ShareLink
from tests.access.door import EVERYONE, GM, OWNER_AND_GM, SIGNED_IN, Door
from tests.access.tables.heroes import hero
from tests.factories.encounters import EncounterFactory


def token(cast):
    return [ShareLink.objects.create(hero_id=hero()(cast)[0], made_by=cast.player).token]


DOORS = [
    Door("encounters:import_campaign", SIGNED_IN),
    Door("encounters:export_campaign", GM, lambda cast: [cast.campaign.pk]),
    *(
        Door(f"characters:{name}", allowed, hero(owner=owner))
        for name in ("print_hero", "share_hero")
        for owner, allowed in (("player", OWNER_AND_GM), ("gm", GM))
    ),
    Door("characters:share_link", frozenset({"player"}), hero(), "post"),
    Door("characters:share_link", OWNER_AND_GM, hero(), "post", lambda cast: {"revoke": ""}),
    Door("characters:shared_sheet", EVERYONE, token),
    Door("characters:shared_portrait", EVERYONE, token),
    Door("encounters:campaign_cards", GM, lambda cast: [cast.campaign.pk]),
    Door("encounters:encounter_cards", GM, lambda cast: [EncounterFactory(campaign=cast.campaign).pk]),
]
