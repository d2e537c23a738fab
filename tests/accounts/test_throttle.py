"""Someone who keeps getting a password wrong has to wait, and nobody else does."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connections
from django.db.models import F
from django.test import Client

from tests.factories.accounts import PASSWORD, AdminFactory
from tests.factories.campaigns import InvitationFactory
from weghero_site.accounts import throttle
from weghero_site.accounts.models import Attempt, User

HOME, CLUB = "192.0.2.1", "192.0.2.2"  # only labels on test-client requests
IN, WRONG, WAIT = "in", "wrong", "wait"


@pytest.fixture
def morgan(db):
    return AdminFactory(username="Morgan")


def sign_in(password, name="Morgan", address=CLUB, door="/sign-in/", **extra):
    response = Client().post(door, {"username": name, "password": password}, REMOTE_ADDR=address, **extra)
    return IN if response.status_code == 302 else WAIT if "Try again in" in response.text else WRONG


def use_up_guesses(**how):
    assert [sign_in("oops", **how) for _ in range(10)] == [WRONG] * 10


@pytest.mark.parametrize("door", ["/sign-in/", "/admin/login/"])
def test_ten_wrong_passwords_close_both_doors_for_ten_minutes(morgan, door):
    use_up_guesses(door=door)
    Attempt.objects.update(made=F("made") - timedelta(minutes=9))
    assert [sign_in(PASSWORD, " MORGAN"), sign_in(PASSWORD, door="/admin/login/")] == [WAIT, WAIT]
    Attempt.objects.update(made=F("made") - timedelta(minutes=1))
    assert sign_in(PASSWORD, door=door) == IN
    assert not Attempt.objects.exists()


def test_the_gm_elsewhere_and_a_friend_at_the_same_address_still_get_in(morgan, player):
    use_up_guesses()
    assert [sign_in(PASSWORD, address=HOME), sign_in(PASSWORD, "Priya"), sign_in(PASSWORD)] == [IN, IN, WAIT]


def test_a_name_that_nobody_has_is_treated_alike_and_is_not_stored(db):
    use_up_guesses(name="my real password")
    assert sign_in("oops", "my real password") == WAIT
    assert "real" not in str(list(Attempt.objects.values()))


def test_a_header_does_not_change_the_address(morgan):
    use_up_guesses()
    assert sign_in(PASSWORD, HTTP_X_FORWARDED_FOR=HOME) == WAIT


def test_one_ipv6_network_is_one_address(morgan):
    use_up_guesses(address="2001:db8:0:1::1")
    assert [sign_in(PASSWORD, address=f"2001:db8:0:{net}::2") for net in (1, 2)] == [WAIT, IN]


def test_one_address_cannot_try_name_after_name(morgan, monkeypatch):
    monkeypatch.setattr(throttle, "MAX_GUESSES_AT_ANY_NAME", 3)
    assert [sign_in("oops", name) for name in "ABCD"] == [WRONG, WRONG, WRONG, WAIT]
    assert sign_in(PASSWORD, address=HOME) == IN


def test_a_new_password_ends_the_wait(morgan):
    use_up_guesses()
    morgan.set_password("a secret identity")
    morgan.save()
    assert sign_in("a secret identity") == IN


def test_tries_at_the_same_instant_are_all_counted(transactional_db):
    def try_once(_):
        try:
            return sign_in("oops")
        finally:
            connections.close_all()

    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(try_once, range(24)))
    assert 0 < answers.count(WRONG) <= 10


def test_one_address_cannot_make_accounts_without_end(db, monkeypatch):
    monkeypatch.setattr(throttle, "MAX_SIGN_UPS", 2)
    link = InvitationFactory().get_absolute_url()
    assert [sign_in(PASSWORD, name, door=link) for name in "ABC"] == [IN, IN, WAIT]
    assert User.objects.count() == 2
