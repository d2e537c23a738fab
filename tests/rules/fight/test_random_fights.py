"""Random fights with every command. Set WEGHERO_FIGHTS to play more of them, with fresh seeds."""

import copy
import os
from collections import Counter
from random import Random

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from msgspec import json
from msgspec.structs import replace

from rules.engine.core.refusal import Refused
from rules.engine.fight import play
from rules.engine.fight.changes import FightDiff, parts_to_reach, with_parts
from rules.engine.fight.command import Action
from rules.engine.fight.events import LogEntry
from rules.engine.fight.rolls import Dice
from rules.engine.fight.roster import Join
from rules.engine.fight.sight import see
from rules.engine.fight.state import Fight, Side
from rules.engine.fight.summary import summarize
from rules.engine.fight.turns import Declare, Finish, Start, TakeWaiting
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.guarding import Abort, CutIn
from rules.engine.weghero.combat.system import WEG_HERO
from tests.rules.fight.game import GM, PLAYER, TV
from tests.rules.fight.models import Endings, Turns, able
from tests.rules.fight.random_commands import KINDS, SHEETS, random_command, random_rules

ACTIONS = [kind for kind in KINDS if issubclass(kind, Action)]
SEEDS = st.integers(0, 2**32)


def stored(value, kind):
    """As a database gives it back, which may be with its keys in another order."""
    return json.decode(json.encode(value, order="sorted"), type=kind)


class RandomFight(RuleBasedStateMachine):
    applied = Counter()

    @initialize(seed=SEEDS)
    def gather(self, seed):
        self.rng = rng = Random(seed)
        self.start = self.fight = Fight(random_rules(rng))
        self.entries, self.undos, self.models = [], [], (Turns(), Endings())
        self.give(Join(sheet=SHEETS[0], name="Hero", side=Side.HEROES, player=1))
        self.give(Join(sheet=SHEETS[1], name="N1n", side=Side.FOES, hidden=rng.random() < 0.3))
        self.give(Join(sheet=rng.choice(SHEETS), name="N2n", side=Side.FOES, copies=2, grouped=True))

    @rule(kind=st.sampled_from(KINDS), seed=SEEDS)
    def play(self, kind, seed):
        """Any command at all, then a few of the sort that keep a fight moving."""
        self.rng = rng = Random(f"{seed} {len(self.entries)}")
        moving = *rng.sample(KINDS, 2), Declare, Attack, Attack, rng.choice(ACTIONS)
        if any(each.effect("waiting") for each in self.fight.present):
            moving = rng.choice([CutIn, TakeWaiting, Abort]), *moving
        for each in (kind, *moving, *([] if self.fight.clock.round else [Start])):
            self.give(random_command(rng, each, self.fight, self.entries))
            if each is Finish and self.fight.over:
                self.undo()

    @rule()
    def undo(self):
        if len(self.undos) > 3:
            self.entries.pop()
            parts, expected, self.models = self.undos.pop()
            self.fight = with_parts(WEG_HERO, self.fight, parts)
            assert self.fight == expected

    def give(self, command):
        before, seat = self.fight, GM
        assert stored(command, WEG_HERO.command_type) == command
        try:
            PLAYER.check(before, command)
            seat = PLAYER
        except Refused as refusal:
            self.keeps_secrets(PLAYER, str(refusal))
        seed = self.rng.random()
        try:
            outcome, dice = self.apply(before, command, seat, Random(seed))
        except Refused as refusal:
            self.keeps_secrets(seat, str(refusal))
            return
        assert self.apply(stored(before, WEG_HERO.fight_type), command, seat, Random(seed))[0] == outcome
        self.applied[type(command)] += 1
        self.fight = after = outcome.fight
        entry = replace(
            play.entry_for(after, outcome.events, dice, outcome.changes), number=len(self.entries) + 1
        )
        self.entries.append(stored(entry, LogEntry))
        self.undos.append(
            (stored(parts_to_reach(before, after), FightDiff), before, copy.deepcopy(self.models))
        )
        assert with_parts(WEG_HERO, before, stored(parts_to_reach(after, before), FightDiff)) == after
        for model in self.models:
            model.follow(before, command, outcome.events, after)
        if after.clock.round and not after.over:
            assert after.clock.actor in able(after) or not play.sides_standing(WEG_HERO, after)

    def apply(self, fight, command, seat, rng):
        """Sometimes with real dice, typing or leaving blank whatever each pause asks for."""
        typed, earlier = {"ocv": rng.randrange(20)} if rng.random() < 0.3 else {}, ()
        for _ in range(100):
            dice = Dice(rng, typed, earlier=earlier, hands=seat.hands(fight))
            try:
                return play.apply(WEG_HERO, fight, command, dice), dice
            except play.Paused as pause:
                earlier = pause.so_far.rolls
                self.keeps_secrets(PLAYER, repr(see(WEG_HERO, fight, PLAYER, [pause.so_far], earlier)))
                typed = {roll.name: rng.randrange(30) for roll in earlier if rng.random() < 0.5}
        raise AssertionError("The pauses never end.")

    def keeps_secrets(self, seat, text):
        for each in self.fight.combatants.values():
            if not seat.sees(each):
                assert each.id not in text
                # Only names that end so are sure to be nobody else's.
                assert not (each.name[0] + each.name[-1] == "Nn" and each.name in text)

    @invariant()
    def every_seat_sees_only_its_share(self):
        for seat in (GM, PLAYER, TV):
            self.keeps_secrets(seat, repr(see(WEG_HERO, self.fight, seat, self.entries[-6:])))

    def teardown(self):
        if not hasattr(self, "fight"):
            return
        self.keeps_secrets(PLAYER, repr(summarize(WEG_HERO, self.fight, PLAYER, self.entries)))
        fight = self.fight
        for parts, _, _ in reversed(self.undos):
            fight = with_parts(WEG_HERO, fight, parts)
        assert fight == self.start


def test_random_fights():
    fights = int(os.environ.get("WEGHERO_FIGHTS", 0))
    chosen = settings(
        max_examples=fights or 40,
        stateful_step_count=40,
        derandomize=not fights,
        phases=[Phase.generate],  # seeds do not shrink, and trying takes minutes
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(RandomFight, settings=chosen)
    print("Applied:", {kind.__name__: count for kind, count in RandomFight.applied.most_common()})
    assert [kind.__name__ for kind in KINDS if not RandomFight.applied[kind]] == []
