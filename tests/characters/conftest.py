import re

import pytest
from django.test import Client

from characters.models import Hero
from characters.systems.weghero.sheets import sheet_of
from tests.factories.accounts import client_of
from tests.factories.heroes import HeroFactory, hero_file


class Tab:
    """One person's builder page, without the browser."""

    def __init__(self, user, hero):
        self.client = client_of(user)
        self.hero = hero

    def get(self, path="", **query):
        return self.client.get(self.hero.get_absolute_url() + path, query)

    def post(self, path, headers=None, **data):
        return self.client.post(self.hero.get_absolute_url() + path, data, headers=headers)

    def set(self, address, value):
        return self.post(f"set/{address}/", value=value)

    def add(self, key, **more):
        return re.search(r'data-go-to="(.+?)"', self.post("add/", key=key, **more).text)[1]

    @property
    def sheet(self):
        return sheet_of(Hero.objects.get(pk=self.hero.pk))


@pytest.fixture
def tab_on():
    return Tab


@pytest.fixture
def open_sheet(player, campaign):
    """The player's tab on a new hero with these fields."""
    return lambda **fields: Tab(
        player, HeroFactory(owner=player, campaign=campaign, document=hero_file(**fields))
    )


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def as_gm(gm):
    return signed_in(gm)


@pytest.fixture
def as_player(player):
    return signed_in(player)
