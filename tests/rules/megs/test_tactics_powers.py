from random import Random

import pytest
from msgspec.structs import replace

from rules.engine.fight.effects import TimedEffect
from rules.engine.fight.state import Clock, Side
from rules.engine.forecast.lineup import line_up, set_apart
from rules.engine.forecast.playbook import WhyUnused
from rules.engine.forecast.report import report
from rules.engine.forecast.runner import ForecastPlan, Runner
from rules.engine.megs.combat.attack import Attack
from rules.engine.megs.combat.gadgets import Ready
from rules.engine.megs.combat.holds import FLEEING, OBEYING
from rules.engine.megs.combat.restraint import HELD_FAST
from rules.engine.megs.combat.senses import Spot
from rules.engine.megs.combat.system import MEGS
from rules.engine.megs.methods import MegsOptions, Method
from rules.engine.megs.sheet.block import ATTRIBUTES
from rules.engine.megs.sheet.catalogue import Section
from rules.engine.megs.sheet.play import Kind
from rules.engine.megs.tactics.matchups import Matchups
from rules.engine.megs.tactics.playbook import MEGS_PLAYBOOK
from tests.rules.megs.buying import CATALOGUE, item, keys, sheet_of

POWERS = list(CATALOGUE.offered(Section.POWER))
BY_KIND = [found for kind in Kind if (found := [each.key for each in POWERS if kind in each.kinds])]
MODIFIERS = [each.key for each in CATALOGUE if Kind.MODIFIER in each.kinds]
SKILLS = [each.key for each in CATALOGUE.offered(Section.SKILL) if each.kinds]


def fighter(name="Kite", stats=None, skills=(), gadgets=(), hero_points=0, more=(), **powers):
    """Each attribute is 5 unless given, and each other keyword is a power's key."""
    return sheet_of(
        name=name,
        stats=dict.fromkeys(ATTRIBUTES, 5) | (stats or {}),
        powers=[*(item(key.replace("_", "-"), aps) for key, aps in powers.items()), *more],
        skills=list(skills),
        gadgets=list(gadgets),
        hero_points=hero_points,
    ).fighter


def at_random(rng):
    """Kinds are drawn evenly, as most of the catalogue is attacks."""

    def power():
        modifiers = keys(*rng.sample(MODIFIERS, rng.choice((0, 0, 1))))
        return {"key": rng.choice(rng.choice(BY_KIND)), "aps": rng.randint(0, 10), "modifiers": modifiers}

    gun = {"name": "Gun", "stats": {"body": 3}, "ev": 8, "range": 4, "shots": 1, "reliability": 7}
    return fighter(
        stats={key: rng.randint(1, 8) for key in ATTRIBUTES},
        more=[power() for _ in range(4)],
        skills=[item(rng.choice(SKILLS), 6)],
        gadgets=[gun | {"powers": [power()]}] * rng.randint(0, 1),
        hero_points=rng.choice((0, 5, 20)),
    )


def lined_up(sides, apart=None, rules=None):
    fight = line_up(MEGS, rules or MegsOptions(), sides)
    return fight if apart is None else set_apart(fight, apart)


def forecast(sides, apart=None, tactics="sensible", fights=6):
    fight = lined_up(sides, apart)
    tally = Runner(MEGS_PLAYBOOK, fight, ForecastPlan(tactics)).run(fights)
    assert not tally.refused
    return tally, {
        power: each.why for each in report(MEGS_PLAYBOOK, fight, tally).unused for power in each.powers
    }


@pytest.mark.parametrize("apart", [None, 40])
@pytest.mark.parametrize("method", Method)
def test_the_rules_allow_all_that_is_tried_and_a_seed_repeats(method, apart):
    rng = Random(f"{method}/{apart}")
    fight = lined_up([[at_random(rng), at_random(rng)] for _ in range(2)], apart, MegsOptions(method=method))
    plan = ForecastPlan(lethal=rng.random() < 0.3, by_side={Side.FOES: rng.choice(("plain", "sensible"))})
    runner = Runner(MEGS_PLAYBOOK, fight, plan)
    tallies = [runner.play(number) for number in range(2)]
    assert not any(each.refused for each in tallies)
    assert Runner(MEGS_PLAYBOOK, fight, plan).play(1) == tallies[1]


