"""The speed benchmark still drives today's pages. Nothing here is timed."""

from itertools import islice
from random import Random

import pytest

from benchmarks.served import Failed, Tab
from benchmarks.speed import ratios
from benchmarks.speed.pages import Builder, Tracker
from benchmarks.speed.scenes import TWELVE_PLACES, Table
from benchmarks.speed.server import EMPTY


def test_the_benchmark_does_real_work_and_notices_when_it_does_not(server):
    at = Table()
    tab, hero, fight = Tab(server, at.gm), at.big_hero(), at.fight(at.twelve())
    revision, head = hero.revision, fight.head
    left_behind = Tracker(tab, fight.get_absolute_url())
    next(ratios.polls(left_behind))

    list(islice(Builder(tab, hero.get_absolute_url()).edits(Random(1)), 3))
    list(islice(ratios.attacks(tab, lambda: fight), 3))
    board = at.fight(at.twelve(), scene=TWELVE_PLACES)
    next(ratios.moves(tab, lambda: board))
    next(ratios.attacks(tab, lambda: board))

    hero.refresh_from_db()
    assert hero.revision == revision + 3
    assert fight.head >= head + 3
    with pytest.raises(Failed, match="answered 409"):
        left_behind.send(left_behind.form())
    with pytest.raises(Failed, match="answered with the page"):
        next(ratios.polls(left_behind))
    with pytest.raises(Failed, match="answered 404"):
        tab.get(EMPTY)
