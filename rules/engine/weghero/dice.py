"""Die codes. Everything is a count of pips, three to a die."""

import re
from functools import cache

from msgspec import Struct

from rules.engine.core.refusal import Unreadable
from rules.engine.core.words import DASHES

FLOOR = "stops at 0"  # the reason of a term that only brings a pool back up to empty
PIPS_PER_DIE = 3
MOST_TERMS = 20  # named in a working, which is stored with each roll
MAX_DICE = 99
MAX_PIPS = MAX_DICE * PIPS_PER_DIE + 2

_CODE = re.compile(rf"(\d{{1,9}})\s*d\s*6?\s*(?:([{DASHES}+])\s*(\d{{1,9}}))?", re.IGNORECASE)


def dice_and_plus(pips: int) -> tuple[int, int]:
    """How many dice to throw and what to add. Under one die, it is one die with a minus."""
    if pips <= 0:
        return 0, 0
    if pips < PIPS_PER_DIE:
        return 1, pips - PIPS_PER_DIE
    return divmod(pips, PIPS_PER_DIE)


def best_roll(pips: int) -> int:
    dice, plus = dice_and_plus(pips)
    return 6 * dice + plus


@cache
def die_code(pips: int) -> str:
    dice, plus = dice_and_plus(pips)
    return f"{dice}d6{plus:+d}" if plus else f"{dice}d6"


def parse_code(text: str) -> int:
    """The pips in a typed code such as `3d6+1`, `3D+1` or `3 D6 − 1`."""
    match = _CODE.fullmatch(text.strip())
    if not match:
        raise Unreadable(f'"{text[:40]}" is not a die code. Write it like 3d6 or 3d6+1.')
    dice, sign, plus = match.groups()
    pips = int(dice) * PIPS_PER_DIE + (int(plus or 0) if sign == "+" else -int(plus or 0))
    if pips > MAX_PIPS:
        raise Unreadable(f"{text.strip()} is too many dice. The most is {die_code(MAX_PIPS)}.")
    return max(0, pips)


@cache
def pip_change(pips: int) -> str:
    """A bonus or penalty as players say it: +2, −1D, +1D+1."""
    sign = "−" if pips < 0 else "+"
    dice, rest = divmod(abs(pips), PIPS_PER_DIE)
    return (f"{sign}{dice}D" if dice else "") + (f"{sign}{rest}" if rest or not dice else "")


class Term(Struct, frozen=True, array_like=True, gc=False):
    reason: str
    pips: int


class Pool(Struct, frozen=True, gc=False):
    """Dice with their explanation. The total comes from the terms, so the two always agree."""

    base: Term
    changes: tuple[Term, ...] = ()

    @property
    def pips(self) -> int:
        pips = self.base.pips
        for change in self.changes:
            pips += change.pips
        return pips if pips > 0 else 0

    @property
    def code(self) -> str:
        return die_code(self.pips)

    @property
    def working(self) -> str:
        """The terms in words: "3d6+2, actions −1D"."""
        changes = [
            FLOOR if change.reason == FLOOR else f"{change.reason} {pip_change(change.pips)}"
            for change in self.changes[:MOST_TERMS]
        ]
        if rest := self.changes[MOST_TERMS:]:
            changes.append(f"{len(rest)} more {pip_change(sum(each.pips for each in rest))}")
        return ", ".join([die_code(self.base.pips), *changes])

    def adjusted(self, reason: str, pips: int) -> "Pool":
        return Pool(self.base, (*self.changes, Term(reason, pips))) if pips else self

    def emptied(self, reason: str) -> "Pool":
        return self.adjusted(reason, -self.pips)
