"""Revisions are stored as what changed, in both games."""

from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from characters import deltas
from characters.campaigns import approval
from characters.models import Hero, Revision
from characters.models.revision import DamagedVersion
from tests.factories.heroes import HeroFactory, arc_lamp
from tests.factories.megs import BlockFactory
from tests.factories.stories import add_versions, edit, prose


@pytest.fixture(params=["weghero", "megs"])
def hero(request, player, campaign):
    if request.param == "megs":
        campaign.system, campaign.options = "megs", {}
        campaign.save()
        made = BlockFactory(owner=player, campaign=campaign)
    else:
        made = HeroFactory(owner=player, campaign=campaign, document=arc_lamp())
    return edit(made, background=prose(10_000, 1), notes=prose(10_000, 2))


def test_typing_stores_little_and_every_version_reads_back_as_it_was(hero):
    rng, story, written = Random(1), hero.document["background"], {}
    for _ in range(80):
        at = rng.randrange(len(story))
        story = f"{story[:at]}{prose(30, at)}é{story[at:]}"
        hero = edit(hero, background=story)
        written[hero.revision] = hero.document, hero.prices
    rows = hero.revisions.filter(number__in=written)
    assert sum(len(row.stored) + len(str(row.changes)) for row in rows) / len(written) < 1_600
    assert 1 < len({row.base for row in rows}) < 10
    for way in (rows, rows.with_bases(), rows.in_order()):
        assert {row.number: (row.document, row.content().prices) for row in way} == written


def test_a_change_to_a_sheet_of_megabytes_is_small():
    sheet = Random(1).randbytes(3_000_000)
    edited = b"a" + sheet[:2_000_000] + b"b" + sheet[2_000_000:]
    delta = deltas.compressed(edited, sheet)
    assert len(delta) < 1_000
    assert deltas.expanded(delta, sheet) == edited


def test_no_damage_to_a_delta_or_its_base_gives_other_bytes():
    base = prose(300).encode()
    new = base[:100] + b"and then" + base[100:]
    delta = deltas.compressed(new, base)

    def flipped(data):
        return [
            data[:at] + bytes([data[at] ^ 1 << bit]) + data[at + 1 :]
            for at in range(len(data))
            for bit in range(8)
        ]

    def read(delta, base):
        try:
            return deltas.expanded(delta, base)
        except deltas.BadDelta:
            return None

    assert {read(each, base) for each in flipped(delta)} <= {None, new}
    assert {read(delta, each) for each in (b"", *flipped(base))} == {None}
    assert {read(each, base) for each in (delta + b"x", *(delta[:at] for at in range(len(delta))))} == {None}


@pytest.mark.parametrize("lost", [False, True])
def test_a_damaged_whole_copy_is_named_wherever_it_matters_and_the_sheet_goes_on(
    hero, tab_on, gm, lost, caplog
):
    hero = add_versions(hero, 2)  # 3 is whole, and 4 is stored against it
    hero = edit(hero, name="Noor")
    approval.record(hero, "approved", gm, hero.revisions.get(number=5))
    whole = hero.revisions.filter(number=3)
    whole.delete() if lost else whole.update(stored=bytes(whole.get().stored)[:-1] + b"?")
    tab = tab_on(hero.owner, hero)
    with pytest.raises(DamagedVersion, match=f"Version 4 of {hero} is damaged"):
        hero.revisions.get(number=4).content()
    assert "Version 4 of hero" in caplog.text
    assert tab.get("history/").text.count(">Damaged<") == 3 - lost
    assert "is damaged in the database" in tab.post("undo/").text
    assert "is damaged in the database" in tab.client.get(tab.post("history/4/restore/").url).text
    assert "is damaged in the database" in tab.client.get(reverse("characters:review", args=[hero.pk])).text
    assert approval.standing_of(hero) is approval.ApprovalStatus.CHANGED
    assert Hero.objects.get(pk=hero.pk).document == hero.document

    assert edit(hero, name="Mara").document == Revision.objects.get(hero=hero, number=6).document


def test_a_longer_history_takes_no_more_queries(hero, tab_on, gm):
    tab, review = tab_on(hero.owner, hero), reverse("characters:review", args=[hero.pk])

    def counts_after(versions):
        add_versions(hero, versions)
        for number in range(versions // 50 + 1):
            latest = edit(hero, notes=f"{hero.document['notes']} {versions} {number}")
        approval.record(hero, "approved", gm, hero.revisions.get(number=latest.revision))
        counts = []
        for request in (
            lambda: tab.get("history/"),
            lambda: tab.post("undo/"),
            lambda: tab.post(f"history/{latest.revision}/restore/"),
            lambda: tab.client.get(review),
        ):
            with CaptureQueriesContext(connection) as queries:
                assert request().status_code < 400
            counts.append(len(queries))
        return counts

    assert counts_after(2) == counts_after(300)
