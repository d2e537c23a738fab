"""Walks every URL as every kind of visitor. A new URL fails here until a table says who may use it."""

import pkgutil
import re
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, reverse

from tests.access import tables
from tests.access.door import EVERYONE, MEMBERS
from tests.factories.accounts import AdminFactory, UserFactory, client_of
from tests.factories.campaigns import CampaignFactory, MembershipFactory

DOORS = [
    door
    for table in pkgutil.iter_modules(tables.__path__)
    for door in import_module(f"{tables.__name__}.{table.name}").DOORS
]


def every_url(resolver=None, namespace="", route=""):
    """(name, route) pairs."""
    for pattern in (resolver or get_resolver()).url_patterns:
        here = route + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            inner = f"{namespace}{pattern.namespace}:" if pattern.namespace else namespace
            yield from every_url(pattern, inner, here)
        else:
            yield f"{namespace}{pattern.name or here}", here


@pytest.fixture
def cast(campaign, gm, player, stranger):
    CampaignFactory(gm=stranger)
    other_player = MembershipFactory(campaign=campaign, user=UserFactory()).user
    people = {"gm": gm, "player": player, "other_player": other_player, "stranger": stranger}
    return SimpleNamespace(campaign=campaign, admin=AdminFactory(), anonymous=None, **people)


def knock(user, method, url, data=None):
    """The response, and what it wrote. Whatever it wrote is then rolled back."""
    client = client_of(user)
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        response = getattr(client, method)(url, data)
        transaction.set_rollback(True)
    return response, [each["sql"] for each in queries if re.match("INSERT|UPDATE|DELETE", each["sql"])]


def sent_to_sign_in(response):
    return response.get("Location", "").startswith(("/sign-in/?next=", "/admin/login/"))


def test_every_url_is_in_a_table():
    names = {name for name, _ in every_url() if not name.startswith("admin:")}
    assert names == {door.name for door in DOORS}


@pytest.mark.parametrize("door", DOORS, ids=lambda door: f"{door.method}-{door.name}")
def test_a_url_admits_only_those_it_should(cast, door):
    url, data = reverse(door.name, args=door.args(cast)), door.data(cast)
    for role in sorted(EVERYONE):
        response, writes = knock(getattr(cast, role), door.method, url, data)
        status = response.status_code
        assert "Content-Security-Policy" in response
        if role in door.allowed:
            assert status < 400 or status in (409, 422), role
            assert not sent_to_sign_in(response), role
            continue
        assert not writes, role
        if role == "anonymous":
            assert sent_to_sign_in(response)
        elif role not in MEMBERS and door.allowed & MEMBERS:
            assert status == 404, role  # an outsider does not learn that it exists
            assert cast.campaign.name not in response.text, role
        else:
            assert status in (403, 404), role


@pytest.mark.parametrize("role", sorted(EVERYONE))
def test_the_admin_pages_admit_only_staff(cast, role):
    routes = {route for name, route in every_url() if name.startswith("admin:")}
    for route in routes - {"admin/login/", "admin/logout/"}:
        url = "/" + re.sub(r"\(\?P<.*?\)|<.*?>", "1", route).replace("^", "").replace("$", "")
        response, _ = knock(getattr(cast, role), "get", url)
        assert sent_to_sign_in(response) == (role != "admin"), url
