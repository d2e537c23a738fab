"""The GM's say: striking out, effects by hand, and the limits on what is typed."""

import pytest
from msgspec.structs import replace

from rules.engine.core.refusal import Refused
from rules.engine.fight.effects import TraitChange
from rules.engine.fight.events import Event
from rules.engine.fight.roster import Edit, Join
from rules.engine.fight.rulings import AddEffect, EndEffect, Harm, SetMeter
from rules.engine.fight.state import Side
from rules.engine.fight.striking import StrikeOut
from rules.engine.fight.summary import summarize
from rules.engine.fight.turns import Declare, Finish, NextRound, Reorder
from rules.engine.weghero.combat.actions import Check, Escape
from rules.engine.weghero.combat.aim import AttackOptions
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.stand_ins import Break
from rules.engine.weghero.combat.system import WEG_HERO
from rules.engine.weghero.combat.using import Use
from tests.rules.fight.game import GM, PLAIN, Game, fighter, power
from tests.rules.weghero.sheet.building import modifier

HUGE = 10**30


def test_striking_out_takes_back_one_entry_and_later_ones_stand():
    game = Game("ABC", C=fighter(extra_stun=82))
    mistake = game.attack("C", damage=25, defense=10)  # 15 STUN, −2D, wounded
    game.attack("C", damage=14, defense=5)  # 9 STUN, −2D, wounded twice
    game.strike(mistake)
    assert (game.stun("C"), game.wound("C"), game.effects("C"), game.up) == (91, 1, ["Shaken"], "C")
    game.refuses("already struck", StrikeOut, entry=mistake, journal=())


def test_striking_out_gives_back_what_the_action_cost_and_undoes_a_knockout():
    game = Game("ABC", A=fighter(power("energy-blast", "4d6", modifier("charges", charges="1"))))
    game.strike(game.attack("C", "energy-blast", 45, 10, given={"push": 2}))
    assert (game.stun("A"), game.stun("C"), game.wound("C"), game.skip(2)) == (30, 30, 0, "BC")
    game.attack("C", "energy-blast")


def test_a_struck_presence_attack_is_no_earlier_try():
    game = Game()
    game.strike(game.attack("B", ":awe"))
    game.skip()
    game.attack("B", ":awe")
    assert set(game.rolled.values()) == {"3d6"}


def test_a_struck_wall_comes_down():
    game = Game(A=fighter(power("force-wall", "3d6")))
    game.strike(game.do(Use, using="force-wall"))
    assert game.order == "AB"


def test_striking_out_a_hit_that_was_healed_leaves_a_later_hit():
    game = Game()
    first, *_ = (game.do(Harm, targets="B", meter="stun", amount=amount) for amount in (10, -10, 8))
    game.strike(first)
    assert game.stun("B") == 30 - 8


def test_two_entries_struck_in_turn_are_each_taken_back_once():
    game = Game()
    first, second, _ = (game.do(Harm, targets="B", meter="stun", amount=amount) for amount in (10, 5, 2))
    game.strike(first)
    game.strike(second)
    assert game.stun("B") == 30 - 2


def test_nobody_dies_of_a_wound_that_is_struck_out():
    game = Game()
    mistake = game.attack("B", damage=15, defense=1, lethal=True)  # a margin of 13
    for _ in range(3):
        game.do(NextRound, faces=(1,))  # 2 is below the three full rounds since
    assert game.wound("B") == 5
    game.strike(mistake)
    assert (game.stun("B"), game.wound("B")) == (30, 0)


def test_a_struck_escape_leaves_the_captive_held():
    game = Game(A=fighter(power("entangle", "1d6")))
    game.attack("B", "entangle", dice={"ocv": 10, "dcv": 0})
    escape = game.do(Escape, captive="B", dice={"escape": 18, "grip": 1})
    assert game.effects("B") == []
    game.strike(escape)
    assert game.effects("B") == ["Entangled"]


def test_a_struck_knockout_raises_the_wall_that_fell_with_it():
    game = Game(A=fighter(power("force-wall", "3d6")))
    game.do(Use, using="force-wall")
    with_wall = game.order
    knockout = game.attack("A", damage=60, defense=30)
    assert game.order == "AB" != with_wall
    game.strike(knockout)
    assert game.order == with_wall


