"""Each figure here is worked from the rules, in the comment or the sum beside it."""

from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.core.refusal import Refused, Unreadable
from rules.engine.fight import play, rulings, turns
from rules.engine.fight.changes import parts_to_reach, with_parts
from rules.engine.fight.effects import TraitChange
from rules.engine.fight.rolls import Dice
from rules.engine.fight.roster import Edit, Join
from rules.engine.fight.seat import Seat
from rules.engine.fight.sight import see, tell
from rules.engine.fight.state import Fight, Side, TableSettings
from rules.engine.fight.striking import StrikeOut
from rules.engine.megs.combat.actions import Brace, Check, Dodge, Hasten, Recover
from rules.engine.megs.combat.attack import Attack, aim
from rules.engine.megs.combat.maneuvers import MANEUVERS, multi_attack_shifts, team_attack_shifts
from rules.engine.megs.combat.system import MEGS
from rules.engine.megs.methods import MegsOptions, Method
from rules.engine.megs.sheet.block import AttackKind
from rules.engine.megs.sheet.blockfile import check_block
from rules.engine.megs.sheet.values import initiative_of, with_initiative
from tests.factories.megs import KITE, OX, block

GM, PLAYER = Seat(gm=True), Seat(players=frozenset([1]))


class Bout:
    def __init__(self, rules=None, oxen=1, first="Kite"):
        self.fight = Fight(rules or MegsOptions(), "salt", TableSettings(players_act=True))
        self.entries = []
        self.do(
            Join(sheet=KITE, name="Kite", side=Side.HEROES, player=1, initiative=9 if first == "Kite" else 0)
        )
        self.do(Join(sheet=OX, name="Ox", side=Side.FOES, copies=oxen, initiative=5))
        self.kite, *self.oxen = self.fight.combatants
        self.ox = self.oxen[0]
        self.do(turns.Start())

    def do(self, command, earlier=(), **typed):
        dice = Dice(Random(1), typed, earlier=earlier)
        outcome = play.apply(MEGS, self.fight, command, dice)
        self.fight = outcome.fight
        entry = play.entry_for(self.fight, outcome.events, dice, outcome.changes)
        self.entries.append(msgspec.structs.replace(entry, number=len(self.entries) + 1))

    def kite_attacks(self, using="physical", **more):
        return Attack(who=self.kite, using=using, **{"targets": (self.ox,), **more})

    def ox_attacks(self, **more):
        return Attack(who=self.ox, using="physical", targets=(self.kite,), **more)

    def status(self, who):
        return MEGS.status(self.fight, self.fight.combatants[who])

    def left(self, who):
        return [meter.now for meter in self.status(who).meters]

    def state(self, who):
        return [tag.label for tag in self.status(who).tags]


@pytest.mark.parametrize(
    ("how", "roll", "left"),
    [
        ({}, 6, [8, 4, 3]),  # needs 5 − 9 + 11 = 7
        ({}, 12, [8 - (6 - 10 + 5 + 1), 4, 3]),
        ({"using": "mental"}, 7, [8, 4 - (6 - 4 + 0 + 1), 3]),  # 3 − 7 + 11 = 7
        ({"using": "mystical"}, 11, [8, 4, 3 - (3 - 3 + 2)]),  # 2 − 4 + 11 = 9
        ({"using": "zap"}, 9, [8 - (12 - 10 + 1 + 2), 4, 3]),  # 5 − 8 + 11 = 8
        (
            {"using": "bolt", "kind": AttackKind.MENTAL},
            6,
            [8, 0, 3],
        ),  # 3 − 8 + 11 = 6; 8 − 4 + 1, and bashing stops at 0
        ({"ev": "bolt"}, 10, [8 - (8 - 10 + 3 + 1), 4, 3]),
        ({"maneuver": "critical-blow"}, 12, [8 - (6 - 4 + 1 + 1), 4, 3]),  # OV 9, so 11; RV 4
        ({"team": 3}, 7, [8 - (6 - 10 + 4 + 1), 4, 3]),  # OV 1, so 3
        ({"unskilled": True}, 19, [8 - (6 - 14 + 8 + 1), 4, 3]),  # OV 9, so 11
        ({"av_points": 2, "ev_points": 6}, 5, [8 - (12 - 10 + 0 + 2), 4, 3]),  # 5 − 11 + 11 = 5
        ({"av_points": 9}, 2, [8, 4, 3]),  # double 1s
    ],
)
def test_an_attack(how, roll, left):
    bout = Bout()
    bout.do(bout.kite_attacks(**how), roll=roll)
    assert bout.left(bout.ox) == left
    assert bout.left(bout.kite)[3] == 30 - how.get("av_points", 0) - how.get("ev_points", 0)


