"""Whatever the tactics keep from turn to turn equals what they would work out afresh."""

from math import inf
from random import Random

import pytest
from msgspec.structs import replace

from rules.data.starters import archetypes
from rules.engine.forecast import runner
from rules.engine.forecast.lineup import set_apart
from rules.engine.weghero.combat import powers
from rules.engine.weghero.combat.chart import Wound
from rules.engine.weghero.fighter import FightRules
from rules.engine.weghero.odds.aimed import inputs_of
from rules.engine.weghero.odds.inputs import Blow, Victim
from rules.engine.weghero.tactics import sensible, worth
from rules.engine.weghero.tactics.matchups import Matchups
from rules.engine.weghero.tactics.profiles import OTHER, Profiles
from rules.engine.weghero.tactics.sensible import SensibleTactics
from tests.rules.forecast.casting import fighter, fighter_of, forecast, lined_up, power
from tests.rules.forecast.test_powers_in_tactics import any_modified_powers


@pytest.mark.parametrize("seed", range(4))
def test_kept_sums_equal_fresh_ones(seed, monkeypatch):
    shared_inputs, kept_profile, kept_turn = Matchups.inputs_of, Profiles.of, SensibleTactics.act
    turns = []

    def inputs(self, attack, target, pair, plan):
        found = shared_inputs(self, attack, target, pair, plan)
        assert found == inputs_of(pair, plan, pair.combatants[OTHER])
        return found

    def profile(self, fight, combatant, facing=None):
        found = kept_profile(self, fight, combatant, facing)
        assert found is self._worked_out(fight, combatant, facing)
        return found

    def turn(self, fight, combatant):
        turns.append(kept_turn(self, fight, combatant))
        assert turns[-1] == kept_turn(SensibleTactics(), fight, combatant)
        return turns[-1]

    monkeypatch.setattr(Matchups, "inputs_of", inputs)
    monkeypatch.setattr(Profiles, "of", profile)
    monkeypatch.setattr(SensibleTactics, "act", turn)
    monkeypatch.setattr(runner, "MAX_ROUNDS", 3)
    rng = Random(seed)
    heroes = [fighter_of(each.hero) for each in rng.sample(archetypes(250), 3)]
    fight = lined_up(heroes[:2], [heroes[2], any_modified_powers(rng)])

    forecast(set_apart(fight, 20) if seed % 2 else fight, 1)

    assert len(turns) > 4


def three_a_side():
    heroes = [fighter_of(each.hero) for each in archetypes(250)]
    return lined_up(heroes[:6:2], heroes[1:6:2])


@pytest.mark.parametrize(
    ("step", "fights", "metres"), [("prepare", 8, 0), ("prepare", 8, 20), ("react", 2, 0)]
)
def test_kept_levels_and_threats_equal_fresh_ones(step, fights, metres, monkeypatch):
    kept, answers = getattr(SensibleTactics, step), []

    def checked(self, *asked):
        answers.append(kept(self, *asked))
        assert answers[-1] == kept(SensibleTactics(), *asked)
        return answers[-1]

    monkeypatch.setattr(SensibleTactics, step, checked)
    monkeypatch.setattr(runner, "MAX_ROUNDS", 1)

    # With more fights than combatants, two of them begin with the same one up.
    forecast(set_apart(three_a_side(), metres) if metres else three_a_side(), fights)

    assert any(answers)


@pytest.mark.parametrize("source", ["other_options", "setting_up"])
def test_an_option_is_left_out_only_if_it_could_not_have_won(source, monkeypatch):
    options_of, left_out = getattr(sensible, source), []

    def checked(situation, to_beat):
        given, idle = list(options_of(situation, to_beat)), -situation.danger(situation.guarded.dcv)
        left_out.extend(
            each.value - idle - to_beat for each in options_of(situation, -inf) if each not in given
        )
        return given

    monkeypatch.setattr(sensible, source, checked)
    forecast(three_a_side(), 2)

    assert max(left_out) <= 0


def test_one_hit_is_worth_more_against_less_stun():
    def worth_at(stun):
        # 1d6 against nothing, which neither shakes nor wounds.
        cases = ((1.0, (Blow(3, kind="mental-damage", shakes=False),)),)
        return worth.harm_worth(cases, 0, Victim(stun, Wound.UNHURT), FightRules())

    assert worth_at(7) == pytest.approx(worth.ALL_STUN * 3.5 / 7)
    assert worth_at(6) == pytest.approx(1 / 6 + worth.ALL_STUN * (1 + 2 + 3 + 4 + 5) / 6 / 6)
    assert worth_at(1) == pytest.approx(1)


def test_those_who_share_a_sheet_each_have_their_own_powers_running():
    fight = lined_up([fighter("Ada", power("force-field", "2d6"))], [fighter("Bo")])
    ada = next(iter(fight.combatants.values()))
    fallen = replace(ada, condition=replace(ada.condition, lost=999))

    running = [[each.key for each in powers.running(fight, who)] for who in (ada, fallen, ada)]

    assert running == [["force-field"], [], ["force-field"]]
