"""A page that is sent only the parts that it lacks is the same as one loaded afresh."""

import re
from contextlib import suppress
from random import Random

import pytest
from django.urls import reverse

from encounters.storage import reading, snapshots
from encounters.templatetags import jinja
from rules.engine.core.refusal import Refused
from rules.engine.fight.roster import Edit
from rules.engine.fight.rulings import AddEffect, Harm, SetTable
from rules.engine.fight.state import TableSettings
from rules.engine.weghero.combat.attack import Attack
from tests.encounters.notebook.pad import picture
from tests.encounters.table.browsing import Browser
from tests.factories.heroes import set_portrait

PART = re.compile(r'<(\w+)[^>]* data-part="(\w+)"')
STUB = re.compile(r'<template data-held="(\w+)"></template>')


def parts_in(html):
    found = {}
    for start in PART.finditer(html):
        depth = 0
        for tag in re.compile(rf"<(/?){start[1]}\b[^>]*>").finditer(html, start.start()):
            if not (depth := depth + (-1 if tag[1] else 1)):
                found[start[2]] = html[start.start() : tag.end()]
                break
    return found


class Page:
    """It asks and is patched as `tracker-parts.js` does."""

    def __init__(self, sitting):
        self.client, self.url = Browser(sitting.user).client, reverse("encounters:live", args=[sitting.pk])
        self.html = self.get()

    def get(self, held=()):
        text = self.client.get(self.url, headers={"X-Parts-Held": " ".join(held)}).text
        return re.sub(r'value="\w{64}"', "CSRF", text)

    def redraw(self):
        held = parts_in(self.html)
        reply = self.get(held)
        self.html = STUB.sub(lambda stub: held[stub[1]], reply)
        return reply


def changes(table, cast, rng):
    gm = table.gm

    def anyone():
        return rng.choice([who for who in gm.fight.order if who != gm.fight.clock.actor])

    def attack():
        gm.play(Attack(who=gm.fight.clock.actor, using=":punch", targets=(anyone(),)), rng=rng)

    return [
        *[attack] * 5,
        gm.undo,
        gm.redo,
        lambda: gm.write(lambda held: held.strike(held.encounter.head)),
        lambda: gm.play(Edit(anyone(), name=f"Someone {rng.randrange(99)}")),
        lambda: gm.play(Edit(gm.fight.order[1], hidden=rng.random() < 0.5)),
        lambda: gm.play(Harm((anyone(),), "stun", 3)),
        lambda: gm.play(AddEffect((anyone(),), "Soaked", rounds=1, obvious=True)),
        lambda: gm.play(SetTable(TableSettings(open_numbers=not gm.fight.table.open_numbers))),
        lambda: table.quinn.write(lambda held: held.say("Look out!")),
        lambda: set_portrait(cast.arc_lamp, picture()),
    ]


@pytest.mark.parametrize("seed", [1, 2])
def test_a_patched_page_equals_a_fresh_one(table, cast, seed, monkeypatch):
    rng, pages = Random(seed), [Page(table.gm), Page(table.priya)]
    every = changes(table, cast, rng)
    for change in rng.sample(every, len(every)):
        with suppress(Refused):
            change()
        for page in pages:
            if rng.random() < 0.2:
                continue  # its reply was lost
            page.redraw()
            with monkeypatch.context() as uncached:
                uncached.setattr(jinja, "_part", jinja._part.__wrapped__)
                uncached.setattr(snapshots, "_kept", snapshots._KeptSheet)
                uncached.setattr(reading, "LONGEST_STORY_KEPT", 0)
                assert page.html == page.get()
    assert all("punches" in page.html for page in pages)


def test_a_turn_sends_only_the_rows_and_the_entry_that_changed(table):
    page = Page(table.gm)
    assert not parts_in(page.redraw())
    table.gm.play(Harm((table.gm["Bulwark"],), "stun", 3))
    row, entry = parts_in(page.redraw()).values()
    assert f'id="place-{table.gm["Bulwark"]}"' in row
    assert "3 STUN" in entry
