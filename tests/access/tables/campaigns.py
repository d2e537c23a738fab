from tests.access.door import ADMIN, EVERYONE, GM, MEMBERS, PLAYERS, SIGNED_IN, Door
from tests.factories.campaigns import InvitationFactory


def campaign(cast):
    return [cast.campaign.pk]


DOORS = [
    Door("characters:home", SIGNED_IN),
    Door("characters:campaigns", SIGNED_IN),
    Door("characters:new_campaign", SIGNED_IN),
    Door("characters:campaign", MEMBERS, campaign),
    Door("characters:archive_campaign", GM, campaign, "post"),
    Door("characters:leave_campaign", PLAYERS, campaign, "post"),
    Door("characters:remove_player", GM, lambda cast: [cast.campaign.pk, cast.player.pk], "post"),
    Door("characters:campaign_invitation", GM, campaign, "post"),
    Door("characters:invite", ADMIN),
    Door("characters:invite", ADMIN, method="post"),
    Door("characters:join", EVERYONE, lambda cast: [InvitationFactory(campaign=cast.campaign).token]),
]