@pytest.mark.parametrize("seed", range(3))
def test_a_remembered_matchup_is_what_it_would_come_to_afresh(seed, monkeypatch):
    def checked(self, fight, attacker, target):
        def values(shots):
            return [
                (each.aim.attack, each.substitutes, each.actions, each.rate, each.tires) for each in shots
            ]

        known = remembered(self, fight, attacker, target)
        assert values(known) == values(remembered(Matchups(), fight, attacker, target))
        asked.append(known)
        return known

    asked, remembered = [], Matchups.shots
    monkeypatch.setattr(Matchups, "shots", checked)
    lurker = fighter("Lurker", skills=[item("martial-artist", 8)], invisibility=5, earth_animation=4)
    sides = [[lurker, fighter("Spider", snare=7, flash=7)], [lurker, at_random(Random(seed))]]
    Runner(MEGS_PLAYBOOK, lined_up(sides), ForecastPlan(seed=seed)).run(2)
    assert len(asked) > len(set(map(id, asked)))


OGRE = fighter("Ogre", {"dex": 7, "str": 9, "body": 12})
WEAKLING = {"str": 1}


@pytest.mark.parametrize("apart", [None, 30])
@pytest.mark.parametrize(
    "key", ["mind-blast", "snare", "paralysis", "flash", "control", "phobia", "earth-animation", "sorcery"]
)
def test_a_power_is_used_where_a_punch_would_do_nothing(key, apart):
    caster = fighter(stats=WEAKLING, more=[item(key, 12)])
    tally, unused = forecast([[caster, fighter("Ally")], [OGRE]], apart, fights=2)
    assert CATALOGUE.get(key).name in {name for _, name in tally.used}
    assert not unused


def choice(me, *foes, tactics="sensible", effects=(), **condition):
    """What they do with the first turn."""
    fight = lined_up([[me], list(foes)])
    first = min(fight.combatants.values(), key=lambda each: each.joined)
    first = replace(first, effects=effects, condition=replace(first.condition, **condition))
    fight = replace(fight, combatants=fight.combatants | {first.id: first}, clock=Clock(1, up=first.id))
    [command] = MEGS_PLAYBOOK.tactics[tactics]().act(fight, first)
    return command


def test_a_weakening_goes_for_the_power_that_matters():
    """Flight is the stronger, but only without Force Field can the foe be hurt."""
    command = choice(fighter(neutralize=20), fighter("Shell", flight=60, force_field=20))
    assert (command.using, command.weakens) == ("neutralize", "force-field")


def test_a_reserve_goes_to_what_the_fight_turns_on():
    command = choice(fighter(stats=WEAKLING, power_reserve=20), OGRE)
    assert {each.trait for each in command.shares} <= {"dex", "str", "body"}
    assert sum(each.amount for each in command.shares) == 20


def test_a_mimic_goes_round_armor():
    foe = fighter("Shell", {"int": 1, "mind": 2, "infl": 20, "spirit": 20}, force_field=30)
    assert CATALOGUE.get(choice(fighter(stats={"body": 30}, sorcery=8), foe).other).against == "mental"


def test_a_fatiguing_power_is_passed_over_for_one_nearly_as_good():
    tiring = item("energy-blast", 10, modifiers=keys("fatiguing"))
    assert choice(fighter(more=[tiring], acid=9), OGRE).using == "acid"


