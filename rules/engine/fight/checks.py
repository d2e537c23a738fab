"""A check that no fight records: what is rolled, against what, and how it came out. These are stored data.

It is played on a fight all the same, often a fight of one, so that it rolls what it would in a real one.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from rules.engine.core.refusal import Refused
from rules.engine.fight.plain_dice import read_plain_dice
from rules.engine.fight.rolls import Dice, DiceSpec, Roll
from rules.engine.fight.state import AnyFight

OWN_ROLL = "roll"  # the name under which a total from real dice is typed


class Trait(Struct, frozen=True, omit_defaults=True):
    """A stat, skill or power. Its key may differ from sheet to sheet, so it is found by its name too."""

    key: str
    name: str
    stat: str = ""  # what someone rolls who lacks it
    trained: bool = False  # someone who lacks it cannot try


class Difficulty(Struct, frozen=True, omit_defaults=True):
    number: int
    resistance: int | None = None  # in a game that has a second number, if it is not the same
    name: str = ""

    @property
    def figures(self) -> str:
        return str(self.number) if self.resistance is None else f"{self.number}/{self.resistance}"

    @property
    def words(self) -> str:
        return f"{self.name} ({self.figures})" if self.name else self.figures


class RatedRoll(Struct, frozen=True):
    roll: Roll  # with no throw, for a trait that opposes without dice
    rating: int  # of the trait behind it, in the game's own measure

    @property
    def total(self) -> int:
        return self.roll.throw.total if self.roll.throw else 0


class CheckTerms(Struct, frozen=True, omit_defaults=True):
    trait: Trait
    difficulty: Difficulty | None = None
    earlier: RatedRoll | None = None  # another's roll, to beat
    modifier: int = 0
    effect: str = ""  # the key of a second trait, which says how well it goes
    points: dict[str, int] = {}  # what is spent, by the keys of `CheckRules.spending`


class Roller(Struct, frozen=True):
    fight: AnyFight
    who: str


class Rival(Struct, frozen=True):
    """Someone who opposes a check as it is made."""

    roller: Roller
    trait: Trait


class CheckResult(Struct, frozen=True, omit_defaults=True):
    made: RatedRoll | None  # None if a roll before it failed
    before: tuple[Roll, ...] = ()  # such as a power's roll to work at all
    opposed: RatedRoll | None = None
    success: bool | None = None  # None if there was nothing to beat
    margin: str = ""  # in words
    steps: tuple[str, ...] = ()  # the working, which has both sides' numbers
    helps: tuple[str, ...] = ()  # what else on the sheet may bear on it


class Prospect(Struct, frozen=True):
    """A check before its dice are thrown."""

    code: str
    hand: DiceSpec
    chance: float | None = None  # of success
    note: str = ""


class CheckRules(ABC):
    """A game's rules for checks. Each method may raise Refused, naming a field of `CheckTerms`."""

    difficulties: Sequence[Difficulty] = ()
    code_label = ""  # what a prospect's code is, where it would not be plain
    difficulty_hint = ""
    modifier_label = "Modifier"
    modifier_hint = ""
    effect_label = ""  # blank in a game with no second trait
    spending: Mapping[str, str] = {}  # what points can be spent on: labels by key
    total_is_enough = True  # whether beating an earlier roll takes only its total, and none of its sheet

    @abstractmethod
    def traits(self, roller: Roller) -> list[Trait]:
        """All that this character can roll."""

    @abstractmethod
    def common_traits(self, party: Iterable[Roller]) -> list[Trait]:
        """What anyone can be asked to roll."""

    @abstractmethod
    def read_difficulty(self, text: str) -> Difficulty: ...

    @abstractmethod
    def read_modifier(self, text: str) -> int: ...

    @abstractmethod
    def prospect(self, roller: Roller, terms: CheckTerms, rival: Rival | None = None) -> Prospect: ...

    @abstractmethod
    def roll(self, roller: Roller, terms: CheckTerms, dice: Dice, rival: Rival | None = None) -> CheckResult:
        """The roller's fight is left as it was."""

    def read_dice(self, text: str, rules: Any) -> DiceSpec:
        """A die code with no character behind it."""
        return read_plain_dice(text)

    def named(self, difficulty: Difficulty) -> Difficulty:
        return next((each for each in self.difficulties if each.figures == difficulty.figures), difficulty)


def lacking(roller: Roller, trait: Trait, field: str) -> Refused:
    return Refused(f"{roller.fight.combatants[roller.who].name} has no {trait.name} to roll.", field)
