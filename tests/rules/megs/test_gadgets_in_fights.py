"""Gadgets in a fight. `arena.py` has the sums."""

import pytest

from rules.engine.core.refusal import Refused
from rules.engine.fight.board.moving import OutOfReach
from rules.engine.fight.roster import Edit
from rules.engine.fight.striking import StrikeOut
from rules.engine.megs.combat.actions import Brace
from rules.engine.megs.combat.attack import Attack, aim
from rules.engine.megs.combat.gadgets import Ready, Repair
from rules.engine.megs.combat.system import MEGS
from rules.engine.megs.tactics.sensible import SensibleTactics
from tests.rules.fight.game import GM, PLAYER
from tests.rules.megs.arena import MENU, Arena, listed, someone

PLAIN = someone()
GUN = {"id": "gun", "name": "Gun", "stats": {"body": 4}, "ev": 7, "range": 3, "shots": 2, "reliability": 3}
SUIT = {
    "id": "suit",
    "name": "Suit",
    "stats": {"str": 9, "body": 8},
    "substitutes": ["str", "body"],
    "powers": [{"key": "skin-armor", "aps": 3}],
    "can_be_taken": False,
}


@pytest.mark.parametrize(
    ("gun", "skills", "av"),
    [({}, "", 5), ({"av": 3}, "", 3), ({"av": 3}, "weaponry 8", 8), ({}, "martial-artist 9", 5)],
)
def test_a_gadgets_ev_is_an_attack(gun, skills, av):
    arena = Arena(someone(skills=skills, gadgets=[GUN | gun]), PLAIN)
    assert arena.values(arena.by_a("gun-ev")) == (av, 5, 7, 5)


def test_its_abilities_replace_the_users_and_never_add():
    arena = Arena(someone("skin-armor 2", "weaponry 9", gadgets=[SUIT]), PLAIN)
    assert arena.values(arena.by_a()) == (5, 5, 9, 5)
    assert aim(arena.fight, arena.by_b()).resisting == "RV 11 (Suit BODY 8, Suit’s Skin Armor +3)"


def test_its_range_is_measured():
    arena = Arena(someone(gadgets=[GUN]), PLAIN, east=(10, 35))
    with pytest.raises(OutOfReach, match="Gun reaches 24 m"):
        arena.do(arena.by_a("gun-ev"))


def test_it_runs_out_of_shots_and_is_reloaded():
    arena = Arena(someone(gadgets=[GUN]), PLAIN)
    for stock in ("2 shots left", "1 shot left"):
        assert arena.options(arena.a)["Gun"].stock == stock
        arena.do(arena.by_a("gun-ev"), roll=4)
        arena.turn_of(arena.a)
    with pytest.raises(Refused, match="no shots left"):
        arena.do(arena.by_a("gun-ev"))
    arena.do(MENU.command(arena.fight, arena.a, arena.options(arena.a)["Reload Gun"], (), {}))
    assert arena.options(arena.a)["Gun"].stock == "2 shots left"


def test_a_low_first_throw_fails_it_even_if_the_dice_roll_on():
    class Faces:
        faces = iter([2, 2, 9, 8])

        def randint(self, least, most):
            return next(self.faces)

    arena = Arena(someone(gadgets=[GUN | {"reliability": 5}]), PLAIN)
    arena.do(arena.by_a("gun-ev"), rng=Faces())
    assert (arena.lost(arena.b), arena.labels(arena.a)) == ({}, ["Gun has failed"])
    assert "A: Gun has failed: 4 is not over 5" in arena.words()


def test_it_is_repaired_against_its_aps():
    arena = Arena(someone(skills="gadgetry 8", gadgets=[GUN]), PLAIN)
    arena.do(arena.by_a("gun-ev"), roll=3)
    for roll, labels in (9, ["Gun has failed"]), (10, []):  # needs 7 − 8 + 11
        arena.turn_of(arena.a)
        assert "Repair Gun" in arena.options(arena.a)
        arena.do(Repair(who=arena.a, ability="gun-ev"), roll=roll)
        assert arena.labels(arena.a) == labels


def test_take_away_disarms_and_does_no_damage():
    arena = Arena(someone("lightning 9"), someone(gadgets=[SUIT | {"substitutes": [], "powers": []}, GUN]))
    arena.do(arena.by_a("lightning", maneuver="take-away"), roll=11)  # needs 9 − 9 + 11, and 9 − 7 RAPs
    assert (arena.lost(arena.b), arena.labels(arena.b)) == ({}, ["Gun is taken away"])
    assert "Gun" not in arena.options(arena.b)
    arena.do(Ready(who=arena.b, gadget="gun"))
    assert "Gun" in arena.options(arena.b)


@pytest.mark.parametrize(("roll", "rv"), [(13, 8 + 3), (14, 5)])  # needs 7, so 9 − 8 + 6 or 7 RAPs
def test_a_gadget_breaks_at_as_many_raps_as_its_body(roll, rv):
    arena = Arena(someone("lightning 9"), someone(gadgets=[SUIT]))
    arena.do(arena.by_a("lightning", gadget="suit"), roll=roll)
    assert (arena.lost(arena.b), arena.values(arena.by_a())[3]) == ({}, rv)
    arena.do(StrikeOut(entry=arena.entries[-1], journal=tuple(arena.entries)))
    assert arena.values(arena.by_a())[3] == 8 + 3


