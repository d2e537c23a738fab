"""The modifiers that change play, and frameworks."""

import pytest

from rules.engine.fight.roster import Refresh
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.overruling import SetCharges, TakeFocus
from rules.engine.weghero.combat.using import Switch
from tests.rules.fight.game import Game, fighter, power
from tests.rules.weghero.sheet.building import modifier

ELEVEN = modifier("activation-roll", roll="11")  # needs 10


def blaster(*modifiers, names="AB", **game):
    return Game(names, A=fighter(power("energy-blast", "4d6", *modifiers, id="blast")), **game)


@pytest.mark.parametrize(
    ("armor", "defense"),
    [
        ((), "1d6+2"),
        ([power("armor", "2d6", protects="ed")], "2d6+2"),
        ([power("armor", "2d6", "hardened", protects="ed")], "3d6+2"),
    ],
)
def test_armor_piercing_halves_what_is_not_hardened_rounding_up(armor, defense):
    game = blaster("armor-piercing", B=fighter(*armor))
    game.attack("B", "blast")
    assert game.rolled["defense"] == defense


@pytest.mark.parametrize(
    ("powers", "ticked", "defense", "stun", "effects"),
    [
        ((), False, 12, 18, []),
        ((), False, 11, 18, ["Shaken"]),
        ((), True, 0, 30, []),
        ([power("force-field", "1d6")], False, 0, 30, []),
    ],
)
def test_an_nnd_is_all_or_nothing(powers, ticked, defense, stun, effects):
    game = blaster({"key": "no-normal-defense", "name": "Force Field"}, B=fighter(*powers))
    game.attack("B", "blast", 12, defense, given={"immune": (game.ids["B"],) * ticked})
    assert (game.stun("B"), game.effects("B")) == (stun, effects)


@pytest.mark.parametrize(("ocv", "stuns"), [(4, (30, 30)), (5, (26, 24))])
def test_an_area_rolls_once_against_five(ocv, stuns):
    game = blaster("area-of-effect", names="ABC")
    game.attack("BC", "blast", 14, 10, dice={"ocv": ocv, "defense.{C}": 8})
    assert (game.stun("B"), game.stun("C")) == stuns


@pytest.mark.parametrize(("over", "hits"), [(-1, 0), (0, 1), (2, 1), (3, 2), (6, 3), (12, 3)])
def test_autofire_hits_again_for_each_full_three(over, hits):
    game = blaster(modifier("autofire", shots="3"))
    game.attack("B", "blast", dice={"ocv": 5 + over, "dcv": 5})
    assert game.stun("B") == 30 - hits * (12 - 9)


@pytest.mark.parametrize(("roll", "stun"), [(9, 30), (10, 25)])
def test_an_activation_roll(roll, stun):
    game = blaster(ELEVEN)
    game.attack("B", "blast", 15, 10, dice={"activation.{A}.blast": roll})
    assert (game.stun("B"), game.up) == (stun, "B")


@pytest.mark.parametrize(("face", "defense", "stun"), [(3, "3d6", 22), (4, "5d6", 26)])
def test_defenses_make_their_activation_roll_against_each_attack(face, defense, stun):
    halving = power("damage-reduction", None, ELEVEN, options={"share": "50"})
    game = Game(B=fighter(power("armor", "2d6", ELEVEN), halving))
    game.attack("B", damage=18, defense=10, faces=(face,))
    assert (game.rolled["defense"], game.stun("B")) == (defense, stun)


def test_charges_count_down_a_shot_at_a_time():
    game = blaster(
        modifier("autofire", shots="3"), modifier("charges", charges="4"), B=fighter(extra_stun=82)
    )
    for stun in (91, 88):
        game.attack("B", "blast", dice={"ocv": 18, "dcv": 3, "defense": 9})
        assert game.stun("B") == stun
        game.skip()
    game.refuses("no charges left", Attack, using="blast", targets="B")
    game.do(SetCharges, power="blast", left=1)
    game.attack("B", "blast")


