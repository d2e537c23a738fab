from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tests.factories.accounts import PASSWORD, AdminFactory, UserFactory
from weghero_site.accounts.forms import SignUpForm
from weghero_site.accounts.models import Attempt, User, name_digest
from weghero_site.cli import main

pytestmark = pytest.mark.django_db
RIGHTS = ("is_active", "is_staff", "is_superuser")
NEW = "a secret identity"


@pytest.fixture
def admin(client):
    client.force_login(admin := AdminFactory(username="Morgan"))
    return admin


def change(client, user, without=None):
    sent = {"username": user.username} | {right: "on" for right in RIGHTS if right != without}
    return client.post(f"/admin/accounts/user/{user.pk}/change/", sent)


def signed_in_as(name, password=PASSWORD):
    (browser := Client()).post("/sign-in/", {"username": name, "password": password})
    return User.objects.filter(pk=browser.session.get("_auth_user_id")).first()


@pytest.mark.parametrize("name", ["Morgan", "morgan", " MORGAN "])
def test_adding_a_name_that_is_taken_says_so_beside_the_field(client, admin, name):
    sent = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    errors = client.post("/admin/accounts/user/add/", sent).context["adminform"].form.errors
    assert errors == {"username": ["Someone here already has that name. Choose another."]}


@pytest.mark.parametrize("right", RIGHTS)
def test_the_only_admin_keeps_each_right_until_there_is_another(client, admin, right):
    AdminFactory(is_active=False)
    assert "This is the only admin" in change(client, admin, without=right).text
    assert getattr(User.objects.get(pk=admin.pk), right)
    change(client, UserFactory())
    change(client, admin, without=right)
    assert not getattr(User.objects.get(pk=admin.pk), right)


def test_the_admin_cannot_be_left_with_no_password(client, admin):
    client.post(
        f"/admin/accounts/user/{admin.pk}/password/", {"usable_password": "false", "unset-password": 1}
    )
    assert signed_in_as("Morgan") == admin


@pytest.mark.parametrize("right", RIGHTS)
def test_an_admin_who_is_already_shut_out_gets_back_in_with_a_new_password(monkeypatch, right):
    monkeypatch.setattr("weghero_site.cli.password.getpass", lambda prompt: NEW)
    AdminFactory(username="Morgan", **{right: False})
    UserFactory(username="Priya")
    assert main(["password", "Priya"]) == main(["password", "Morgan"]) == 0
    assert [getattr(signed_in_as("Morgan", NEW), right) for right in RIGHTS] == [True, True, True]
    assert not signed_in_as("Priya", NEW).is_staff


@pytest.mark.parametrize("page", ["/sign-in/", "/admin/login/"])
@pytest.mark.parametrize("password", [PASSWORD, "a wrong guess"])
def test_a_locked_account_is_told_so_only_with_the_right_password(client, page, password):
    AdminFactory(username="Priya", is_active=False)
    shown = client.post(page, {"username": "priya", "password": password}).text
    assert ("This account is locked" in shown) == (password == PASSWORD)
    assert "_auth_user_id" not in client.session


@pytest.mark.parametrize(("made", "typed"), [("O’Neil", "o'neil"), ("O'Neil", "O’Neil"), ("“Doc”", '"Doc"')])
def test_a_name_is_the_same_with_curly_marks_or_straight(made, typed):
    user = UserFactory(username=made)
    assert signed_in_as(typed) == user
    assert list(SignUpForm({"username": typed, "password": PASSWORD}).errors) == ["username"]


def test_two_accounts_that_already_differ_only_in_that_both_keep_working(client, admin):
    twins = [UserFactory(username=name) for name in ("O’Neil", "O'Neil")]
    assert [change(client, twin).status_code for twin in twins] == [302, 302]
    assert [signed_in_as(twin.username) for twin in twins] == twins


def test_wrong_passwords_from_when_the_clock_was_ahead_hold_nobody_up(admin):
    for _ in range(10):
        made = timezone.now() + timedelta(days=365)
        Attempt.objects.create(address="127.0.0.1", name=name_digest("Morgan"), made=made)
    assert signed_in_as("Morgan") == admin