def offered(arena, seat):
    fields = MENU.target_fields(arena.fight, arena.a, arena.options(arena.a)["Physical"], [arena.b], seat, {})
    return [key for field in fields for key, _ in field.choices if key]


def test_a_player_is_offered_only_the_gadgets_that_they_have_seen_used():
    arena = Arena(PLAIN, someone(gadgets=[SUIT, GUN]))
    assert (offered(arena, GM), offered(arena, PLAYER)) == (["suit", "gun"], [])
    arena.turn_of(arena.b)
    arena.do(arena.by_b("gun-ev"), roll=6)
    assert offered(arena, PLAYER) == ["gun"]
    PLAYER.check(arena.fight, arena.by_a(gadget="gun"))
    arena.do(StrikeOut(entry=arena.entries[-1], journal=tuple(arena.entries)))
    assert offered(arena, PLAYER) == []
    arena.do(Edit(arena.b, revealed=True))
    assert offered(arena, PLAYER) == ["suit", "gun"]


@pytest.mark.parametrize("hidden", ["b", "c"], ids=["its user", "its target"])
def test_a_gadget_used_out_of_sight_stays_unknown(hidden):
    arena = Arena(PLAIN, someone(gadgets=[GUN]), PLAIN)
    arena.do(Edit(getattr(arena, hidden), hidden=True))
    arena.turn_of(arena.b)
    arena.do(Attack(who=arena.b, using="gun-ev", targets=(arena.c,)), roll=6)
    arena.do(Edit(getattr(arena, hidden), hidden=False))
    assert offered(arena, PLAYER) == []


@pytest.mark.parametrize("gadgets", [[], [GUN]])
@pytest.mark.parametrize("going_for", [{"gadget": "gun"}, {"maneuver": "take-away"}])
def test_going_for_an_unseen_gadget_is_refused_alike_whether_or_not_there_is_one(gadgets, going_for):
    arena = Arena(PLAIN, someone(gadgets=gadgets))
    with pytest.raises(Refused, match=r"^You have seen no such gear on B\. Ask the GM\.$"):
        PLAYER.check(arena.fight, arena.by_a(**going_for))


SMOKE = {"id": "smoke", "name": "Smoke bombs", "stats": {"body": 1}, "powers": listed("fog 6")}


def test_a_gadget_conceals_nobody_until_it_is_used():
    arena = Arena(PLAIN, someone(gadgets=[SMOKE]))

    def concealment():
        tags = MEGS.status(arena.fight, arena[arena.b]).tags
        return aim(arena.fight, arena.by_a()).ov_shifts.total, [f"{tag.label} {tag.detail}" for tag in tags]

    assert concealment() == (0, [])
    [use] = MENU.out_of_turn_actions(arena.fight, arena.b)
    arena.do(use.command)
    assert concealment() == (2, ["Concealed by Smoke bombs’s Fog, +2 CS"])
    assert (arena.words(PLAYER), offered(arena, PLAYER)) == (["B uses Smoke bombs"], ["smoke"])
    assert MENU.out_of_turn_actions(arena.fight, arena.b) == []
    for on, shifts in (False, 0), (True, 2):
        arena.do(Brace(who=arena.b, switch="fog", on=on))
        assert concealment()[0] == shifts


def test_concealing_gear_that_is_added_to_a_sheet_starts_unused():
    arena = Arena(PLAIN, PLAIN)
    assert MEGS.refitted(someone(gadgets=[SMOKE]), arena[arena.b].condition, PLAIN).off == ("fog",)


def test_the_tactics_use_concealing_gear_first():
    arena = Arena(someone(gadgets=[SMOKE]), PLAIN)
    assert Brace(who=arena.a, switch="fog", on=True) in SensibleTactics().prepare(arena.fight, arena[arena.a])


def test_a_flier_whose_gadget_is_lost_cannot_fly():
    pack = {"id": "pack", "name": "Pack", "stats": {"body": 1}, "powers": listed("flight 6")}
    arena = Arena(someone("lightning 9"), someone(gadgets=[pack]), east=(10, 30))

    def ways():
        [by, _] = MENU.fields(arena.fight, arena.b, arena.options(arena.b)["Move"], GM)
        return [key for key, _ in by.choices]

    assert "flight" in ways()
    arena.do(arena.by_a("lightning", gadget="pack"), roll=10)
    assert "flight" not in ways()


def test_a_blow_with_a_gadgets_str_uses_no_shot():
    arena = Arena(someone(gadgets=[SUIT | {"ev": 4, "shots": 1}]), PLAIN)
    arena.do(arena.by_a(), roll=11)
    assert (arena.lost(arena.b), arena[arena.a].condition.fired) == ({"body": 9 - 5}, {})
