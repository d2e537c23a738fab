from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from encounters.models import Encounter, Receipt
from encounters.storage import journal
from encounters.storage.reading import entries_of, may_undo, pause_of
from encounters.stored import FORMAT
from rules.engine.core.refusal import NewerFormat, Refused
from rules.engine.fight.roster import Edit, Remove
from rules.engine.fight.rulings import Harm
from rules.engine.fight.turns import Declare, Skip
from rules.engine.weghero.combat.actions import Check
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.guarding import Abort, Defend, SetLevels
from rules.engine.weghero.fighter import Split

HIT_FOR_FOUR = {"ocv": 12, "dcv": 4, "damage": 8, "defense": 4}


def punch(seat, who, target):
    return Attack(who=seat[who], using=":punch", targets=(seat[target],))


def skip_to(gm, name):
    while gm.fight.clock.actor != gm[name]:
        gm.play(Skip(who=gm.fight.clock.actor))


def lost(seat, name):
    return seat.combatant(name).condition.lost


def test_a_retry_applies_once(table):
    gm = table.gm
    attack, turn = punch(gm, "Arc Lamp", "Dredger"), gm.turn
    first = gm.play(attack, HIT_FOR_FOUR, turn=turn, request_id="a")
    again = gm.play(attack, HIT_FOR_FOUR, turn=turn, request_id="a")
    assert (lost(gm, "Dredger"), again.head, again.revision) == (4, first.head, first.revision)


@pytest.mark.parametrize("seat", ["gm", "priya"])
def test_a_token_serves_one_action_and_never_comes_back(table, seat):
    seat = getattr(table, seat)
    seat.play(Declare(who=seat["Arc Lamp"], actions=2))
    skip, turn = Skip(who=seat["Arc Lamp"]), seat.turn
    seat.play(skip, turn=turn)
    with pytest.raises(journal.StaleTurn):
        seat.play(skip, turn=turn)
    seat.undo()
    with pytest.raises(journal.StaleTurn):
        seat.play(skip, turn=turn)


def test_a_refusal_stores_nothing(table):
    gm, before = table.gm, Encounter.objects.values().get()

    def half_good(held):
        held.play(Harm((gm["Dredger"],), "stun", 5))
        held.play(Harm(("nobody",), "stun", 5))

    with pytest.raises(Refused):
        gm.write(half_good, request_id="a")
    assert Encounter.objects.values().get() == before
    assert (gm.encounter.entries.count(), Receipt.objects.count()) == (before["head"], 0)


def test_a_change_that_changes_nothing_leaves_no_entry_and_keeps_redo(table):
    gm = table.gm
    gm.play(Harm((gm["Dredger"],), "stun", 5))
    head = gm.undo().head
    assert gm.play(Edit(gm["Dredger"], name="Dredger")).head == head
    gm.redo()
    assert lost(gm, "Dredger") == 5


class TestRealDice:
    def test_a_typed_hit_waits_for_its_damage(self, table):
        gm, before = table.gm, table.gm.fight
        paused = gm.play(punch(gm, "Arc Lamp", "Dredger"), {"ocv": 12, "dcv": 4})
        assert gm.fight == before
        assert [roll.name for roll in pause_of(paused).so_far.rolls if not roll.throw] == [
            "damage",
            "defense",
        ]
        with pytest.raises(Refused, match="waiting for its dice"):
            gm.play(Skip(who=gm["Arc Lamp"]))
        done = gm.resume({"damage": 7, "defense": 4})
        rolls = entries_of(done, gm.visitor.seat)[-1].rolls
        assert [roll.throw.total for roll in rolls] == [12, 4, 7, 4]
        assert (lost(gm, "Dredger"), done.pause) == (3, "")
        with pytest.raises(journal.StaleTurn):
            gm.resume({"damage": 7})

    def test_undo_calls_off_the_pause_and_no_more(self, table):
        gm, before = table.gm, table.gm.encounter
        gm.play(punch(gm, "Arc Lamp", "Dredger"), {"ocv": 12, "dcv": 4})
        after = gm.undo()
        assert (after.pause, after.head, after.snapshot) == ("", before.head, before.snapshot)

    def test_a_player_finishes_their_own_roll_and_types_only_their_own_dice(self, table):
        priya = table.priya
        priya.play(punch(priya, "Arc Lamp", "Dredger"), {"ocv": 20, "dcv": 99})
        with pytest.raises(Refused):
            table.quinn.resume({"damage": 1})
        done = priya.resume({"damage": 7, "defense": 0})
        rolls = entries_of(done, priya.visitor.seat)[-1].rolls
        assert {roll.name for roll in rolls if roll.throw.typed} == {"ocv", "damage"}

    def test_others_go_on_declaring_but_not_one_whose_dice_are_down(self, table):
        gm = table.gm
        gm.play(punch(gm, "Arc Lamp", "Dredger"), {"ocv": 12, "dcv": 4})
        table.quinn.play(Declare(who=gm["Bulwark"], actions=2))
        with pytest.raises(Refused):
            table.priya.play(SetLevels(who=gm["Arc Lamp"], split=Split(0, 0, 4)))
        gm.resume({"damage": 7, "defense": 4})
        assert (lost(gm, "Dredger"), gm.fight.clock.declared) == (3, {gm["Bulwark"]: 2})

    def test_removing_the_attacker_ends_the_pause(self, table):
        gm = table.gm
        gm.play(punch(gm, "Arc Lamp", "Dredger"), {"ocv": 12, "dcv": 4})
        assert gm.play(Remove((gm["Arc Lamp"],))).pause == ""


