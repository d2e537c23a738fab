from tests.access.door import ADMIN, EVERYONE, GM, MEMBERS, OWNER_AND_GM, PLAYERS, SIGNED_IN, Door
from tests.factories.campaigns import InvitationFactory
from tests.factories.heroes import HeroFactory


def campaign(cast):
    return [cast.campaign.pk]


def hero(cast):
    return [HeroFactory(owner=cast.player, campaign=cast.campaign).pk]


def gms_own(cast):
    return [HeroFactory(owner=cast.gm, campaign=cast.campaign, gms_own=True).pk]


def award(cast):
    return [cast.campaign.pk, cast.campaign.awards.create(points=1, request_id="first").pk]


DOORS = [
    Door("characters:home", SIGNED_IN),
    Door("characters:campaigns", SIGNED_IN),
    Door("characters:new_campaign", SIGNED_IN),
    Door("characters:campaign", MEMBERS, campaign),
    Door("characters:party", MEMBERS, campaign),
    Door("characters:experience", MEMBERS, campaign),
    Door("characters:experience", GM, campaign, "post"),
    Door("characters:take_back_award", GM, award, "post"),
    Door("characters:campaign_options", MEMBERS, campaign),
    Door("characters:campaign_options", GM, campaign, "post"),
    Door("characters:options_preview", GM, campaign),
    Door("characters:review", OWNER_AND_GM, hero),
    Door("characters:review", GM, gms_own),
    Door("characters:send_to_gm", OWNER_AND_GM, hero),
    Door("characters:send_to_gm", OWNER_AND_GM, hero, "post"),
    Door("characters:verdict", GM, hero, "post", lambda cast: {"step": "approved", "revision": 1}),
    Door("characters:waive", GM, lambda cast: [*hero(cast), "attack"], "post", lambda cast: {"waived": "on"}),
    Door("characters:assign_hero", GM, hero, "post", lambda cast: {"keeper": cast.other_player.pk}),
    Door("characters:archive_campaign", GM, campaign, "post"),
    Door("characters:leave_campaign", PLAYERS, campaign, "post"),
    Door("characters:remove_player", GM, lambda cast: [cast.campaign.pk, cast.player.pk], "post"),
    Door("characters:campaign_invitation", GM, campaign, "post"),
    Door("characters:invite", ADMIN),
    Door("characters:invite", ADMIN, method="post"),
    Door("characters:join", EVERYONE, lambda cast: [InvitationFactory(campaign=cast.campaign).token]),
]
