"""Two dice that roll on after a double, and the single die of initiative."""

from collections import defaultdict
from functools import cache
from itertools import product
from random import Random

from msgspec import Struct

from rules.engine.fight.rolls import Throw, Totals

DOUBLE_ONES = 2
NEGLIGIBLE = 1e-13  # the odds follow a run of doubles until it is less likely than this


class OpenDice(Struct, frozen=True):
    sides: int
    lowest_double: int = 2  # the least that is rolled again and added
    ones_fail: bool = True  # double 1s wipe out earlier throws too

    @property
    def code(self) -> str:
        return f"2D{self.sides}"

    def rolls_on(self, first: int, second: int) -> bool:
        return first == second >= self.lowest_double

    def throw(self, rng: Random) -> Throw:
        faces: tuple[int, ...] = ()
        while True:
            pair = rng.randint(1, self.sides), rng.randint(1, self.sides)
            earlier = tuple(range(len(faces)))
            faces += pair
            if self.ones_fail and pair == (1, 1):
                return Throw(DOUBLE_ONES, faces, dropped=earlier)
            if not self.rolls_on(*pair):
                return Throw(sum(faces), faces, wild=earlier)


@cache
def totals(dice: OpenDice, fails_on: int = 0) -> dict[int, float]:
    """The chance of each total, for someone who always rolls on. Failing on double 1s counts as 2.

    A first throw of `fails_on` or less gives no total at all.
    """
    pairs = list(product(range(1, dice.sides + 1), repeat=2))
    done: dict[int, float] = defaultdict(float)
    rolling = {0: 1.0}
    while sum(rolling.values()) > NEGLIGIBLE:
        onward: dict[int, float] = defaultdict(float)
        for (so_far, chance), pair in product(rolling.items(), pairs):
            if not so_far and sum(pair) <= fails_on:
                continue
            total = DOUBLE_ONES if dice.ones_fail and pair == (1, 1) else so_far + sum(pair)
            (onward if dice.rolls_on(*pair) else done)[total] += chance / len(pairs)
        rolling = onward
    return dict(sorted(done.items()))


@cache
def differences(dice: OpenDice, fails_on: int = 0) -> dict[int, float]:
    """The chance of each lead of one roll over another."""
    leads: dict[int, float] = defaultdict(float)
    for (mine, chance), (theirs, their_chance) in product(
        totals(dice, fails_on).items(), totals(dice).items()
    ):
        leads[mine - theirs] += chance * their_chance
    return dict(sorted(leads.items()))


def first_throw(throw: Throw) -> int:
    """What the dice showed before any rolling on. A typed total is taken as it is."""
    return sum(throw.faces[:2]) if throw.faces else throw.total


class ActionDice(Struct, frozen=True):
    """A dice action's roll, with the values behind it in words."""

    dice: OpenDice
    working: str
    empty: bool = False

    @property
    def code(self) -> str:
        return self.dice.code

    def throw(self, rng: Random) -> Throw:
        return self.dice.throw(rng)

    @property
    def totals(self) -> Totals:
        """A player may stop after a double, so any total from 2 up can come up."""
        return Totals(DOUBLE_ONES)


class InitiativeDice(Struct, frozen=True):
    plus: int
    working: str
    empty: bool = False

    @property
    def code(self) -> str:
        return f"1D10+{self.plus}"

    def throw(self, rng: Random) -> Throw:
        face = rng.randint(1, 10)
        return Throw(face + self.plus, (face,), self.plus)

    @property
    def totals(self) -> Totals:
        return Totals(self.plus + 1, self.plus + 10)