class TestUndo:
    def test_it_crosses_rounds_and_redo_brings_back_the_same_dice(self, table):
        gm = table.gm
        fights = [gm.fight]
        while gm.fight.clock.round < 3:
            actor = gm.fight.combatants[gm.fight.clock.actor].name
            gm.play(punch(gm, actor, "Arc Lamp" if actor == "Dredger" else "Dredger"))
            fights.append(gm.fight)
        log = entries_of(gm.encounter, gm.visitor.seat)
        for earlier in reversed(fights[:-1]):
            gm.undo()
            assert gm.fight == earlier
        for later in fights[1:]:
            gm.redo()
            assert gm.fight == later
        assert entries_of(gm.encounter, gm.visitor.seat) == log
        with pytest.raises(Refused, match="nothing to redo"):
            gm.redo()

    def test_it_stops_at_an_empty_fight(self, table):
        for _ in range(table.gm.encounter.head):
            last = table.gm.undo()
        assert (table.gm.fight.combatants, last.phase) == ({}, "prepared")
        with pytest.raises(Refused, match="nothing to undo"):
            table.gm.undo()

    def test_a_new_entry_replaces_those_undone(self, table):
        gm = table.gm
        gm.play(Harm((gm["Dredger"],), "stun", 5))
        gm.undo()
        gm.play(Harm((gm["Dredger"],), "stun", 2))
        with pytest.raises(Refused, match="nothing to redo"):
            gm.redo()
        assert lost(gm, "Dredger") == 2

    def test_a_player_undoes_only_their_own_and_only_while_it_is_last(self, table):
        priya, quinn = table.priya, table.quinn
        priya.play(Declare(who=priya["Arc Lamp"], actions=2))
        quinn.play(Declare(who=priya["Bulwark"], actions=3))
        assert [may_undo(seat.encounter, seat.visitor) for seat in (priya, quinn)] == [False, True]
        with pytest.raises(Refused, match="Only the GM"):
            priya.undo()
        quinn.undo()
        with pytest.raises(Refused, match="Only the GM"):
            priya.redo()
        priya.undo()
        with pytest.raises(Refused, match="Only the GM"):
            priya.undo()
        assert priya.fight.clock.declared == {}


def test_nothing_that_a_player_settles_or_takes_back_makes_the_gms_attack_stale(table):
    gm, quinn = table.gm, table.quinn
    turn = gm.turn
    table.priya.play(SetLevels(who=gm["Arc Lamp"], split=Split(4, 0, 0)))
    quinn.play(Check(gm["Bulwark"], "perception"))
    quinn.play(Declare(who=gm["Bulwark"], actions=2))
    quinn.undo()
    gm.play(punch(gm, "Arc Lamp", "Dredger"), HIT_FOR_FOUR, turn=turn)
    assert lost(gm, "Dredger") == 4


def test_an_abort_does_make_it_stale_because_the_dice_have_changed(table):
    gm = table.gm
    skip_to(gm, "Dredger")
    turn = gm.turn
    table.quinn.play(Abort(gm["Bulwark"], "dodge"))
    with pytest.raises(journal.StaleTurn):
        gm.play(punch(gm, "Dredger", "Bulwark"), turn=turn)


def test_the_players_revision_and_token_stand_still_while_a_hidden_foe_acts(table):
    gm, shade = table.gm, table.gm["Shade"]
    gm.play(Skip(who=gm["Arc Lamp"]))
    before, revision, turn = gm.encounter, table.priya.revision, table.priya.turn
    gm.play(Declare(who=shade, actions=2))
    gm.play(Check(shade, "perception"))
    gm.play(Harm((shade,), "stun", 3))
    gm.undo()
    gm.play(punch(gm, "Shade", "Bulwark"), {"ocv": 12, "dcv": 4})
    after = gm.undo()
    assert after.turn != before.turn
    assert (after.round, after.played) == (before.round, before.played)
    assert (table.priya.revision, table.priya.turn) == (revision, turn)
    gm.play(Defend(who=shade, guard="dodge"))
    assert (table.priya.revision, table.priya.turn) == (revision, turn)


@pytest.mark.django_db(transaction=True)
class TestAtTheSameInstant:
    def together(self, *moves):
        barrier = Barrier(len(moves))

        def make(move):
            barrier.wait()
            try:
                move()
            except Refused as refusal:
                return type(refusal).__name__
            finally:
                connection.close()
            return "done"

        with ThreadPoolExecutor(len(moves)) as pool:
            return sorted(pool.map(make, moves))

    def test_of_two_who_take_one_turn_one_does_and_the_other_is_told(self, table):
        gm, priya = table.gm, table.priya
        skip, turns, head = Skip(who=gm["Arc Lamp"]), (gm.turn, priya.turn), gm.encounter.head
        answers = self.together(lambda: gm.play(skip, turn=turns[0]), lambda: priya.play(skip, turn=turns[1]))
        assert (answers, gm.encounter.head) == (["StaleTurn", "done"], head + 1)

    def test_changes_that_do_not_clash_all_count(self, table):
        gm = table.gm
        harm, step = Harm((gm["Dredger"],), "stun", 1), Declare(who=gm["Bulwark"], step=1)
        answers = self.together(*[lambda: gm.play(harm), lambda: table.quinn.play(step)] * 4)
        assert answers == ["done"] * 8
        assert (lost(gm, "Dredger"), gm.fight.clock.declared) == (4, {gm["Bulwark"]: 5})


def test_a_fight_from_a_newer_release_is_left_untouched(table):
    Encounter.objects.update(format=FORMAT + 1)
    with pytest.raises(NewerFormat):
        table.gm.undo()
    assert table.gm.encounter.format == FORMAT + 1