def test_underground_opposes_two_rolls_and_grades_the_result():
    bout = Bout(MegsOptions(method=Method.UNDERGROUND))
    bout.do(bout.kite_attacks(), roll=12, opposing=9)  # (9 + 12) − (5 + 9) = 7; 6 + 7 − 10 = 3
    assert bout.left(bout.ox)[0] == 5
    assert "Grade B · 3 RAPs" in str(tell(MEGS, bout.fight, GM, bout.entries[-1:]))


def test_a_multi_attack_is_one_roll_against_the_best_values():
    bout = Bout(oxen=2)
    bout.do(rulings.AddEffect(targets=(bout.oxen[1],), name="Alert", changes=(TraitChange("dex", 2),)))
    bout.do(bout.kite_attacks("zap", targets=tuple(bout.oxen)), roll=13)  # OV 7 + 2, so 12; RV 10 + 2
    assert [bout.left(ox)[0] for ox in bout.oxen] == [8 - (12 - 12 + 1 + 2)] * 2


def test_shifts_for_crowds_and_teams():
    assert [multi_attack_shifts(n) for n in (1, 2, 3, 4, 5, 8, 9, 15, 16, 125)] == [
        0,
        1,
        2,
        2,
        3,
        3,
        4,
        4,
        5,
        7,
    ]
    assert [team_attack_shifts(n) for n in (1, 2, 3, 4, 5, 8, 9, 50)] == [0, -1, -2, -2, -3, -3, -4, -4]


@pytest.mark.parametrize(
    ("how", "field"),
    [
        ({"av_points": 10}, "av_points"),
        ({"ev_points": -1}, "ev_points"),
        ({"ov_points": 1}, "ov_points"),
        ({"ov_shifts": 31}, "ov_shifts"),
        ({"team": 0}, "team"),
        ({"targets": ()}, "targets"),
        ({"av": "nothing"}, "av"),
    ],
)
def test_refusals_name_their_field(how, field):
    bout = Bout()
    with pytest.raises(Refused) as refusal:
        bout.do(bout.kite_attacks(**how))
    assert refusal.value.field == field


def test_last_ditch_defense_is_chosen_before_the_raps_land():
    bout, name = Bout(first="Ox"), "last-ditch.{}".format
    with pytest.raises(play.Paused) as paused:
        bout.do(bout.ox_attacks(), roll=15)  # 9 − 5 + 11 = 15; 12 − 5 + 0 + 2 = 9 RAPs
    rolls = paused.value.so_far.rolls
    assert (rolls[-1].choice, rolls[-1].who, rolls[-1].code) == (True, bout.kite, "0 to 5")
    with pytest.raises(Refused, match="0 to 5"):
        bout.do(bout.ox_attacks(), rolls, **{name(bout.kite): 6})
    bout.do(bout.ox_attacks(), rolls, **{name(bout.kite): 5})
    assert bout.left(bout.kite) == [1, 5, 6, 25]
    bout.do(StrikeOut(bout.entries[-1], tuple(bout.entries)))
    assert bout.left(bout.kite) == [5, 5, 6, 30]


