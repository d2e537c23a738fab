"""Sheets far past any real hero: an action that is too large is refused, and the panel stays short."""

from random import Random

import pytest
from msgspec.structs import replace

from rules.engine.fight.limits import MOST_REPEATS
from rules.engine.weghero.combat import powers
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.menu.stance import MOST_STRENGTHS, stance
from rules.engine.weghero.combat.using import Switch
from rules.engine.weghero.combat.ways import movement_powers
from rules.engine.weghero.dice import Pool, Term
from rules.engine.weghero.fighter import Ability, Effect, Reserve
from tests.rules.fight.game import Game, fighter, power
from tests.rules.weghero.sheet.building import modifier

HIT = {"ocv": 99, "dcv": 0}


def burst(links, *modifiers):
    """Twenty shots, each with this many more blasts."""
    autofire = modifier("autofire", {"more-shots": 2}, shots="5")
    linked = [power("energy-blast", "1d6", id=f"l{n}", linked_to="gun") for n in range(links)]
    return fighter(power("energy-blast", "1d6", autofire, *modifiers, id="gun"), *linked)


def armored(layers, dice, *modifiers):
    return fighter(*(power("armor", dice, *modifiers, id=f"a{n}", protects="ed") for n in range(layers)))


def test_the_blows_on_all_targets_count_together():
    game = Game("ABCDE", A=burst(9, modifier("area-of-effect")))
    game.refuses("up to 600 blows in all, and this is 800", Attack, using="gun", targets="BCDE")
    game.attack("BCD", "gun")


def test_an_action_with_too_many_dice_is_refused():
    game = Game(A=burst(9), B=armored(20, "99d6"))
    game.refuses("150,000 dice", Attack, using="gun", targets="B", dice=HIT)


def test_an_action_with_too_many_rolls_is_refused():
    patchy = armored(300, "1d6", modifier("activation-roll"))
    game = Game("ABCDEFG", A=burst(0, modifier("area-of-effect")), **dict.fromkeys("BCDEFG", patchy))
    game.refuses("1,500 rolls", Attack, using="gun", targets="BCDEFG", dice={"ocv": 9})


def test_hundreds_of_blows_leave_the_strongest_effect_and_few_repeats():
    game = Game(A=burst(9), B=fighter(extra_stun=9999))
    parts, shots = ["", *(f"-{n}" for n in range(2, 11))], ["", *(f"-shot{n}" for n in range(2, 21))]
    blows = [part + shot for part in parts for shot in shots]
    dice = {f"defense{each}": 10 for each in blows} | {f"damage{each}": 25 for each in blows}
    game.attack("B", "gun", dice=HIT | dice | {"damage": 45})
    shaken = [each.detail for each in game["B"].effects if each.kind == "shaken"]
    assert (len(shaken), shaken[0], set(shaken[1:])) == (MOST_REPEATS, "−4D", {"−2D"})
    assert len(game["B"].condition.marks) == MOST_REPEATS


def test_of_many_flights_the_one_that_is_on_and_the_fastest_are_tried():
    sheet = fighter(
        *(power("flight", f"{n}d6", id=f"f{n}") for n in range(1, 9)), power("teleportation", "1d6")
    )
    tried = [each.id for each in movement_powers(sheet, on=("f1",))]
    assert tried == ["f1", "f5", "f6", "f7", "f8", "teleportation"]


def test_a_long_working_sums_up_the_rest():
    pool = Pool(Term("ED", 3), (Term("Armor", 1),) * 30)
    assert pool.working == f"1d6, {'Armor +1, ' * 20}10 more +3D+1"


def test_many_flexible_slots_list_fewer_strengths_but_always_the_full_and_the_present():
    slots = [power("energy-blast", "99d6", id=f"s{n}", slot="flexible") for n in range(20)]
    game = Game(A=fighter(frameworks=[{"kind": "multipower", "points": 9999, "slots": slots}]))
    game.do(Switch, on=("s0",), dialed={"s0": 296})
    toggles = stance(game.fight, game.ids["A"]).toggles
    assert sum(len(each.strengths) for each in toggles) <= MOST_STRENGTHS + len(slots)
    assert toggles[0].strengths[:2] == ((297, "99d6"), (296, "98d6+2"))


@pytest.mark.parametrize("seed", range(20))
def test_a_loadout_takes_what_would_not_overdraw_a_reserve(seed):
    rng, ids = Random(seed), list("abcdefgh")
    abilities = tuple(
        Ability(
            id,
            id,
            id,
            (Effect(rng.choice(("defense", "damage"))),),
            pips=6,
            reserve=rng.choice(("", "one", "two")),
            draw=rng.randrange(30),
            linked_to=rng.choice(("", rng.choice(ids))),
        )
        for id in ids
    )
    sheet = replace(fighter(), abilities=abilities, reserves=(Reserve("one", "", 30), Reserve("two", "", 40)))
    dialed, on = {rng.choice(ids): 2}, ()
    loadout = powers.PowersOn(sheet, dialed)
    for id in rng.choices(ids, k=12):
        more = powers.with_links(sheet, (*on, id))
        fits = not powers.overdrawn(sheet, more, dialed)
        on = more if fits else on
        assert (loadout.add(id), loadout.on) == (fits, on)
