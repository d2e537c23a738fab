"""The GM's Redo outlasts whatever players do meanwhile, in a journal that only grows."""

from contextlib import suppress
from random import Random

import pytest

from encounters.campaign_file.whole import import_campaign
from encounters.storage.players import without_players
from rules.engine.core.refusal import Refused
from rules.engine.fight.rulings import Harm
from rules.engine.fight.turns import Declare, Skip
from rules.engine.weghero.combat.actions import Check
from rules.engine.weghero.combat.attack import Attack
from tests.encounters.table.browsing import Browser
from tests.factories.campaign_files import export_campaign
from tests.factories.encounters import Sitting


def log(seat):
    return Browser(seat.user).get("export_log", seat.pk).text


def hurt(gm, times):
    """Dredger loses 1 STUN each time."""
    for _ in range(times):
        gm.play(Harm((gm["Dredger"],), "stun", 1))


def declare(seat, name, actions):
    seat.play(Declare(who=seat[name], actions=actions))


def repeat(move, times):
    for _ in range(times):
        move()


def test_twenty_undone_entries_come_back_after_a_players_tap(table):
    gm = table.gm
    hurt(gm, 10)
    repeat(lambda: gm.play(Skip(who=gm.fight.clock.actor)), 10)
    stood = gm.fight
    repeat(gm.undo, 20)
    declare(table.quinn, "Bulwark", 2)
    assert gm.fight.clock.declared == {gm["Bulwark"]: 2}
    assert Browser(gm.user).get("live", gm.pk).context["may_redo"]
    repeat(gm.redo, 20)
    assert gm.fight == stood
    with pytest.raises(Refused, match="nothing to redo"):
        gm.redo()


def test_the_gm_and_that_player_are_told_what_was_set_aside_and_undo_brings_it_back(table):
    gm, words = table.gm, "The GM's Redo takes back: Bulwark declares 2 actions"
    hurt(gm, 1)
    gm.undo()
    declare(table.quinn, "Bulwark", 2)
    table.priya.play(Skip(who=gm["Arc Lamp"]))
    meanwhile = gm.fight
    gm.redo()
    assert (gm.combatant("Dredger").condition.lost, gm.fight.clock.declared) == (1, {})
    assert [words in log(seat) for seat in (gm, table.quinn, table.priya)] == [True, True, False]
    assert "takes back: Arc Lamp skips" in log(table.priya)
    gm.undo()
    assert gm.fight == meanwhile


def test_a_player_who_takes_back_a_tap_leaves_nothing_of_it_to_redo(table):
    gm = table.gm
    hurt(gm, 1)
    gm.undo()
    declare(table.quinn, "Bulwark", 3)
    table.quinn.undo()
    declare(table.quinn, "Bulwark", 2)
    gm.redo()
    assert (gm.combatant("Dredger").condition.lost, gm.encounter.undone) == (1, [])


def test_a_player_may_undo_further_back_than_the_gm_did(table):
    gm = table.gm
    declare(table.quinn, "Bulwark", 3)
    hurt(gm, 1)
    stood = gm.fight
    gm.undo()
    table.quinn.undo()
    declare(table.quinn, "Bulwark", 2)
    repeat(gm.redo, 2)
    assert gm.fight == stood


def test_what_only_a_player_undid_can_be_redone_until_they_choose_again(table):
    gm, quinn = table.gm, table.quinn
    declare(quinn, "Bulwark", 3)
    quinn.undo()
    gm.redo()
    assert gm.fight.clock.declared == {gm["Bulwark"]: 3}
    quinn.undo()
    declare(quinn, "Bulwark", 2)
    with pytest.raises(Refused, match="nothing to redo"):
        gm.redo()


def any_move(table, rng):
    gm, (seat, name) = table.gm, rng.choice([(table.priya, "Arc Lamp"), (table.quinn, "Bulwark")])
    moves = [
        lambda: hurt(gm, 1),
        lambda: gm.write(lambda held: held.strike(rng.randint(1, gm.encounter.head))),
        lambda: gm.play(Skip(who=gm.fight.clock.actor)),
        lambda: gm.encounter.head > 6 and gm.undo(),  # no further back than Start
        gm.redo,
        seat.undo,
        lambda: declare(seat, name, rng.randint(1, 3)),
        lambda: seat.play(Check(gm[name], "perception"), rng=rng),
        lambda: seat.play(Attack(who=gm[name], using=":punch", targets=(gm["Dredger"],)), rng=rng),
    ]
    with suppress(Refused):
        rng.choices(moves, [2, 1, 1, 7, 4, 2, 3, 2, 3])[0]()


@pytest.mark.parametrize("seed", range(4))
def test_no_row_is_ever_changed_or_deleted(table, seed):
    gm, rng, rows = table.gm, Random(seed), []
    hurt(gm, 5)
    for _ in range(60):
        any_move(table, rng)
        earlier, rows = rows, list(gm.encounter.entries.order_by("pk").values())
        assert rows[: len(earlier)] == earlier
    while gm.encounter.head:
        gm.undo()
    assert gm.fight.combatants == {}


@pytest.mark.parametrize("seed", range(4))
def test_a_tangled_journal_undoes_and_redoes_the_same_after_an_import(table, campaign, seed):
    gm, rng = table.gm, Random(seed)
    hurt(gm, 5)
    repeat(lambda: any_move(table, rng), 50)
    there = Sitting(
        import_campaign(export_campaign(campaign, gm.user), gm.user).campaign.encounters.get(), gm.user
    )
    assert log(there) == log(gm)

    def state(seat):
        fight = without_players(seat.fight)
        return fight.clock, fight.struck, {who: each.condition for who, each in fight.combatants.items()}

    for move, more in (("redo", "undone"), ("undo", "head"), ("redo", "undone")):
        while getattr(gm.encounter, more):
            getattr(gm, move)(), getattr(there, move)()
            assert state(there) == state(gm)
        assert not getattr(there.encounter, more)
