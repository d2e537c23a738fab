"""Whatever the tactics keep from turn to turn equals what they would work out afresh."""

from random import Random

import pytest

from rules.data.starters import archetypes
from rules.engine.forecast import runner
from rules.engine.forecast.lineup import set_apart
from rules.engine.weghero.odds.aimed import inputs_of
from rules.engine.weghero.tactics.matchups import Matchups
from rules.engine.weghero.tactics.profiles import OTHER, Profiles
from rules.engine.weghero.tactics.sensible import SensibleTactics
from tests.rules.forecast.casting import fighter_of, forecast, lined_up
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
