"""One attack can land thousands of blows, and no page or reply carries them all."""

import re

import pytest

from encounters.models import Screen
from encounters.tracker.log import LogBlock
from encounters.tracker.long_entries import fitted, shortened
from rules.engine.fight.roster import Edit
from rules.engine.fight.telling import LogLine
from rules.engine.fight.turns import Skip
from rules.engine.weghero.combat.attack import Attack
from tests.encounters.table.browsing import Browser
from tests.encounters.tracker.barrage import last_block_key, repeat_last_blow

BLOWS = 600
A_LITTLE = 10_000  # bytes. The blows take half a megabyte
HIT = {"ocv": 30, "damage": 1}


@pytest.fixture
def struck(table):
    table.gm.play(Edit(table.gm["Shade"], hidden=False))
    table.gm.play(Attack(who=table.gm["Arc Lamp"], using=":punch", targets=(table.gm["Dredger"],)), HIT)
    return table


def links_in(page):
    return re.findall(r'href="([^"]*/working/[^"]*)"', page.text)


def test_pages_and_replies_stay_their_usual_size(struck, campaign, gm, player):
    token, pk = Screen.objects.create(campaign=campaign).token, struck.gm.pk
    seats = [(Browser(gm), "tracker", pk), (Browser(player), "tracker", pk), (Browser(None), "screen", token)]
    seats += [(browser, "live", pk) for browser, _, _ in seats[:2]]

    def sizes():
        return [len(browser.get(page, key).content) for browser, page, key in seats]

    usual = sizes()
    repeat_last_blow(struck.gm, BLOWS)
    at_once = sizes()
    struck.gm.play(Skip(who=struck.gm["Shade"]))
    for before, *after in zip(usual, at_once, sizes(), strict=True):
        assert max(after) < before + A_LITTLE


def test_each_seat_can_read_all_of_it_that_it_may_see(struck, gm, player):
    repeat_last_blow(struck.gm, BLOWS)
    links = {}
    for user, sees_the_foes_dice in ((gm, True), (player, False)):
        browser = Browser(user)
        (links[user],) = links_in(browser.get("live", struck.gm.pk))
        first = browser.client.get(links[user])
        others = (
            browser.client.get(links[user], {"page": number})
            for number in first.context["lines"].paginator.page_range[1:]
        )
        text = "".join(page.text for page in (first, *others))
        assert text.count('data-explain="Arc Lamp’s OCV') == BLOWS
        assert text.count('data-explain="Dredger’s DCV') == BLOWS * sees_the_foes_dice
    assert Browser(player).client.get(links[gm]).status_code == 404


def test_an_entry_that_was_undone_is_not_found(struck, gm):
    key = last_block_key(struck.gm)
    struck.gm.undo()
    reply = Browser(gm).get("working", struck.gm.pk, key)
    assert (reply.status_code, "That entry has changed" in reply.text) == (404, True)


def test_an_excerpt_keeps_the_title_and_the_big_moments_in_order():
    title, knockout = LogLine("title", "A sprays B"), LogLine("result", "Knocked out", moment=True)
    block = shortened(LogBlock("deed", (title, *[LogLine("result", "1 STUN")] * 1000, knockout)))
    assert (block.lines[0], block.lines[-1]) == (title, knockout)
    assert len(block.lines) + block.left_out == 1002


def test_one_endless_line_is_cut():
    (line,) = shortened(LogBlock("deed", (LogLine("result", "1 STUN · " * 10_000),))).lines
    assert len(line.text) <= 300


def test_a_crowds_turns_wait_behind_show_earlier():
    turns = [LogBlock("deed", (LogLine("title", "A thug swings " * 30),))] * 2000
    assert 16 < len(fitted(turns, 16)) < 200
    assert fitted(turns, 400) == turns
