from random import Random

import pytest
from msgspec.structs import replace

from rules.data import built_in_catalogue
from rules.data.starters import archetypes, quick_foes
from rules.engine.fight.rulings import Harm
from rules.engine.fight.state import Side
from rules.engine.fight.turns import Declare, NextRound, Skip
from rules.engine.forecast import runner
from rules.engine.forecast.playbook import PLAIN
from rules.engine.weghero.combat.actions import Escape, Recover
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.guarding import SetLevels
from rules.engine.weghero.combat.using import ChangeForm, Switch, Use
from rules.engine.weghero.fighter import Ability, Effect, Split
from tests.rules.forecast.casting import (
    PLAYBOOK,
    after,
    begun,
    blast,
    fighter,
    fighter_of,
    forecast,
    lined_up,
    multipower,
    power,
    turn,
)

SHARP = {"ocv": 7}
TANK = fighter("Tank", stats={"str": "4d6", "con": "4d6", "pre": "4d6"}, skills={"ocv": 7, "dcv": 4})
ARCHETYPES = [fighter_of(each.hero) for each in archetypes(250)]


@pytest.fixture
def played(monkeypatch):
    """Every command that the runner applies, with the fight that it was given."""
    log, apply = [], runner.apply

    def logged(system, fight, command, dice):
        log.append((fight, command))
        return apply(system, fight, command, dice)

    monkeypatch.setattr(runner, "apply", logged)
    return log


def hurt(fight, who, stun):
    return after(fight, Harm(targets=(who,), meter="stun", amount=stun))


@pytest.mark.parametrize(
    ("fields", "using"),
    [
        ({"powers": [blast("2d6", "small"), blast("3d6", "big")]}, "big"),
        ({"powers": [blast("3d6")], "stats": {"str": "3d6"}}, "blast"),
        ({"powers": [blast("3d6")], "stats": {"str": "3d6"}, "skills": {"hth-damage": 1}}, ":punch"),
        ({"powers": [blast("2d6"), power("hand-to-hand-attack", "2d6")]}, ":punch"),
        ({"powers": [power("entangle", "5d6")]}, ":punch"),
        ({"frameworks": multipower(60, blast("4d6"))}, ":punch"),
        ({"frameworks": [{"kind": "elemental-control", "points": 20, "slots": [blast("4d6")]}]}, ":punch"),
    ],
)
def test_plain_takes_the_stand_alone_attack_with_the_most_dice(fields, using):
    (attack,) = turn(begun([fighter(**fields)], [TANK]), PLAIN)
    assert attack.using == using


def test_plain_uses_no_levels_and_goes_down_the_line_of_enemies(played):
    jab = {"name": "Jab", "ocv": 2}
    hero = fighter("Ada", blast("20d6"), stats={"dex": "20d6"}, combat_levels=2, maneuvers=[jab])
    fight = lined_up([hero], [fighter("Slow"), fighter("Quick", stats={"dex": "4d6"})])
    ada, slow, quick = fight.order
    forecast(fight, 1, tactics=PLAIN)
    mine = [(then, each) for then, each in played if isinstance(each, Attack) and each.who == ada]
    assert [attack.targets for _, attack in mine] == [(slow,), (quick,)]
    assert {then.combatants[ada].condition.split for then, _ in mine} == {Split()}


@pytest.mark.parametrize("hero", ARCHETYPES, ids=lambda hero: hero.name)
def test_sensible_beats_plain_in_a_mirror_match(hero):
    tally = forecast(lined_up([hero], [hero]), 60, by_side={Side.FOES: PLAIN})
    assert tally.win(Side.HEROES).low > 0.5


def test_it_aims_at_the_weaker_defense_and_switches_to_that_slot():
    hero = fighter(skills=SHARP, frameworks=multipower(60, blast("4d6", "fire"), blast("4d6", "rock", "pd")))
    *choices, attack = turn(begun([hero], [fighter("Bo", skills={"ed": 15})]))
    assert attack.using == "rock"
    assert Switch(who=attack.who, on=("rock",)) in choices


