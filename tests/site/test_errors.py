import pytest
from django.test import Client


@pytest.mark.parametrize("htmx", [False, True])
def test_a_missing_page_says_what_to_do(client, gm, htmx):
    client.force_login(gm)
    response = client.get("/campaigns/404/", headers={"HX-Request": "true"} if htmx else {})
    assert response.status_code == 404
    assert "Its GM can invite you" in response.text
    assert ("base.css" in response.text) != htmx


def test_a_crash_shows_a_page_of_ours_and_no_detail(gm, monkeypatch):
    monkeypatch.setattr("characters.views.campaigns.render", lambda *args: 1 / 0)
    client = Client(raise_request_exception=False)
    client.force_login(gm)
    response = client.get("/")
    assert (response.status_code, "Something broke" in response.text) == (500, True)
    assert "ZeroDivision" not in response.text


def test_a_post_with_no_csrf_token_is_refused(gm):
    client = Client(enforce_csrf_checks=True)
    client.force_login(gm)
    response = client.post("/campaigns/new/", {"name": "Forged", "preset": 250})
    assert (response.status_code, "reload the page" in response.text) == (403, True)


def test_a_buttons_address_opened_as_a_page_says_what_to_do(client, gm):
    client.force_login(gm)
    response = client.get("/demo/")
    assert (response.status_code, response["Allow"]) == (405, "POST")
    assert "press it again" in response.text


def test_too_much_text_at_once_is_refused_in_our_own_words(client, db, settings):
    response = client.post("/sign-in/", {"username": "x" * (settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)})
    assert (response.status_code, "send less" in response.text) == (400, True)
