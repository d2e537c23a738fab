"""What two totals come to. Play, the odds and the rules pages all read these."""

from enum import IntEnum

from rules.engine.weghero.dice import PIPS_PER_DIE, pip_change
from rules.engine.weghero.fighter import FightRules

STATIONARY_TARGET = 5
TOP_RUNG = 4
KNOCKBACK_METRES = 2  # for each shaken level
AUTOFIRE_STEP = 3
MOST_HITS = 20
GREAT_HEALING = 15
HAYMAKER_PIPS = PIPS_PER_DIE  # more damage, and as much less DCV


class Wound(IntEnum):
    UNHURT = 0
    WOUNDED = 1
    WOUNDED_TWICE = 2
    INCAPACITATED = 3
    MORTALLY_WOUNDED = 4
    DEAD = 5

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()

    @property
    def penalty_dice(self) -> int:
        return min(self, 2)

    @property
    def penalty_words(self) -> str:
        """Blank for one who is out, and rolls nothing."""
        return pip_change(-PIPS_PER_DIE * self.penalty_dice) if self < Wound.INCAPACITATED else ""


# The least margin that gives each wound, worst first.
WOUND_MARGINS = ((16, Wound.DEAD), (13, Wound.MORTALLY_WOUNDED), (9, Wound.INCAPACITATED), (4, Wound.WOUNDED))
FIRST_AID = {Wound.WOUNDED: 10, Wound.WOUNDED_TWICE: 10, Wound.INCAPACITATED: 15, Wound.MORTALLY_WOUNDED: 20}


def hits_scored(ocv: int, dcv: int, shots: int = 1) -> int:
    """A tie hits. Autofire hits again for each full 3 to spare."""
    return 0 if ocv < dcv else min(shots, MOST_HITS, 1 + (ocv - dcv) // AUTOFIRE_STEP)


def margin(roll: int, defense: int) -> int:
    return max(0, roll - defense)


def defense_to_stun(defense: int, *, nnd: bool) -> int:
    """An NND's whole roll is STUN, and the defense counts only against shaken and wounds."""
    return 0 if nnd else defense


def chart_level(roll: int, defense: int) -> int:
    """The largest k with roll > defense × k: 16 against 12 is 1, and it takes 25 to reach 2."""
    return max(1, (roll - 1) // max(defense, 1)) if roll > defense else 0


def rung(roll: int, defense: int) -> int:
    return min(TOP_RUNG, chart_level(roll, defense))


def wound_dealt(damage: int, defense: int, rules: FightRules) -> Wound:
    wound_margin = damage - defense * (2 if rules.wounds == "comic" else 1)
    for least, wound in WOUND_MARGINS:
        if wound_margin >= least:
            return wound
    return Wound.UNHURT


def wound_after(current: Wound, dealt: Wound, *, lethal: bool) -> Wound:
    if not dealt:
        return current
    worsened = dealt if dealt > current else Wound(min(current + 1, Wound.DEAD))
    return worsened if lethal else max(current, min(worsened, Wound.INCAPACITATED))


def scaled_stun(stun: int, vulnerability: int = 100, reduction: int = 0) -> int:
    """Both are percentages. The result is rounded once, in the target's favor."""
    return stun * vulnerability * (100 - reduction) // 10_000


def pierced(pips: int) -> int:
    return -(-pips // 2)


def pips_adjusted(roll: int, defense: int) -> int:
    return margin(roll, defense) // 2


def rounds_blind(roll: int, defense: int) -> int:
    return -(-margin(roll, defense) // 5)


def breaks(damage: int, defense: int) -> bool:
    return damage > 2 * defense


def activation_needs(activation: int) -> int:
    """Activation Roll N- as a total to reach on 3d6."""
    return 21 - activation
