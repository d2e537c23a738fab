"""What a hit is likely to do besides damage, in the terms that an effect kind judges it by."""

from collections.abc import Callable
from functools import cached_property
from typing import Protocol

from msgspec.structs import replace

from rules.engine.weghero.combat import arsenal, pools
from rules.engine.weghero.combat.condition import GRABBED
from rules.engine.weghero.effects.hit import Hit
from rules.engine.weghero.effects.kind import AIMED
from rules.engine.weghero.tactics import worth
from rules.engine.weghero.tactics.hitting import LikelyResult
from rules.engine.weghero.tactics.planned import PlannedAttack
from rules.engine.weghero.tactics.profiles import ONE, OTHER, Profile, Profiles, face_off
from rules.engine.weghero.tactics.rehearsing import sandbox
from rules.engine.weghero.tactics.repertoire import blows_of


class Aftereffect:
    """One effect of a hit, after a success of some `amount`, and how it leaves the two of them."""

    def __init__(
        self, profiles: Profiles, attack: PlannedAttack, target: Profile, part: int, amount: int
    ) -> None:
        pair, plan = attack.against(target)
        hit = next(each.hit for each in plan.hits_on(pair, pair.combatants[OTHER]) if each.part == part)
        kind, draft, roll = AIMED[hit.effect.kind], sandbox(pair), 1
        while kind.amount(roll, 0) < amount:
            roll += 1
        kind.land(draft, hit, roll, 0)
        self.target = profiles.of(draft.fight, draft[OTHER], draft[ONE])
        self.attacker = profiles.of(draft.fight, draft[ONE])

    @cached_property
    def dice_to_break_free(self) -> int:
        held = self.target
        if held.held or not any(each.kind == GRABBED for each in held.effects):
            return blows_of(held)[0][1]
        pair = face_off(held, held)
        return pools.pool_of(pair, pair.combatants[ONE], "str").pips


class Judge(Protocol):
    """What a prospect asks of `matchups.Matchups`, which keeps the answers."""

    profiles: Profiles

    def aftereffect(self, attack: PlannedAttack, target: Profile, part: int, amount: int) -> Aftereffect: ...
    def lost_round(self, enemy: Profile, loser: Profile) -> float: ...
    def setback(self, enemy: Profile, before: Profile, after: Profile) -> float: ...


class EffectProspect:
    """The tactics' side of `effects.kind.Prospect`. What lasts is judged between the two as they will be."""

    rounds_ahead = worth.ROUNDS_AHEAD

    def __init__(self, judge: Judge, attack: PlannedAttack, target: Profile, odds: LikelyResult) -> None:
        self.judge, self.attack, self.target = judge, attack, target
        self.blow, self.kind = odds.blow, AIMED[odds.blow.kind]
        self.amounts, self.chance, self._middling = odds.amounts, odds.chance, odds.middling
        settled = judge.profiles.settled
        self.attacker, self.before = settled(attack.attacker), settled(target)

    @cached_property
    def hit(self) -> Hit:
        pair, plan = self.attack.against(self.target)
        hit = next(
            each.hit for each in plan.hits_on(pair, pair.combatants[OTHER]) if each.part == self.blow.part
        )
        # A Grab rolls nothing as it lands, but it is STR that has to be broken.
        is_grab = hit.ability is arsenal.GRAB
        return replace(hit, pool=pools.pool_of(pair, pair.combatants[ONE], "str")) if is_grab else hit

    @cached_property
    def aftereffect(self) -> Aftereffect:
        """That of a middling success."""
        return self.judge.aftereffect(self.attack, self.target, self.blow.part, self._middling)

    @property
    def after(self) -> Profile:
        return self.aftereffect.target

    @property
    def rounds(self) -> float:
        if self.attack.must_be_let_go:
            return 1
        if self.attack.ability is arsenal.GRAB:
            return worth.ROUNDS_OF_A_GRAB
        lasts = self.rounds_ahead if self.blow.certain else self.kind.lasts(self._middling)
        return min(self.rounds_ahead, lasts)

    @property
    def setback(self) -> float:
        return self.judge.setback(self.attacker, self.before, self.after) * self.rounds

    @property
    def lost_round(self) -> float:
        return 0.0 if self.target.idle else self._a_round

    @property
    def struggle(self) -> tuple[float, int]:
        return self._a_round, self.aftereffect.dice_to_break_free

    @property
    def _a_round(self) -> float:
        return self.judge.lost_round(self.attacker, self.before)

    def chance_that(self, wins: Callable[[int, int], bool], pips: int, against: int) -> float:
        return worth.chance_that(wins, pips, against, self.attacker.rules.wild_die)
