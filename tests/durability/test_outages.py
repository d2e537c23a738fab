import secrets
from contextlib import contextmanager

import pytest
from django.db import connection
from django.http import HttpResponse
from django.test import Client

from encounters.models import Encounter
from tests.factories.accounts import PASSWORD

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="about SQLite")


@contextmanager
def between(first, last):
    connection.cursor().execute(first)
    try:
        yield
    finally:
        connection.cursor().execute(last)


def read_only():
    if connection.vendor == "sqlite":
        return between("PRAGMA query_only=ON", "PRAGMA query_only=OFF")
    return between("SET default_transaction_read_only=on", "SET default_transaction_read_only=off")


def full_disk():
    connection.cursor().execute("VACUUM")  # or free pages would give it room
    return between("PRAGMA max_page_count=1", "PRAGMA max_page_count=1000000000")


@pytest.fixture
def page(scene):
    scene.desk.client.raise_request_exception = False

    def send(change):
        headers = {"HX-Request": "true", "X-Request-Id": change.id}
        return scene.desk.client.post(change.path, change.form, headers=headers)

    return send


@pytest.mark.parametrize(
    ("outage", "words"), [pytest.param(full_disk, "disk is full", marks=on_sqlite), (read_only, "read-only")]
)
def test_a_change_that_cannot_be_saved_says_why_and_is_saved_later(scene, page, outage, words):
    saved = []
    for next_change in (scene.edit, scene.arrival):
        with outage():
            while (reply := page(change := next_change())).status_code == 200:  # a page had room left
                saved.append(change)
            assert (reply.status_code, reply["Content-Type"]) == (503, "text/plain; charset=utf-8")
            assert words in reply.text
            assert scene.desk.get().status_code == 200
        scene.check(saved)
        assert page(change).status_code == 200
        saved.append(change)
        scene.check(saved)


def test_a_whole_page_says_so_too(transactional_db, gm):
    client = Client(raise_request_exception=False)
    with read_only():
        reply = client.post("/sign-in/", {"username": "Morgan", "password": PASSWORD})
    assert (reply.status_code, "read-only" in reply.text, "base.css" in reply.text) == (503, True, True)


def test_a_message_that_cannot_be_kept_in_the_session_is_not_blamed_on_the_request(scene, monkeypatch):
    def remember(request, *_):
        request.session["note"] = secrets.token_hex()
        return HttpResponse()

    monkeypatch.setattr("characters.views.campaigns.render", remember)
    with read_only():
        reply = scene.desk.client.get("/")
    assert (reply.status_code, "read-only" in reply.text) == (503, True)


@pytest.mark.skipif(connection.vendor != "postgresql", reason="about PostgreSQL")
def test_a_lost_connection_is_worth_a_retry(scene, page):
    connection.connection.close()
    reply = page(scene.edit())
    connection.close()
    assert (reply.status_code, reply.text) == (503, "The server cannot reach its database.")


def test_a_fight_from_a_newer_release_says_so_and_is_left_alone(scene, page):
    Encounter.objects.update(format=99)
    before = Encounter.objects.values().get()
    for reply in (scene.desk.client.get(scene.desk.encounter.get_absolute_url()), page(scene.arrival())):
        assert (reply.status_code, "newer release of WEG HERO. Upgrade" in reply.text) == (501, True)
    assert Encounter.objects.values().get() == before
