"""Dice of any size that follow no game's rules, such as 1d20 or 2d8+1."""

import re
from random import Random

from msgspec import Struct

from rules.engine.core.refusal import Refused
from rules.engine.core.words import DASHES
from rules.engine.fight.rolls import Throw, Totals

MAX_PLAIN_DICE = 99
MAX_SIDES = 100

_CODE = re.compile(rf"(\d{{0,3}})d(\d{{1,3}})(?:([{DASHES}+])(\d{{1,2}}))?", re.IGNORECASE)


class PlainDice(Struct, frozen=True):
    count: int
    sides: int
    plus: int = 0
    working: str = ""
    empty: bool = False

    @property
    def code(self) -> str:
        return f"{self.count}d{self.sides}" + (f"{self.plus:+d}" if self.plus else "")

    def throw(self, rng: Random) -> Throw:
        faces = tuple(rng.randint(1, self.sides) for _ in range(self.count))
        return Throw(sum(faces) + self.plus, faces, self.plus)

    @property
    def totals(self) -> Totals:
        return Totals(self.count + self.plus, self.count * self.sides + self.plus)


def read_plain_dice(text: str) -> PlainDice:
    match = _CODE.fullmatch("".join(text.split()))
    if not match:
        raise Refused("Write a die code, such as 3d6+1 or 1d20.", "code")
    count, sides, plus = int(match[1] or 1), int(match[2]), int(match[4] or 0)
    if not (1 <= count <= MAX_PLAIN_DICE and 2 <= sides <= MAX_SIDES):
        raise Refused(f"Roll from 1 to {MAX_PLAIN_DICE} dice, of 2 to {MAX_SIDES} sides.", "code")
    return PlainDice(count, sides, plus if match[3] == "+" else -plus)