@pytest.mark.parametrize(
    ("limit", "faces", "dice"),
    [(modifier("charges", charges="1"), (3, 3), ["5d6", "3d6"]), (ELEVEN, (3, 4), ["3d6", "5d6"])],
)
def test_a_hand_weapons_limits_go_by_the_blow(limit, faces, dice):
    game = Game(A=fighter(power("hand-to-hand-attack", "2d6", limit)))
    for face, expected in zip(faces, dice, strict=True):
        game.attack("B", damage=0, faces=(face,))
        assert game.rolled["damage"] == expected
        game.skip()


def test_a_focus_takes_all_its_powers_with_it():
    powers = power("energy-blast", "4d6", focus="f"), power("armor", "2d6", focus="f")
    game = Game(A=fighter(*powers, foci=[{"id": "f", "name": "Suit"}]))
    game.do(TakeFocus, focus="Suit")
    assert game.pool("A", "pd") == "3d6"
    game.refuses("Suit has been taken", Attack, using="energy-blast", targets="B")
    game.do(TakeFocus, focus="Suit", taken=False)
    assert game.pool("A", "pd") == "5d6"


@pytest.mark.parametrize(
    ("multiplier", "ticked", "lost"), [("double", 0, 7), ("double", 1, 14), ("one-and-a-half", 1, 10)]
)
def test_a_ticked_vulnerability_multiplies_stun(multiplier, ticked, lost):
    weakness = {"key": "vulnerability", "subject": "Fire", "options": {"multiplier": multiplier}}
    game = Game(B=fighter(disadvantages=[weakness]))
    game.attack("B", damage=17, defense=10, given={"vulnerable": ((game.ids["B"], 0),) * ticked})
    assert (game.stun("B"), game.pool("B", "dex")) == (30 - lost, "2d6")


@pytest.mark.parametrize(("stun_per_pip", "cost"), [(1, 2), (5, 10)])
def test_extra_end_is_paid_for_each_use_or_each_round_on(stun_per_pip, cost):
    triple = modifier("extra-end", multiplier="x3")
    game = blaster(
        triple, B=fighter(power("force-field", "1d6", triple)), rules={"stun_per_pip": stun_per_pip}
    )
    game.attack("B", "blast", 0)
    assert (game.stun("A"), game.stun("B")) == (30 - cost, 30)
    game.skip()
    assert (game.stun("A"), game.stun("B")) == (30 - cost, 30 - cost)


def test_a_linked_power_lands_on_the_same_hit():
    game = Game(
        A=fighter(power("energy-blast", "4d6"), power("flash", "2d6", "linked", linked_to="energy-blast"))
    )
    game.attack("B", "energy-blast")
    assert game.effects("B") == ["Shaken", "Blinded"]


def multipower(*slots):
    return fighter(frameworks=[{"kind": "multipower", "name": "Kit", "points": 60, "slots": slots}])


KIT = multipower(
    power("energy-blast", "4d6", slot="flexible"), power("flash", "4d6"), power("force-field", "2d6")
)


def test_slots_stay_within_the_reserve():
    game = Game(A=KIT)
    assert game.pool("A", "pd") == "5d6"
    game.refuses("61 points", Switch, on=("energy-blast", "force-field"), dialed={"energy-blast": 11})
    game.do(Switch, on=("energy-blast", "force-field"), dialed={"energy-blast": 10})
    game.attack("B", "energy-blast")
    assert game.rolled["damage"] == "3d6+1"


def test_a_fresh_sheet_leaves_the_switches_alone():
    game = Game(A=KIT)
    game.do(Switch, on=("flash",))
    game.do(Refresh, sheet=KIT)
    assert game["A"].condition.on == ("flash",)


def test_an_attack_of_hundreds_of_blows_is_refused():
    links = [power("energy-blast", "1d6", id=f"l{n}", linked_to="gun") for n in range(10)]
    gun = power("energy-blast", "1d6", modifier("autofire", {"more-shots": 2}, shots="5"), id="gun")
    Game(A=fighter(gun, *links)).refuses("up to 200 blows .* is 220", Attack, using="gun", targets="B")
