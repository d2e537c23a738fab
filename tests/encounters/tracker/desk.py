"""The tracker over HTTP, as its page drives it."""

import re
from html import unescape

import msgspec
from django.urls import reverse
from django.utils.html import strip_tags

from tests.factories.accounts import client_of
from tests.factories.encounters import Sitting


class Desk(Sitting):
    """Keyword arguments of `look` and `act` are the plan's fields. A target is given by name."""

    def __init__(self, encounter, user):
        super().__init__(encounter, user)
        self.client = client_of(user)

    def get(self, **query):
        return self.client.get(reverse("encounters:live", args=[self.pk]), query)

    def post(self, do, status=200, headers=None, **data):
        url = reverse("encounters:command", args=[self.pk])
        response = self.client.post(url, {"do": do, "turn": self.turn, **data}, headers=headers)
        assert response.status_code == status, words(response)
        return response

    def press(self, command, status=200, **data):
        return self.post("press", status, press=msgspec.json.encode(command).decode(), **data)

    def plan(self, **choices):
        for aim in {"foe", "friend"} & choices.keys():
            choices[aim] = [self[name] for name in choices[aim].split(", ")]
        key = self.get().context["panel"].turn.key
        return {f"plan-{name}": value for name, value in {"for": key, **choices}.items()}

    def look(self, **choices):
        return self.get(**self.plan(**choices) if choices else {}).context["panel"]

    def act(self, rolls=(), status=200, **choices):
        typed = {f"roll-{name}": total for name, total in dict(rolls).items()}
        return self.post("act", status, **self.plan(**choices), **typed)

    def skip(self, times=1):
        for _ in range(times):
            self.post("act", instead="skip")

    def pools(self, **choices):
        return [field.roll.code for field in self.look(**choices).rolls]

    def thug(self, line, initiative, side="foes", **more):
        return self.post("add", line=line, initiative=initiative, side=side, **more)

    def row(self, name):
        """The words on a combatant's row."""
        return words(re.search(rf'<li id="place-{self[name]}".*?</li>', self.get().text, re.DOTALL)[0])

    @property
    def up(self):
        fight = self.fight
        return fight.clock.round, fight.combatants[fight.clock.actor].name


def words(page):
    return " ".join(unescape(strip_tags(getattr(page, "text", page))).split())