def test_it_drops_a_defense_that_fills_the_reserve_and_comes_out_of_intangibility():
    slots = blast("4d6"), power("force-field", "3d6", protects="ed")
    ghost = {"id": "ghost", "key": "desolidification"}
    fight = begun([fighter("Ada", ghost, skills=SHARP, frameworks=multipower(60, *slots))], [TANK])
    fight = after(fight, Switch(who=fight.order[0], on=("ghost", "force-field")), NextRound())
    assert turn(fight)[-1].using == "blast"


def test_it_finishes_off_the_enemy_who_is_nearly_down():
    fight = begun([fighter("Ada", blast("4d6"), skills=SHARP)], [TANK, TANK])
    assert turn(hurt(fight, fight.order[2], TANK.stun - 1))[-1].targets == (fight.order[2],)


@pytest.mark.parametrize(("dcv", "several"), [(0, True), (13, False)])
def test_it_declares_more_actions_only_with_ocv_to_spare(dcv, several):
    foe = fighter("Bo", extra_stun=200, skills={"dcv": dcv})
    commands = turn(begun([fighter("Ada", blast("3d6"), skills={"ocv": 13})], [foe]))
    assert any(isinstance(each, Declare) for each in commands) is several


@pytest.mark.parametrize(("foe", "split"), [({"dcv": 10}, Split(ocv=3)), ({"ed": 16}, Split(damage=3))])
def test_levels_go_where_they_are_needed(foe, split):
    hero = fighter("Ada", blast("4d6"), skills={"ocv": 7, "pd": 20}, combat_levels=3)
    fight = begun([hero], [fighter("Bo", stats={"pre": "4d6"}, skills={"pd": 30} | foe)])
    assert SetLevels(who=fight.order[0], split=split) in turn(fight)


def test_whoever_acts_last_assigns_levels_before_being_attacked(played):
    fight = begun([TANK], [fighter("Ada", blast("4d6"), skills=SHARP, combat_levels=3)])
    forecast(fight, 1)
    assert isinstance(played[0][1], SetLevels)
    assert played[0][1].who == fight.order[1]


def test_an_area_attack_catches_three_enemies_and_no_friend():
    hero = fighter("Ada", blast("3d6", modifiers=[{"key": "explosion"}]), skills=SHARP)
    fight = begun([hero, fighter()], [fighter("Thug")] * 5)
    targets = turn(fight)[-1].targets
    assert len(targets) == 3
    assert set(targets) <= set(fight.order[2:])


@pytest.mark.parametrize(
    "trick",
    [
        power("entangle", "6d6"),
        power("drain", "4d6", lowers="str"),
        power("flash", "4d6"),
        power("mind-control", "6d6"),
        power("ego-blast", "3d6"),
    ],
    ids=lambda trick: trick["key"],
)
def test_when_a_blast_would_bounce_it_uses_another_power(trick):
    hero = fighter("Ada", blast("1d6"), trick, stats={"ego": "3d6", "dex": "3d6"})
    assert turn(begun([hero], [TANK]))[-1].using == trick["key"]


def test_it_drains_the_defense_that_its_friends_attack():
    hero = fighter("Ada", blast("3d6"), power("drain", "3d6", lowers="pd"), skills=SHARP)
    assert turn(begun([hero, TANK, TANK], [TANK]))[-1].using == "drain"


@pytest.mark.parametrize(("key", "loses_turn"), [("mind-control", True), ("telepathy", False)])
def test_a_high_rung_of_mind_control_costs_its_victim_the_turn(key, loses_turn):
    fight = begun([fighter("Ada", power(key, "30d6"))], [TANK])
    ada, tank = fight.order
    fight = after(fight, Attack(who=ada, using=key, targets=(tank,)), ocv=9, dcv=1, damage=31, defense=10)
    assert PLAYBOOK.compelled(fight, fight.combatants[tank]) == ([Skip(who=tank)] if loses_turn else ())


def test_the_top_rung_turns_its_victim_on_a_friend():
    fight = begun([fighter("Ada", power("mind-control", "30d6"))], [TANK, TANK])
    ada, tank, friend = fight.order
    control = Attack(who=ada, using="mind-control", targets=(tank,))
    fight = after(fight, control, ocv=9, dcv=1, damage=41, defense=10)
    assert PLAYBOOK.compelled(fight, fight.combatants[tank])[0].targets == (friend,)