@pytest.mark.parametrize(
    ("order", "killing", "roll", "body", "points", "state"),
    [
        ("to-stand", False, 15, 1, 25, []),
        ("to-stand", False, 16, 0, 30, ["Unconscious"]),  # 10 RAPs: cancelling 5 would not be enough
        ("never", True, 15, -4, 30, ["Dying"]),
        ("never", True, 16, -5, 30, ["Dying"]),
        ("never", True, 17, -6, 30, ["Dead"]),
    ],
)
def test_falling(order, killing, roll, body, points, state):
    bout = Bout(first="Ox")
    bout.do(Brace(who=bout.kite, last_ditch=order))
    bout.do(bout.ox_attacks(killing=killing), roll=roll)
    assert (bout.left(bout.kite), bout.state(bout.kite)) == ([body, 5, 6, points], state)


def test_points_set_aside_are_spent_on_the_next_attack_alone():
    bout = Bout(first="Ox")
    bout.do(Brace(who=bout.kite, ov_step=3, rv_step=20))
    action = aim(bout.fight, bout.ox_attacks()).action
    assert (action.ov, action.rv) == (12, 10)
    bout.do(bout.ox_attacks(), roll=17)
    assert bout.left(bout.kite) == [5, 5, 6, 22]
    assert aim(bout.fight, bout.ox_attacks()).action.ov == 9


def test_a_player_cannot_spend_the_defenders_points():
    bout = Bout()
    PLAYER.check(bout.fight, bout.kite_attacks(av_points=1))
    with pytest.raises(Refused, match="Only the GM"):
        PLAYER.check(bout.fight, bout.kite_attacks(rv_points=1))


@pytest.mark.parametrize(("acrobatic", "ov", "shifts"), [(False, 9, 1), (True, 13, 0)])
def test_a_dodge_lasts_until_the_next_turn(acrobatic, ov, shifts):
    bout = Bout()
    bout.do(Dodge(who=bout.kite, acrobatic=acrobatic))
    action = aim(bout.fight, bout.ox_attacks()).action
    assert (action.ov, action.ov_shifts) == (ov, shifts)
    bout.do(turns.Skip(who=bout.ox))
    assert (bout.fight.clock.actor, bout.fight.combatants[bout.kite].effects) == (bout.kite, ())


def test_initiative_is_rolled_each_round_and_points_count_once():
    bout = Bout(first="Ox")
    bout.do(Hasten(who=bout.kite, points=12))
    totals = []
    for _ in range(2):
        bout.do(turns.NextRound())
        totals.append(bout.fight.combatants[bout.kite].initiative)
    assert 33 <= totals[0] <= 42  # 9 + 7 + 4 + 12 + 1D10
    assert 21 <= totals[1] <= 30
    assert bout.left(bout.kite)[3] == 18


def test_heroes_win_ties_and_have_one_action():
    bout = Bout(first="Ox")
    bout.do(turns.NextRound(), **{f"initiative-2.{bout.kite}": 21, f"initiative-2.{bout.ox}": 21})
    assert bout.fight.clock.actor == bout.kite
    with pytest.raises(Refused, match="one action"):
        bout.do(turns.Declare(who=bout.kite, actions=2))


def test_initiative_counts_what_the_rules_name():
    quick = block(
        "Quick",
        [8, 2, 2, 7, 2, 2, 4, 2, 2],
        powers=[{"name": "Super Speed", "aps": 5}],
        skills=[{"name": "Martial artist", "aps": 6}],
        advantages="Scholar, Lightning Reflexes",
    )
    assert initiative_of(quick).aps == 19 + 5 + 2 + 2
    assert initiative_of(with_initiative(quick, 23)).aps == 23


@pytest.mark.parametrize(
    ("start", "desperate", "roll", "body", "points"),
    [
        (0, False, 3, 0, 30),  # needs 0 − 5 + 11 = 6
        (0, True, 6, 5, 15),
        (-3, False, 11, -3 + (5 - 3 + 2), 30),  # needs 3 − 5 + 11 = 9
        (-3, True, 19, 0, 29),
    ],
)
def test_recovery(start, desperate, roll, body, points):
    bout = Bout()
    bout.do(rulings.SetMeter(who=bout.kite, meter="body", value=start))
    bout.do(Recover(who=bout.kite, pool="body", desperate=desperate), roll=roll)
    assert bout.left(bout.kite) == [body, 5, 6, points]


