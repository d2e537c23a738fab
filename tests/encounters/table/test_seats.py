"""What one player does in secret reaches no other player, not even as a poll that answers."""

import re

import pytest

from encounters.models import Screen
from encounters.tracker.page import DEPTHS
from rules.engine.fight.roster import Edit
from rules.engine.fight.rulings import Harm
from rules.engine.fight.turns import Declare, Skip
from rules.engine.weghero.combat.actions import Check
from rules.engine.weghero.combat.attack import Attack
from tests.encounters.table.browsing import Browser


def page(seat):
    return re.sub(r'value="\w{64}"', "", Browser(seat.user).get("live", seat.pk).text)


@pytest.fixture
def others(table, campaign):
    """All that Quinn and the TV are sent, revisions and turn tokens included."""
    token = Screen.objects.create(campaign=campaign).token
    return lambda: (page(table.quinn), Browser(None).get("screen", token, live=True).text)


@pytest.mark.parametrize("name", ["Arc Lamp", "Shade"])
def test_a_players_hidden_combatant_acts_for_that_player_alone(table, others, player, name):
    gm, priya, who = table.gm, table.priya, table.gm[name]
    gm.play(Edit(who, hidden=True, player=player.pk))
    table.quinn.play(Check(gm["Bulwark"], "perception"))
    while gm.fight.clock.actor != who:
        gm.play(Skip(who=gm.fight.clock.actor))
    before = others()
    steps = [
        lambda: priya.play(Declare(who=who, actions=2)),
        *[lambda: priya.play(Check(who, "perception"))] * (DEPTHS[0] + 1),  # more than a log shows
        lambda: gm.play(Harm((who,), "stun", 1)),
        lambda: gm.write(lambda held: held.strike(gm.encounter.head)),
        gm.undo,
        lambda: priya.play(Attack(who=who, using=":punch", targets=(gm["Dredger"],)), {"ocv": 99}),
        priya.undo,
    ]
    for step in steps:
        revision = priya.revision
        step()
        assert priya.revision == revision + 1
    assert others() == before
    assert "Perception" in page(priya)


def test_a_lent_foes_numbers_move_only_its_players_page(table, others, player):
    gm, dredger = table.gm, table.gm["Dredger"]
    gm.play(Edit(dredger, player=player.pk))
    before, revision = others(), table.priya.revision
    table.priya.play(Declare(who=dredger, actions=3))
    assert (others(), table.priya.revision) == (before, revision + 1)


def test_a_revision_never_falls_as_a_player_gains_and_loses_combatants(table, player):
    revisions = [table.priya.revision]
    for holder in (table.quinn.user, player, table.quinn.user):
        table.gm.play(Edit(table.gm["Arc Lamp"], player=holder.pk))
        revisions.append(table.priya.revision)
    assert revisions == sorted(set(revisions))


def test_an_unchanged_poll_reads_the_session_the_account_and_one_row(table, django_assert_num_queries):
    browser, revision = Browser(table.priya.user), table.priya.revision
    with django_assert_num_queries(3):
        assert browser.get("live", table.gm.pk, revision=revision).status_code == 204
