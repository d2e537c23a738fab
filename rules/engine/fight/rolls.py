"""Rolls are asked for by name, so that any of them can be typed in from real dice."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random
from typing import Protocol

from msgspec import Struct

from rules.engine.fight.limits import MAX_NUMBER, within

MAX_TYPED = MAX_NUMBER


class Throw(Struct, frozen=True, omit_defaults=True, gc=False):
    total: int
    faces: tuple[int, ...] = ()
    plus: int = 0
    wild: tuple[int, ...] = ()  # places in `faces` that were wild, or rolled on
    dropped: tuple[int, ...] = ()
    typed: bool = False


class DiceSpec(Protocol):
    """A game system's dice, ready to throw."""

    @property
    def code(self) -> str: ...
    @property
    def working(self) -> str: ...
    @property
    def empty(self) -> bool: ...
    def throw(self, rng: Random) -> Throw: ...
    def can_make(self, total: int) -> bool: ...


class Decision(Struct, frozen=True):
    """A number that someone chooses in the middle of a command. Left blank, it is 0."""

    most: int
    working: str  # the question
    empty: bool = False

    @property
    def code(self) -> str:
        return f"0 to {self.most}"

    def throw(self, rng: Random) -> Throw:
        return Throw(0)

    def can_make(self, total: int) -> bool:
        return 0 <= total <= self.most


class RollRequest(Struct, frozen=True, gc=False):
    name: str
    label: str
    who: str
    hand: DiceSpec
    needs: int = 0  # known only from a rehearsal


class Roll(Struct, frozen=True, omit_defaults=True):
    """A roll as the journal keeps it. With no throw, it is still to be made."""

    name: str
    label: str
    who: str
    code: str
    working: str
    throw: Throw | None = None
    impossible: bool = False  # typed, and not a total that these dice can make
    choice: bool = False  # a Decision, and not dice
    needs: int = 0  # of one still to be made, the number to reach


def record(ask: RollRequest, throw: Throw | None = None) -> Roll:
    impossible = throw is not None and throw.typed and not ask.hand.can_make(throw.total)
    choice = isinstance(ask.hand, Decision)
    return Roll(ask.name, ask.label, ask.who, ask.hand.code, ask.hand.working, throw, impossible, choice)


class RollsWanted(Exception):
    """The table is using real dice, and these have not been typed yet."""

    def __init__(self, asks: Sequence[RollRequest]) -> None:
        # One roll can serve several contests, as an area's damage does. It is asked for once.
        self.asks = list({ask.name: ask for ask in asks}.values())


class Dice:
    """The rolls of one command: typed if given, else as thrown before a pause, else thrown now."""

    def __init__(
        self,
        rng: Random,
        typed: Mapping[str, int] | None = None,
        *,
        earlier: Iterable[Roll] = (),
        hands: Collection[str] | None = None,
    ) -> None:
        """`earlier` is a pause's rolls, made and wanted. `hands` limits whose rolls may be typed."""
        self.rng = rng
        self.typed = typed or {}
        self.earlier = {roll.name: roll for roll in earlier}
        self.hands = hands
        self.made: dict[str, tuple[RollRequest, Throw]] = {}
        self.by_hand = False

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return tuple(record(ask, throw) for ask, throw in self.made.values())

    def remember(self, rolls: Iterable[Roll]) -> None:
        """Rolls that were made ahead of time, which stand if they are asked for with the same dice."""
        for roll in rolls:
            self.earlier.setdefault(roll.name, roll)

    def stage(self, asks: Sequence[RollRequest], pause: bool | None = None) -> None:
        """Make rolls that belong together. Unless told, pause for them if an earlier one was typed.

        A pause is only ever for a roll that this seat may type: any other could betray someone hidden.
        """
        fresh = [ask for ask in asks if ask.name not in self.made]
        if pause or (pause is None and self.by_hand):
            unthrown = [ask for ask in fresh if not self._thrown_earlier(ask)]
            lead = next((ask for ask in unthrown if not ask.hand.empty and self._may_type(ask)), None)
            if lead and self._typed(lead) is None and lead.name not in self.earlier:
                raise RollsWanted(unthrown)
        for ask in fresh:
            throw = self._throw(ask)
            self.made[ask.name] = ask, throw
            self.by_hand |= throw.typed

    def choose(self, ask: RollRequest) -> int:
        """Pause for a Decision. Typing it says nothing of whether the table uses real dice."""
        if self._typed(ask) is None and ask.name not in (*self.made, *self.earlier):
            raise RollsWanted([ask])
        by_hand = self.by_hand
        self.stage([ask], pause=False)
        self.by_hand = by_hand
        return self.total(ask)

    def total(self, ask: RollRequest) -> int:
        return self.made[ask.name][1].total

    def _may_type(self, ask: RollRequest) -> bool:
        return self.hands is None or ask.who in self.hands

    def _typed(self, ask: RollRequest) -> int | None:
        return self.typed.get(ask.name) if self._may_type(ask) else None

    def _thrown_earlier(self, ask: RollRequest) -> Throw | None:
        before = self.earlier.get(ask.name)
        return before.throw if before and before.code == ask.hand.code else None

    def _throw(self, ask: RollRequest) -> Throw:
        if throw := self._thrown_earlier(ask):
            return throw
        typed = self._typed(ask)
        if typed is None:
            return ask.hand.throw(self.rng)
        return Throw(within(typed, 0, MAX_TYPED, "A typed roll", ask.name), typed=True)


class Rehearsal(Dice):
    """Dice that let `who` win everything, to learn each roll that a command could ask for."""

    def __init__(self, who: str) -> None:
        super().__init__(Random(0))
        self.who = who
        self.asks: list[RollRequest] = []

    def choose(self, ask: RollRequest) -> int:
        return 0

    def stage(self, asks: Sequence[RollRequest], pause: bool | None = None) -> None:
        for ask in asks:
            if ask.name in self.made:
                continue
            if pause is None:
                self.asks.append(ask)
            wins = ask.who == self.who or pause is not None
            self.made[ask.name] = ask, Throw(MAX_TYPED if wins else 0)
