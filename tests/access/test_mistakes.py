"""Every field and every address, given what people send by mistake. None may crash or be markup."""

import re
from itertools import product
from urllib.parse import quote

import pytest
from django.core.cache import cache
from django.db import transaction
from django.urls import resolve, reverse

from tests.access.sending import sendings
from tests.access.test_every_url import DOORS, cast  # noqa: F401 (a fixture)
from tests.access.tour import AREAS, MARKUP, MISSING, stops_in
from tests.factories.accounts import client_of

LONG_FORM = 30
GONE = "987654"
HUGE_NUMBER = "9" * 30
ODD = "²٣ İß\u202e\u200d\U0001f9b8\ufeff\r\n{0}%s\\"
# The tracker's page sends these with every command, and they are read before it is known which.
WITH_EVERY_COMMAND = "plan-.*|log-length|do"
MISTAKES = ["", "-1", HUGE_NUMBER, "9" * 60_000, "²", "3\0", MARKUP + ODD]


def faults_in(response):
    if response.status_code >= 500:
        yield repr(response.exc_info[1])[:200] if response.exc_info else str(response.status_code)
    elif "html" in response.get("Content-Type", "") and not response.streaming:
        for found in re.finditer("<i id=boo|\" boo=\"|' boo='", response.text):
            yield response.text[max(0, found.start() - 60) : found.end()]


def browser_of(user):
    return client_of(user, raise_request_exception=False)


def try_out(client, method, path, values, headers=None):
    """Follows it to the page that shows the result, then takes it all back."""
    cookies = client.cookies.output(header="")
    with transaction.atomic():
        response = getattr(client, method)(path, values, follow=True, headers=headers)
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.load(re.sub(r";.*", ";", cookies))
    cache.clear()
    return list(faults_in(response))


def look(client, stop):
    if not stop.opened:
        return client.get(stop.part or stop.url)
    if resolve(stop.url).view_name in ("encounters:tracker", "encounters:scene"):
        return client.get(f"{stop.url}live/", {"dialog": stop.opened})
    if resolve(stop.url).view_name == "characters:heroes":
        return client.post(reverse("characters:preview_import"), {"text": stop.opened})
    return client.get(f"{stop.url}poll/", headers={"X-Opened": stop.opened})


def kind_of(sending, field):
    """Fields that differ only in an id, or in a row's number, go through the same code."""
    match = resolve(sending.path)
    address = re.sub(r"^(stat|skill|stats)\.[\w-]+|\.[^.]+\.", r"\1.", match.kwargs.get("address", ""))
    carried = re.fullmatch(WITH_EVERY_COMMAND, field) and sending.values.get("do") != ["act"]
    do = "" if carried else str(sending.values.get("do"))
    return sending.method, match.view_name, address, do, re.sub(r"[0-9a-f]{10}|\d+", "", field)


def slips(sending, tried):
    """The fields to get wrong: one at a time, or in a long form all at once."""
    fields = [field for field in sending.values if kind_of(sending, field) not in tried]
    tried.update(kind_of(sending, field) for field in fields)
    if len(fields) > LONG_FORM:
        return [[field for field in fields if not field.endswith("_FORMS")]]
    return [[field] for field in fields]


@pytest.mark.parametrize("area", AREAS)
def test_no_field_on_any_page_can_crash_it_or_become_markup(db, monkeypatch, area):
    faults, tried, stops = [], set(), stops_in(area)
    monkeypatch.setattr("django.test.client.store_rendered_templates", lambda *args, **kwargs: None)  # slow
    for stop in stops:
        client = browser_of(stop.user)
        page = look(client, stop)
        assert page.status_code == (404 if stop.url == MISSING else 200), stop
        faults += [(stop.url, fault) for fault in faults_in(page)]
        for sending in sendings(page.text, stop.url):
            for fields, mistake in product(slips(sending, tried), MISTAKES):
                values = sending.values | dict.fromkeys(fields, mistake)
                found = try_out(client, sending.method, sending.path, values, {"X-Opened": stop.opened[:40]})
                faults += [(sending.path, fields[0], mistake[:12], fault) for fault in found]
    assert len(tried) > 20
    assert not faults, "\n".join(map(repr, faults))


def test_no_address_can_crash_a_page(cast):  # noqa: F811
    """Each part of it in turn, and then its form left blank."""
    faults = []
    for door in DOORS:
        client = browser_of(
            getattr(cast, next(role for role in ("gm", "player", "admin") if role in door.allowed))
        )
        args, data = door.args(cast), door.data(cast)
        parts = reverse(door.name, args=args).split("/")
        tries = [
            (parts, {}),
            (parts, dict.fromkeys(("revision", "page", "shelf", "system", "campaign"), ODD)),
        ]
        for at in (at for at, part in enumerate(parts) if part in map(str, args)):
            for mistake in ("0", GONE, HUGE_NUMBER, "9" * 5000, "3\0", ODD):
                tries.append(([*parts[:at], quote(mistake), *parts[at + 1 :]], data))
        for path, values in tries:
            found = try_out(client, door.method, "/".join(path), values)
            faults += [(door.name, "/".join(path)[:80], fault) for fault in found]
    assert not faults, "\n".join(map(repr, faults))
