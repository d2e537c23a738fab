import pytest
from django.test import Client

from tests.factories.accounts import PASSWORD, AdminFactory, UserFactory
from weghero_site.cli import main

NEW = "a secret identity"


@pytest.fixture
def old_browser(db):
    UserFactory(username="Émile Zola")
    browser = Client()
    assert browser.login(username="Émile Zola", password=PASSWORD)
    return browser


@pytest.fixture
def reset(monkeypatch):
    def reset(name, *typed):
        answers = iter(typed)
        monkeypatch.setattr("weghero_site.cli.password.set_up_django", lambda: None)
        monkeypatch.setattr("weghero_site.cli.password.getpass", lambda prompt: next(answers))
        return main(["password", *name.split()])

    return reset


@pytest.mark.parametrize("by", ["admin", "command"])
def test_a_reset_ends_the_old_password_and_its_sessions(old_browser, admin_client, reset, by):
    if by == "admin":
        url = f"/admin/accounts/user/{old_browser.session['_auth_user_id']}/password/"
        admin_client.post(url, {"password1": NEW, "password2": NEW})
    else:
        assert reset("émile zola", NEW, NEW) == 0
    assert old_browser.get("/").status_code == 302
    assert [Client().login(username="Émile Zola", password=each) for each in (PASSWORD, NEW)] == [False, True]


@pytest.mark.parametrize(
    ("name", "typed", "words"),
    [
        ("Emil", [], "The admin is Morgan"),
        ("Émile Zola", [NEW, "a secret identiy"], "match"),
        ("Émile Zola", ["short", "short"], "too short"),
    ],
)
def test_a_reset_that_fails_says_why_and_changes_nothing(old_browser, reset, capsys, name, typed, words):
    AdminFactory(username="Morgan")
    assert reset(name, *typed) == 2
    assert words in capsys.readouterr().err
    assert old_browser.get("/").status_code == 200
