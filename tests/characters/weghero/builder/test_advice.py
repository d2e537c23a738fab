import pytest
from django.urls import reverse

from tests.factories.heroes import HeroFactory, arc_lamp, hero_file


def advice(client, hero):
    client.force_login(hero.owner)
    response = client.get(reverse("characters:hero_advice", args=[hero.pk]))
    assert response.status_code == 200
    return response.text


def test_the_gms_characters_change_nothing_that_a_player_is_told(client, campaign, gm, player):
    hero = HeroFactory(owner=player, campaign=campaign, document=arc_lamp())
    before = advice(client, hero)
    HeroFactory(owner=gm, campaign=campaign, gms_own=True, document=hero_file("Shade", stats={"dex": "9d6"}))
    assert "against a typical foe" in before
    assert advice(client, hero) == before


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, "weak spot"),
        (
            {"powers": [{"key": "energy-blast", "name": "<b>Zap", "dice": "4d6", "against": "ed"}]},
            "&lt;b&gt;Zap",
        ),
        ({"stats": {"dex": "99d6"}, "skills": {"ocv": 50}}, "too many dice for exact odds"),
        ({"stats": {"con": "40d6", "str": "40d6", "dex": "40d6", "ego": "40d6"}}, "No glaring weak spot"),
    ],
)
def test_any_sheet_gets_advice_or_a_reason(client, player, fields, words):
    assert words in advice(client, HeroFactory(owner=player, document=hero_file(**fields)))
