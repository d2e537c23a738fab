"""Hero Points that are set aside or bid ahead of a roll. Each figure is worked from the rules."""

import pytest

from rules.engine.core.refusal import Refused
from rules.engine.fight import turns
from rules.engine.fight.effects import TraitChange
from rules.engine.fight.roster import Edit, Join
from rules.engine.fight.rulings import AddEffect
from rules.engine.fight.sight import tell
from rules.engine.fight.state import Fight, Side
from rules.engine.megs.combat.actions import Brace, Hasten
from rules.engine.megs.combat.attack import aim
from rules.engine.megs.combat.maneuvers import OV_SHIFTS
from rules.engine.megs.combat.system import MEGS
from rules.engine.megs.methods import MegsOptions, Method
from tests.factories.megs import KITE, block
from tests.rules.megs.test_fights import PLAYER, Bout


def joined(bout, name, dex, body=8, **more):
    sheet = block(name, [dex, 2, body, 2, 2, 2, 2, 2, 2], hero_points=20)
    bout.do(Join(sheet=sheet, name=name, side=Side.FOES, **{"initiative": 1, **more}))
    return list(bout.fight.combatants)[-1]


@pytest.mark.parametrize(("points", "value", "paid"), [(3, 10, 3), (1, 8, 0)])
@pytest.mark.parametrize("role", ["ov", "rv"])
def test_a_multi_attack_meets_the_best_value_with_hero_points_counted(role, points, value, paid):
    bout = Bout()
    villain, thug = joined(bout, "Villain", 7, 7), joined(bout, "Thug", 8)
    bout.do(Brace(who=villain, **{f"{role}_step": points}))
    attack = bout.kite_attacks(targets=(villain, thug))
    assert getattr(aim(bout.fight, attack), role).aps == value
    bout.do(attack, roll=2)
    assert bout.left(villain)[3] == 20 - paid


# Two shifts make DEX 16 as good as 20 by the formulas, and as 22 to 24 by the tables.
@pytest.mark.parametrize(("method", "best"), [(Method.STANDARD, "Thug"), (Method.TABLES, "Villain")])
@pytest.mark.parametrize("thugs_dex", [17, 21])
def test_a_multi_attack_counts_a_targets_shifts_too(method, best, thugs_dex):
    bout = Bout(MegsOptions(method=method))
    thug, villain = joined(bout, "Thug", thugs_dex), joined(bout, "Villain", 16)
    bout.do(AddEffect(targets=(villain,), name="Weaving", changes=(TraitChange(OV_SHIFTS, 2),)))
    opposer = aim(bout.fight, bout.kite_attacks(targets=(thug, villain))).opposer
    assert bout.fight.combatants[opposer].name == (best if thugs_dex == 21 else "Villain")


def test_nobody_braces_against_an_attacker_they_cannot_see():
    bout = Bout(first="Ox")
    bout.do(Edit(bout.ox, hidden=True))
    bout.do(Brace(who=bout.kite, ov_step=3, rv_step=2))
    before = bout.fight.combatants[bout.kite].condition
    assert aim(bout.fight, bout.ox_attacks()).ov.aps == 9
    bout.do(bout.ox_attacks(), roll=2)
    assert bout.fight.combatants[bout.kite].condition == before


def test_a_hit_with_no_raps_says_so_to_a_player():
    bout = Bout()
    bout.do(bout.kite_attacks(), roll=7)  # needs 5 − 9 + 11, then 6 − 10 + 0 + 1 stops at 0
    (told,) = tell(MEGS, bout.fight, PLAYER, bout.entries[-1:])
    assert "Hit, no damage" in [line.text for line in told.lines]


@pytest.mark.parametrize(
    ("joining", "words"),
    [({"initiative": 12}, "is set already"), ({"copies": 2, "grouped": True}, "shares Kite 1’s roll")],
)
def test_a_bid_that_no_roll_would_count_is_refused(joining, words):
    bout = Bout()
    bout.fight = Fight(MegsOptions(), "salt")
    bout.do(Join(sheet=KITE, name="Kite", side=Side.FOES, **joining))
    bidder = bout.fight.order[-1]
    with pytest.raises(Refused, match=words):
        bout.do(Hasten(who=bidder, points=5))
    bout.do(turns.Start())
    bout.do(Hasten(who=bout.fight.order[0], points=5))
    assert bout.left(bout.fight.order[0])[3] == 25