def test_someone_with_only_fists_breaks_out_of_an_entangle():
    fight = begun([fighter("Ada", power("entangle", "2d6"))], [TANK])
    ada, tank = fight.order
    fight = after(fight, Attack(who=ada, using="entangle", targets=(tank,)), ocv=9, dcv=1)
    assert isinstance(turn(fight)[-1], Escape)


def test_a_slot_breaks_an_entangle_that_fists_could_not():
    claws = blast("4d6", "claws", "pd", modifiers=[{"key": "no-range"}])
    cat = fighter("Cat", skills=SHARP, frameworks=multipower(60, claws))
    fight = begun([fighter("Ada", power("entangle", "2d6"))], [cat])
    ada, held = fight.order
    action = turn(after(fight, Attack(who=ada, using="entangle", targets=(held,)), ocv=9, dcv=1))[-1]
    assert (type(action), action.using) == (Escape, "claws")


def test_it_recovers_when_badly_hurt_with_little_else_to_do():
    fight = begun([fighter("Ada", blast("2d6"), skills={"rec": 10})], [TANK])
    assert isinstance(turn(fight)[-1], Attack)
    assert isinstance(turn(hurt(fight, fight.order[0], 18))[-1], Recover)


def test_a_healer_gets_a_friend_up():
    fight = begun([fighter("Ada", blast("2d6"), power("healing", "3d6")), TANK], [TANK])
    action = turn(hurt(fight, fight.order[1], TANK.stun))[-1]
    assert (action.using, action.targets) == ("healing", (fight.order[1],))


def test_aid_goes_to_the_friend_it_helps():
    fight = begun([fighter("Ada", power("aid", "4d6", raises="hth-damage")), TANK], [TANK])
    action = turn(fight)[-1]
    assert (action.using, action.targets) == ("aid", (fight.order[1],))


def with_body(sheet, kind, other):
    return replace(sheet, abilities=(Ability("other", "Other", "", (Effect(kind),), body=other),))


def test_it_changes_only_into_a_stronger_form_and_calls_for_help():
    weak = fighter()
    assert isinstance(turn(begun([with_body(weak, "form", TANK)], [TANK]))[-1], ChangeForm)
    assert isinstance(turn(begun([with_body(TANK, "form", weak)], [TANK]))[-1], Attack)
    assert isinstance(turn(begun([with_body(TANK, "summon", TANK)], [TANK]))[-1], Use)


@pytest.mark.parametrize(
    "rules",
    [{}, {"wild_die": True, "wounds": "classic", "actions_together": True, "initiative_every_round": True}],
)
def test_the_rules_allow_all_that_the_starters_try(rules):
    heroes = [fighter_of(each.hero) for each in archetypes(400)]
    foes = [fighter_of(each.hero) for each in quick_foes()]
    assert forecast(lined_up(heroes[:5], foes, heroes[5:], **rules), 5, lethal=True).refused == 0


def any_mix_of_powers(rng):
    entries = [each for each in built_in_catalogue() if each.section == "power" and each.effect]
    twists = ["activation-roll", "charges", "autofire", "explosion", "extra-end", "no-normal-defense"]

    def some(prefix):
        return [
            {"id": f"{prefix}{n}", "key": entry.key}
            | {"modifiers": [{"key": key} for key in rng.sample(twists, rng.randrange(3))]}
            | ({"dice": f"{rng.randint(1, 4)}d6"} if entry.scale == "dice" else {})
            for n, entry in enumerate(rng.sample(entries, 12))
        ]

    slots = multipower(rng.choice([30, 90]), *some("s"))
    return fighter("Ada", *some("p"), frameworks=slots, skills=SHARP, combat_levels=rng.randrange(9))


@pytest.mark.parametrize("seed", range(12))
def test_the_rules_allow_all_that_any_mix_of_powers_tries(seed):
    rng = Random(seed)
    cast = [any_mix_of_powers(rng) for _ in range(4)]
    assert (
        forecast(lined_up(cast[:2], cast[2:]), 4, by_side={Side.FOES: PLAIN} if seed % 3 else {}).refused == 0
    )


def test_the_largest_pools_can_be_judged():
    titan = fighter("Titan", blast("99d6+2"), stats={"dex": "99d6", "con": "90d6"}, combat_levels=50)
    assert forecast(lined_up([titan], [titan]), 1).refused == 0