def test_a_substitute_goes_to_the_ev_against_armor_and_to_dex_against_a_brute():
    speedster = fighter(stats={"dex": 9, "str": 4}, superspeed=12)
    harmless, brute = (
        fighter("Tortoise", {"dex": 1, "str": 0, "body": 14}),
        fighter("Brute", {"dex": 8, "str": 9}),
    )
    assert choice(speedster, harmless).substitutes == (("superspeed", "ev"),)
    assert choice(speedster, brute).substitutes == (("superspeed", "dex"),)


def test_someone_invisible_is_looked_for_when_that_is_easy():
    ghost = fighter("Ghost", {"dex": 8, "body": 8}, invisibility=1)
    assert isinstance(choice(fighter(stats={"int": 12, "will": 12}), ghost), Spot)
    assert isinstance(choice(fighter(stats={"int": 12, "will": 12, "dex": 25}), ghost), Attack)


def test_an_area_takes_a_crowd_but_never_a_friend_among_them():
    """On the board all start within 10 m, and its radius is over 20, so it must be set off to one side."""
    bomber, crowd = fighter(stats={"int": 30}, bomb=20), [fighter("Thug", {"dex": 1})] * 3
    assert forecast([[bomber], crowd])[0].actions <= 8
    tally, _ = forecast([[bomber, fighter("Ally", {"int": 20})], crowd], 10, fights=2)
    assert [fates[0] for fates in list(tally.fates.values())[:2]] == [0, 0]


@pytest.mark.parametrize("tactics", ["plain", "sensible"])
@pytest.mark.parametrize("kind", [HELD_FAST, OBEYING, FLEEING])
def test_whoever_is_held_fast_or_controlled_tries_to_escape(kind, tactics):
    hold = TimedEffect(kind, "Gripped", level=4, against="str+str")
    assert choice(fighter(), OGRE, tactics=tactics, effects=(hold,)).hold == kind


def test_a_mind_that_is_free_does_not_struggle_with_a_hopeless_hold():
    hold = TimedEffect(HELD_FAST, "Held fast", level=30, against="str+str")
    assert choice(fighter(mind_blast=9), OGRE, effects=(hold,)).using == "mind-blast"


def test_a_fallen_friend_is_healed():
    medic = fighter("Medic", {"str": 0, "dex": 1, "body": 30}, damage_transference=10)
    fight = lined_up([[medic, fighter("Ox", {"str": 12})], [OGRE]])
    ox = next(each for each in fight.combatants.values() if each.name == "Ox")
    down = replace(ox, condition=replace(ox.condition, lost={"body": 5}))
    tally = Runner(
        MEGS_PLAYBOOK, replace(fight, combatants=fight.combatants | {ox.id: down}), ForecastPlan()
    ).run(2)
    assert "Damage Transference" in {name for _, name in tally.used}


def test_an_empty_gun_is_reloaded_unless_a_punch_will_do():
    gun = {"id": "gun", "name": "Gun", "stats": {"body": 3}, "ev": 14, "shots": 1}
    assert isinstance(choice(fighter(gadgets=[gun]), OGRE, fired={"gun": 1}), Ready)
    assert isinstance(choice(fighter(stats={"str": 13}, gadgets=[gun]), OGRE, fired={"gun": 1}), Attack)


def test_what_went_unused_is_listed_with_its_reason():
    story = next(each for each in POWERS if not each.kinds)
    hero = fighter(
        energy_blast=20,
        acid=1,
        flight=5,
        skin_armor=3,
        cold_immunity=3,
        invisibility=3,
        damage_transference=3,
        acuity=3,
        more=[item(story.key, 3), {"name": "Gobbledygook", "aps": 3}],
    )
    assert forecast([[hero], [OGRE]])[1] == {
        "Acid": WhyUnused.NOT_CHOSEN,
        "Flight": WhyUnused.NEEDS_POSITIONS,
        "Cold Immunity": WhyUnused.NO_OCCASION,
        "Damage Transference": WhyUnused.NO_OCCASION,
        "Acuity": WhyUnused.PROMPTED,
        "Gobbledygook": WhyUnused.PROMPTED,
        story.name: WhyUnused.STORY,
    }
