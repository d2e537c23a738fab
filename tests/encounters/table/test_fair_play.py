"""Players act only in a fight that is being played, and take back no roll unknown to the GM."""

import pytest

from characters.models import Campaign
from rules.engine.core.refusal import Refused
from rules.engine.fight.turns import Declare
from rules.engine.weghero.combat.actions import Check
from rules.engine.weghero.combat.attack import Attack
from tests.encounters.table.browsing import Browser
from tests.encounters.tracker.desk import Desk, words


def punch(seat):
    return Attack(who=seat["Arc Lamp"], using=":punch", targets=(seat["Dredger"],))


def put_away(gm, where):
    if where == "campaign":
        Campaign.objects.update(archived=True)
    else:
        Browser(gm.user).post("shelve", gm.pk, shelf=where)


CLOSED = [("paused", "is paused"), ("archive", "in the archive"), ("campaign", "in the archive")]


@pytest.mark.parametrize(("where", "reason"), CLOSED)
def test_a_player_changes_nothing_in_a_fight_that_is_put_away(table, where, reason):
    gm, priya = table.gm, table.priya
    priya.play(punch(priya), {"ocv": 30})
    put_away(gm, where)
    before = gm.encounter
    for move in (
        lambda: priya.resume({"damage": 9}),
        priya.undo,
        lambda: priya.play(punch(priya)),
        lambda: table.quinn.play(Declare(who=gm["Bulwark"], actions=2)),
        lambda: table.quinn.play(Check(gm["Bulwark"], "perception")),
    ):
        with pytest.raises(Refused, match=reason):
            move()
    assert gm.encounter.revision == before.revision


def test_they_play_again_once_the_gm_has_played_on(table):
    gm, phone = table.gm, Desk(table.priya.encounter, table.priya.user)
    put_away(gm, "paused")
    assert "is paused" in words(phone.press(Declare(who=gm["Arc Lamp"], actions=2), 409))
    gm.play(punch(gm))
    table.quinn.play(Declare(who=gm["Bulwark"], actions=2))
    assert gm.fight.clock.declared == {gm["Bulwark"]: 2}


def page(seat):
    return words(Browser(seat.user).get("live", seat.pk))


def test_a_roll_that_a_player_undoes_stays_in_the_gms_log_alone(table):
    gm, priya = table.gm, table.priya
    priya.play(Declare(who=gm["Arc Lamp"], actions=2))
    priya.play(punch(priya), {"ocv": 0})
    priya.undo()
    priya.undo()  # which takes away the entry before it too
    priya.play(Check(gm["Arc Lamp"], "perception"))
    told = Browser(gm.user).get("export_log", gm.pk).text.partition("Priya takes back a roll\n")[2]
    assert told.index("Arc Lamp punches Dredger") < told.index("= 0") < told.index("tries Perception")
    assert page(gm).count("takes back") == 1
    assert "takes back" not in page(priya) + page(table.quinn)


def test_so_does_one_that_they_call_off_halfway(table):
    table.priya.play(punch(table.priya), {"ocv": 31})
    table.priya.undo()
    assert "Priya takes back a roll" in page(table.gm)
    assert "= 31" in page(table.gm)


def test_the_gms_own_undo_leaves_no_such_line(table):
    table.priya.play(Check(table.gm["Arc Lamp"], "perception"))
    table.gm.undo()
    assert "takes back" not in page(table.gm)
