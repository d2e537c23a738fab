"""One hero and one fight in which every change adds exactly 1, and clients that make them over real HTTP."""

import re
import secrets
from contextlib import closing
from dataclasses import dataclass, field
from html import unescape
from http.client import HTTPConnection
from urllib.parse import urlencode

from django.conf import settings
from django.urls import reverse

from characters.models import Hero
from encounters import stored
from encounters.models import Receipt
from encounters.systems import TRACKER_PLUGINS
from rules.engine.fight.changes import FightDiff, with_parts
from tests.encounters.tracker.desk import Desk
from tests.factories.encounters import EncounterFactory
from tests.factories.heroes import HeroFactory

TIRELESS = "STR 3d6, OCV 5d6, DCV 3d6, PD 3d6, STUN 900"
ONE_STUN = {"roll-ocv": 12, "roll-dcv": 5, "roll-damage": 6, "roll-defense": 5}
CSRF = "a" * 32


@dataclass(frozen=True)
class Change:
    kind: str
    path: str
    form: dict
    id: str = field(default_factory=lambda: secrets.token_hex(16))


class Scene:
    def __init__(self, campaign, gm, player):
        self.hero = HeroFactory(owner=player, campaign=campaign)
        self.desk = Desk(EncounterFactory(campaign=campaign), gm)
        self.desk.thug(f"Left: {TIRELESS}", 20, "heroes")
        self.desk.thug(f"Right: {TIRELESS}", 10)
        self.desk.post("act")
        self.set_up = set(Receipt.objects.values_list("request_id", flat=True))
        self.first_entries = self.desk.encounter.head
        session = self.desk.client.cookies[settings.SESSION_COOKIE_NAME].value
        self.cookie = f"{settings.SESSION_COOKIE_NAME}={session}; {settings.CSRF_COOKIE_NAME}={CSRF}"
        self.live, self.command = (
            reverse(f"encounters:{to}", args=[self.desk.pk]) for to in ("live", "command")
        )

    def ask(self, server, path, change=None):
        headers = {"Cookie": self.cookie, "X-CSRFToken": CSRF, "HX-Request": "true"}
        if change:
            headers |= {"X-Request-Id": change.id, "Content-Type": "application/x-www-form-urlencoded"}
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=120)) as http:
            http.request("POST" if change else "GET", path, change and urlencode(change.form), headers)
            response = http.getresponse()
            return response.status, response.read().decode()

    def send(self, server, change):
        return self.ask(server, change.path, change)[0]

    def edit(self):
        return Change("edit", f"{self.hero.get_absolute_url()}set/hero.stun/", {"step": 1})

    def arrival(self):
        form = {"do": "add", "line": f"Extra: {TIRELESS}", "initiative": 1, "side": "foes"}
        return Change("arrival", self.command, form)

    def attack(self, server):
        """By whoever is up, as the tracker shows it now."""
        status, page = self.ask(server, self.live)
        assert status == 200, page
        sent = {name: re.search(f'name="{name}" value="(.*?)"', page)[1] for name in ("turn", "plan-for")}
        return Change(
            "attack", self.command, {"do": "act", **ONE_STUN} | {k: unescape(v) for k, v in sent.items()}
        )

    def check(self, acknowledged, unanswered=()):
        """Each acknowledged change is stored once, an unanswered one may be, and nothing else is."""
        hero, encounter = Hero.objects.get(pk=self.hero.pk), self.desk.encounter
        revisions = list(hero.revisions.order_by("number"))
        receipts = set(Receipt.objects.values_list("request_id", flat=True)) - self.set_up
        found = [*(each.request_id for each in revisions[1:]), *receipts]
        made = [*acknowledged, *(change for change in unanswered if change.id in found)]
        assert sorted(found) == sorted(change.id for change in made)

        edits, attacks, arrivals = (
            sum(change.kind == kind for change in made) for kind in ("edit", "attack", "arrival")
        )
        assert [each.document.get("extra_stun", 0) for each in revisions] == list(range(edits + 1))
        assert (hero.revision, hero.document) == (edits + 1, revisions[-1].document)
        fighters = self.desk.fight.combatants.values()
        assert (sum(each.condition.lost for each in fighters), len(fighters)) == (attacks, 2 + arrivals)
        assert encounter.head == encounter.entries.count() == self.first_entries + attacks + arrivals
        return edits, attacks, arrivals

    def check_the_journal_leads_back(self):
        fight = self.desk.fight
        for row in self.desk.encounter.entries.order_by("-number"):
            parts = stored.load(row.before, FightDiff, row.format)
            assert (
                with_parts(
                    TRACKER_PLUGINS["weghero"].engine, fight, stored.load(row.after, FightDiff, row.format)
                )
                == fight
            )
            fight = with_parts(TRACKER_PLUGINS["weghero"].engine, fight, parts)
        assert fight.combatants == {}
