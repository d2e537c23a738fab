"""Pages that are already open stop working the moment that their reader is shut out."""

import pytest
from django.test import Client
from django.urls import reverse

from rules.engine.fight.turns import Start
from tests.factories.encounters import EncounterFactory, Sitting
from tests.factories.heroes import HeroFactory


@pytest.mark.parametrize("how", ["removed", "locked", "new password"])
def test_open_polls_and_buttons_stop_at_once(client, campaign, gm, player, how):
    encounter = EncounterFactory(campaign=campaign, name="Pier 9")
    fight = Sitting(encounter, gm)
    fight.add(HeroFactory(owner=player, campaign=campaign))
    fight.play(Start())
    phone, seat = Client(headers={"HX-Request": "true"}), Sitting(encounter, player)
    phone.force_login(player)
    polls = [
        reverse("encounters:live", args=[fight.pk]),
        campaign.get_absolute_url(),
        reverse("encounters:call"),
    ]
    polls = [f"{url}?revision={phone.get(url).context['revision']}" for url in polls]
    assert [phone.get(url).status_code for url in polls] == [204] * 3
    command = {"do": "act", "instead": "skip", "turn": seat.turn}

    if how == "removed":
        client.force_login(gm)
        client.post(reverse("characters:remove_player", args=[campaign.pk, player.pk]))
    else:
        player.is_active = how != "locked"
        if how == "new password":
            player.set_password("a secret identity")
        player.save()

    answers = [*map(phone.get, polls), phone.post(reverse("encounters:command", args=[fight.pk]), command)]
    if how == "removed":
        assert [each.status_code for each in answers] == [404, 404, 200, 404]
    else:
        assert all(each["HX-Redirect"].startswith("/sign-in/") for each in answers)
    assert not any("Pier 9" in each.text for each in answers)