@pytest.mark.parametrize(("turns", "effects"), [(0, ["Slick"]), (2, [])])
def test_an_effect_that_was_cut_short_comes_back_only_if_it_has_time_left(turns, effects):
    game = Game()
    game.do(AddEffect, targets="B", name="Slick", rounds=1)
    ending = game.do(EndEffect, "B", effect=game["B"].effects[0].id)
    game.skip(turns)
    game.strike(replace(ending, events=(Event("ruling"), *ending.events)))
    assert game.effects("B") == effects


def test_only_actions_and_rulings_are_struck_out():
    game = Game()
    game.strike(game.do(Harm, targets="AB", meter="stun", amount=7))
    assert (game.stun("A"), game.stun("B")) == (30, 30)
    for entry in (game.entries[0], game.entries[-1]):
        game.refuses("Only an action or a ruling", StrikeOut, entry=entry, journal=())


def test_the_gms_own_effects_add_up_until_ended():
    game = Game()
    for _ in range(2):
        game.do(
            AddEffect, targets="A", name="Slick", changes=(TraitChange("dex", -1), TraitChange("damage", 3))
        )
    game.attack("B", damage=0)
    assert (game.rolled["ocv"], game.rolled["damage"]) == ("2d6+1", "5d6")
    game.do(EndEffect, "A", effect=game["A"].effects[0].id)
    assert game.pool("A", "dcv") == "2d6+2"


def test_the_summary_counts_what_stands():
    game = Game()
    game.strike(game.attack("B", damage=19, defense=10))
    game.attack("A", damage=13, defense=10)
    game.attack("B", damage=60, defense=30)
    game.do(Finish)
    summary = summarize(WEG_HERO, game.fight, GM, game.entries)
    assert (summary.rounds, summary.winner) == (2, Side.HEROES)
    assert [(tally.dealt, tally.taken) for tally in summary.tallies] == [(30, 3), (3, 30)]
    assert [(moment.round, moment.subject) for moment in summary.moments] == [(2, "B")]


def test_wounds_can_carry_to_the_next_fight_and_stun_does_not():
    game = Game()
    game.attack("B", damage=25, defense=10)
    game.join("X", carried=game["B"].condition)
    assert (game.stun("X"), game.wound("X")) == (30, 1)


def punch(**fields):
    return Attack, {"using": ":punch", "targets": "B", **fields}


@pytest.mark.parametrize("number", [HUGE, -HUGE])
@pytest.mark.parametrize(
    ("field", "command"),
    [
        ("amount", lambda n: (Harm, {"targets": "B", "meter": "stun", "amount": n})),
        ("value", lambda n: (SetMeter, {"meter": "stun", "value": n})),
        ("actions", lambda n: (Declare, {"step": n})),
        ("initiative", lambda n: (Reorder, {"initiative": n})),
        ("initiative", lambda n: (Join, {"sheet": PLAIN, "name": "X", "side": Side.FOES, "initiative": n})),
        ("copies", lambda n: (Join, {"sheet": PLAIN, "name": "X", "side": Side.FOES, "copies": n})),
        ("rounds", lambda n: (AddEffect, {"targets": "B", "name": "X", "rounds": n})),
        (
            "changes",
            lambda n: (AddEffect, {"targets": "B", "name": "X", "changes": (TraitChange("dcv", n),)}),
        ),
        ("difficulty", lambda n: (Check, {"trait": "dex", "difficulty": n})),
        ("defense", lambda n: (Break, {"using": ":punch", "thing": "Door", "defense": n})),
        ("pips", lambda n: punch(using=":improvised", pips=n)),
        ("kg", lambda n: punch(using=":throw", kg=n)),
        ("push", lambda n: punch(using=":throw", kg=10**6, circumstances=AttackOptions(push=n))),
        ("ocv", lambda n: punch(circumstances=AttackOptions(ocv=n))),
        ("range", lambda n: punch(circumstances=AttackOptions(range=n))),
        ("target_number", lambda n: punch(circumstances=AttackOptions(target_number=n))),
        ("dcv", lambda n: punch(dice={"dcv": n})),
        ("name", lambda _: (Edit, {"name": "x" * 101})),
        ("name", lambda _: punch(using=":throw", name="x" * 101)),
        ("detail", lambda _: (AddEffect, {"targets": "B", "name": "X", "detail": "x" * 501})),
    ],
)
def test_input_past_a_limit_is_refused_beside_its_field(field, command, number):
    kind, fields = command(number)
    with pytest.raises(Refused) as refusal:
        Game().do(kind, **fields)
    assert refusal.value.field == field
