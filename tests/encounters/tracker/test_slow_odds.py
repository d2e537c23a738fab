"""Odds and advice do a bounded amount of work, and the page waits for little of it."""

import numpy as np
import pytest
from django.urls import reverse

from rules.engine.fight.roster import Join
from rules.engine.fight.rulings import SetRules, SetTable
from rules.engine.fight.state import Side, TableSettings
from rules.engine.weghero.fighter import FightRules
from tests.encounters.tracker.desk import Desk, words
from tests.factories.heroes import HeroFactory, hero_file
from tests.rules.weghero.odds.duel import fighter, power


class Sums:
    """Counts the convolutions, where the time goes, apart from the product's own reckoning."""

    QUICK, SLOW = (60_000, 10**9), (800_000, 10**10)

    def __init__(self, convolve):
        self.convolve = convolve
        self.allow(self.QUICK)

    def allow(self, limits):
        self.calls, self.products = limits

    def __call__(self, one, other):
        self.calls, self.products = self.calls - 1, self.products - len(one) * len(other)
        assert min(self.calls, self.products) > 0, "too much work"
        return self.convolve(one, other)


@pytest.fixture(autouse=True)
def sums(monkeypatch):
    counter = Sums(np.convolve)
    monkeypatch.setattr(np, "convolve", counter)
    return counter


def linked(dice, **play):
    return [power(f"l{at}", 3 * each, linked_to="zap", **play) for at, each in enumerate(dice)]


def set_up(desk, *powers, levels=0, ocv=6, stun=40, dcv=6, ed=0):
    desk.play(SetRules(rules=FightRules(wild_die=True)))
    sheets = (
        fighter("A", *powers, ocv=ocv, sheet={"combat_levels": levels}),
        fighter("B", stun=stun, dcv=dcv, ed=ed),
    )
    for place, (sheet, side) in enumerate(zip(sheets, (Side.HEROES, Side.FOES), strict=True)):
        desk.play(Join(sheet=sheet, name=sheet.name, side=side, initiative=9 - place))
    desk.post("act")


def fetch(desk, part, **choices):
    return desk.client.get(reverse("encounters:slow_odds", args=[desk.pk]), {"part": part, **choices})


HEAVY = power("zap", 6, shots=5), *linked([2] * 8, activation=11)
ABSURD = {
    "shots": (power("zap", 297, shots=80), *linked([99, 98])),
    "activation rolls": (power("zap", 6, shots=5), *linked(range(1, 9), activation=11)),
    "more activation rolls": (power("zap", 6), *linked([1] * 40, activation=11)),
    "linked powers": (power("zap", 6, shots=5), *linked([40] * 19)),
}


def test_heavy_odds_come_after_the_page_and_are_whole(empty, sums):
    set_up(empty, *HEAVY)
    plan = empty.plan(option="zap")
    page = words(empty.get(**plan))
    assert "to hit" in page
    assert "Working out the rest" in page
    assert "STUN on a hit" not in page
    sums.allow(Sums.SLOW)
    answer = words(fetch(empty, "odds", **plan))
    assert "STUN on a hit" in answer
    assert "left out" not in answer


@pytest.mark.parametrize("absurd", ABSURD)
def test_past_the_bound_the_chance_to_hit_is_given_and_the_rest_is_said_to_be_left_out(empty, sums, absurd):
    set_up(empty, *ABSURD[absurd])
    plan = empty.plan(option="zap", advice="on")
    assert "Weighing the round" in words(empty.get(**plan))
    sums.allow(Sums.SLOW)
    answer = words(fetch(empty, "odds", **plan))
    assert "to hit" in answer
    assert "What a hit does is left out" in answer
    advice = words(fetch(empty, "advice", **plan))
    assert "Click a line" in advice or "too many dice, shots or powers" in advice


def test_advice_that_runs_out_keeps_whole_columns_and_says_so(empty, sums):
    set_up(empty, power("zap", 270), levels=12, ocv=270, stun=9999, dcv=250, ed=250)
    plan = empty.plan(option="zap", advice="on")
    sums.allow(Sums.SLOW)
    answer = words(fetch(empty, "advice", **plan))
    assert "1 action" in answer
    assert "More actions are left out" in answer
    assert "finer splits are left out" in answer


def test_a_retry_starts_no_second_copy_and_the_page_still_answers(empty, sums, monkeypatch):
    set_up(empty, power("zap", 7, shots=5), *linked([3] * 8, activation=11))
    plan, meanwhile = empty.plan(option="zap"), []

    def interrupted(one, other):
        monkeypatch.setattr(np, "convolve", sums)
        meanwhile.extend(each.status_code for each in (fetch(empty, "odds", **plan), empty.get(**plan)))
        return sums(one, other)

    sums.allow(Sums.SLOW)
    monkeypatch.setattr(np, "convolve", interrupted)
    assert fetch(empty, "odds", **plan).status_code == 200
    assert meanwhile == [204, 200]
    assert fetch(empty, "odds", **plan).status_code == 200


def test_slow_odds_keep_a_foes_numbers_from_a_player(empty, player):
    set_up(empty, *HEAVY)
    empty.play(SetTable(TableSettings(players_act=True)))
    phone, plan = Desk(empty.encounter, player), empty.plan(option="zap", advice="on")
    assert [words(fetch(phone, part, **plan)) for part in ("odds", "advice")] == ["", ""]


def test_the_builder_says_what_it_left_out_of_a_huge_sheet(client, player, sums):
    blasts = [{"key": "energy-blast", "dice": f"{1 + at % 40}d6", "against": "ed"} for at in range(250)]
    hero = HeroFactory(owner=player, document=hero_file(powers=blasts))
    client.force_login(player)
    sums.allow(Sums.SLOW)
    card = words(client.get(reverse("characters:hero_advice", args=[hero.pk])))
    assert "STUN a try" in card
    assert "Left out, as too much work" in card


def test_the_heaviest_question_on_the_odds_page_is_answered(client, db, sums):
    sums.allow(Sums.SLOW)
    dice = dict.fromkeys(("ocv", "dcv", "damage", "defense"), "99d6+2")
    page = client.get(reverse("odds:attack"), {**dice, "shots": 10, "vulnerability": 200, "wild": "on"})
    assert "STUN on a hit" in page.text