def test_one_desperation_recovery_a_round():
    bout = Bout()
    bout.do(rulings.SetMeter(who=bout.kite, meter="body", value=1))
    bout.do(Recover(who=bout.kite, pool="body", desperate=True), roll=2)
    with pytest.raises(Refused, match="already"):
        bout.do(Recover(who=bout.kite, pool="body", desperate=True))


def test_a_check_against_a_difficulty():
    bout = Bout()
    bout.do(Check(who=bout.kite, av="acro", ov=5, rv=5), roll=15)  # needs 12; 4 − 5 + 3
    assert "2 RAPs" in str(tell(MEGS, bout.fight, GM, bout.entries[-1:]))


@pytest.mark.parametrize("method", Method)
def test_a_player_learns_none_of_a_foes_numbers(method):
    bout = Bout(MegsOptions(method=method))
    bout.do(bout.kite_attacks(), roll=11, opposing=9)
    bout.do(bout.ox_attacks(), roll=3, opposing=19)
    seen = str(see(MEGS, bout.fight, PLAYER, bout.entries[-2:]))
    assert "Hit" in seen
    for secret in (
        "Skin Armor",
        "RV 10",
        "OV 5",
        "STR 12",
        "AV 5",
        "RAP",
        "Target number",
        "needs 1",
        "Total",
    ):
        assert secret not in seen
    bout.do(Edit(who=bout.ox, revealed=True))
    assert "Skin Armor" in str(see(MEGS, bout.fight, PLAYER, bout.entries))


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.sampled_from(Method), st.lists(st.tuples(st.sampled_from(["", *MANEUVERS]), st.integers(2, 30))))
def test_any_fight_stores_undoes_and_strikes_out_whole(method, blows):
    bout = Bout(MegsOptions(method=method), oxen=2)
    bout.do(Brace(who=bout.kite, last_ditch="to-stand"))
    start, first = bout.fight, len(bout.entries)
    for maneuver, roll in blows:
        if who := bout.fight.clock.actor:
            target = bout.ox if who == bout.kite else bout.kite
            attack = Attack(
                who=who, using="physical", targets=(target,), maneuver=maneuver, killing=roll > 20
            )
            bout.do(attack, roll=roll)
    assert msgspec.json.decode(msgspec.json.encode(bout.fight), type=MEGS.fight_type) == bout.fight
    assert with_parts(MEGS, bout.fight, parts_to_reach(start, bout.fight)) == start
    for entry in bout.entries[first:]:
        bout.do(StrikeOut(entry, tuple(bout.entries)))
    assert (bout.left(bout.kite), bout.left(bout.ox)) == ([5, 5, 6, 30], [8, 4, 3])


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"stats": {"dex": -1}}, "from 0 to 200"),
        ({"stats": {"dexx": 1}}, "not known"),
        ({"format": "megs/2"}, "newer"),
        ({"attacks": [{"name": "Zap", "av": "gone"}]}, "not an attribute"),
    ],
)
def test_a_bad_stat_block_names_the_cause(more, cause):
    with pytest.raises(Unreadable, match=cause):
        check_block({"format": "megs/1", "name": "Kite", **more})


@pytest.mark.parametrize(
    ("hidden", "title"), [(False, "Kite attacks several physically"), (True, "Kite attacks Ox 1 physically")]
)
def test_a_multi_attack_is_one_deed_that_betrays_nobody(hidden, title):
    bout = Bout(oxen=2)
    bout.do(Edit(bout.oxen[1], hidden=hidden))
    bout.do(bout.kite_attacks(targets=tuple(bout.oxen)), roll=12)
    (told,) = tell(MEGS, bout.fight, PLAYER, bout.entries[-1:])
    assert [line.text for line in told.lines if line.style == "title"] == [title]
