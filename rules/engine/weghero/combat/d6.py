"""Throwing a pool of six-sided dice."""

from random import Random

from msgspec import Struct

from rules.engine.fight.rolls import Throw, Totals
from rules.engine.weghero.dice import PIPS_PER_DIE, Pool, Term, dice_and_plus


class D6(Struct, frozen=True, gc=False):
    pool: Pool
    wild: bool = False

    @property
    def code(self) -> str:
        return self.pool.code

    @property
    def working(self) -> str:
        return self.pool.working

    @property
    def empty(self) -> bool:
        return not self.pool.pips

    def throw(self, rng: Random) -> Throw:
        count, plus = dice_and_plus(self.pool.pips)
        random = rng.random
        faces = [int(random() * 6) + 1 for _ in range(count)]
        if not (self.wild and faces):
            return Throw(max(0, sum(faces) + plus), tuple(faces), plus)
        wild, dropped = [0], []
        if faces[0] == 1:
            dropped = [0, faces.index(max(faces[1:]), 1)] if count > 1 else [0]
        while faces[wild[-1]] == 6:
            wild.append(len(faces))
            faces.append(int(random() * 6) + 1)
        kept = sum(faces) - sum(faces[place] for place in dropped)
        return Throw(max(0, kept + plus), tuple(faces), plus, tuple(wild), tuple(dropped))

    @property
    def totals(self) -> Totals:
        count, plus = dice_and_plus(self.pool.pips)
        if self.wild and count:
            return Totals(max(0, max(0, count - 2) + plus))
        return Totals(max(0, count + plus), max(0, 6 * count + plus))


def plain_dice(count: int) -> D6:
    """Dice that no trait stands behind, such as an Activation Roll's. None of them is wild."""
    return D6(Pool(Term("", count * PIPS_PER_DIE)))
