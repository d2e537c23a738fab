from pathlib import Path

import pytest

import encounters
from rules.data.starters import archetypes, quick_foes, read_starters
from rules.engine.forecast.lineup import set_apart
from rules.engine.forecast.playbook import WhyUnused
from rules.engine.forecast.report import report
from rules.engine.forecast.runner import ForecastPlan, Runner
from tests.rules.forecast.casting import PLAYBOOK, fighter_of, lined_up

FIELD = [fighter_of(each.hero) for each in archetypes(250)]
DEMO = [
    fighter_of(each.hero)
    for folder in ("demo_heroes", "demo_villains")
    for each in read_starters(Path(encounters.__file__).parent / "systems/weghero" / folder)
]
THUG = next(fighter_of(each.hero) for each in quick_foes() if each.key == "thug")
FOR_THE_TACTICS = WhyUnused.NOT_CHOSEN, WhyUnused.NO_OCCASION


def occasions(hero):
    """A crowd, duels, and last, as they take longest, fights beside friends."""
    yield lined_up([hero], [THUG] * 5)
    yield from (lined_up([hero], [foe]) for foe in FIELD)
    for first in range(0, len(FIELD), 3):
        yield lined_up([hero, FIELD[0], FIELD[2]], FIELD[first : first + 3])


@pytest.mark.parametrize("hero", FIELD + DEMO, ids=lambda hero: hero.name)
def test_every_power_of_our_own_characters_is_worth_using_in_some_fight(hero):
    runners = [Runner(PLAYBOOK, fight, ForecastPlan()) for fight in occasions(hero)]
    fight, me = runners[0].start, runners[0].cast[0]
    unused = {
        name
        for name in PLAYBOOK.powers_to_use(fight, me)
        if PLAYBOOK.why_unused(fight, me, name) in FOR_THE_TACTICS
    }
    for number in range(20):
        for runner in runners:
            tally = runner.play(number)
            assert not tally.refused
            unused -= {name for who, name in tally.used if who == runner.cast[0].id}
            if not unused:
                return
    pytest.fail(f"{hero.name} never uses {sorted(unused)}")


def movement_powers(hero):
    return {each.name for each in hero.abilities if each.effects[0].metres}


@pytest.mark.parametrize("hero", list(filter(movement_powers, FIELD + DEMO)), ids=lambda hero: hero.name)
def test_on_a_board_each_movement_power_is_travelled_by_and_none_is_listed(hero):
    idle = movement_powers(hero)
    for number in range(5):
        for foe, metres in (FIELD[0], 10), (FIELD[0], 60), (FIELD[1], 60):
            runner = Runner(PLAYBOOK, set_apart(lined_up([hero], [foe]), metres), ForecastPlan())
            tally = runner.play(number)
            assert not tally.refused
            for listed in report(PLAYBOOK, runner.start, tally).unused:
                assert listed.why is not WhyUnused.NEEDS_POSITIONS
                assert movement_powers(hero).isdisjoint(listed.powers)
            idle -= {name for who, name in tally.used if who == runner.cast[0].id}
            if not idle:
                return
    pytest.fail(f"{hero.name} never moves by {sorted(idle)}")
