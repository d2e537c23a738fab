"""Rolls are asked for by name, so that any of them can be typed in from real dice."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from hashlib import blake2s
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


class Totals(Struct, frozen=True, array_like=True, gc=False):
    """What some dice can come to. Those that roll on have no `most`."""

    least: int
    most: int | None = None

    def __contains__(self, total: int) -> bool:
        return self.least <= total and (self.most is None or total <= self.most)

    @property
    def words(self) -> str:
        if self.most == self.least:
            return f"only {self.least}"
        return f"{self.least} or more" if self.most is None else f"{self.least} to {self.most}"


class DiceSpec(Protocol):
    """A game system's dice, ready to throw."""

    @property
    def code(self) -> str: ...
    @property
    def working(self) -> str: ...
    @property
    def empty(self) -> bool: ...
    @property
    def totals(self) -> Totals: ...
    def throw(self, rng: Random) -> Throw: ...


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

    @property
    def totals(self) -> Totals:
        return Totals(0, self.most)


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
    totals: Totals | None = None  # likewise, what its dice can come to


class RerollSource(Struct, frozen=True):
    """What lets someone's roll be thrown again."""

    id: str
    name: str
    left: int  # uses
    against: bool = False  # the GM calls for it, to their cost


class SecondThrow(Struct, frozen=True):
    roll: str
    who: str
    first: int  # the total that it replaces
    source: RerollSource

    @property
    def key(self) -> str:
        """It has the first total, so that a stale button seldom fits a later roll of the same name."""
        return blake2s(
            f"{self.roll} {self.who} {self.first} {self.source.id}".encode(), digest_size=6
        ).hexdigest()


def record(request: RollRequest, throw: Throw | None = None) -> Roll:
    impossible = throw is not None and throw.typed and throw.total not in request.hand.totals
    choice = isinstance(request.hand, Decision)
    return Roll(
        request.name,
        request.label,
        request.who,
        request.hand.code,
        request.hand.working,
        throw,
        impossible,
        choice,
        totals=None if throw else request.hand.totals,
    )


class RollsWanted(Exception):
    """The table is using real dice, and these have not been typed yet."""

    def __init__(self, requests: Sequence[RollRequest]) -> None:
        # One roll can serve several contests, as an area's damage does. It is asked for once.
        self.asks = list({request.name: request for request in requests}.values())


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
        return tuple(record(request, throw) for request, throw in self.made.values())

    def remember(self, rolls: Iterable[Roll]) -> None:
        """Rolls that were made ahead of time, which stand if they are asked for with the same dice."""
        for roll in rolls:
            self.earlier.setdefault(roll.name, roll)

    def stage(self, requests: Sequence[RollRequest], pause: bool | None = None) -> None:
        """Make rolls that belong together. Unless told, pause for them if an earlier one was typed.

        A pause is only ever for a roll that this seat may type: any other could betray someone hidden.
        """
        fresh = [request for request in requests if request.name not in self.made]
        if pause or (pause is None and self.by_hand):
            unthrown = [request for request in fresh if not self._thrown_earlier(request)]
            lead = next(
                (request for request in unthrown if not request.hand.empty and self._may_type(request)), None
            )
            if lead and self._typed(lead) is None and lead.name not in self.earlier:
                raise RollsWanted(unthrown)
        for request in fresh:
            throw = self._throw(request)
            self.made[request.name] = request, throw
            self.by_hand |= throw.typed

    def choose(self, request: RollRequest) -> int:
        """Pause for a Decision. Typing it says nothing of whether the table uses real dice."""
        if self._typed(request) is None and request.name not in (*self.made, *self.earlier):
            raise RollsWanted([request])
        by_hand = self.by_hand
        self.stage([request], pause=False)
        self.by_hand = by_hand
        return self.total(request)

    def total(self, request: RollRequest) -> int:
        return self.made[request.name][1].total

    def _may_type(self, request: RollRequest) -> bool:
        return self.hands is None or request.who in self.hands

    def _typed(self, request: RollRequest) -> int | None:
        return self.typed.get(request.name) if self._may_type(request) else None

    def _thrown_earlier(self, request: RollRequest) -> Throw | None:
        before = self.earlier.get(request.name)
        return before.throw if before and before.code == request.hand.code else None

    def _throw(self, request: RollRequest) -> Throw:
        if throw := self._thrown_earlier(request):
            return throw
        typed = self._typed(request)
        if typed is None:
            return request.hand.throw(self.rng)
        return Throw(within(typed, 0, MAX_TYPED, "A typed roll", request.name), typed=True)


class Rehearsal(Dice):
    """Dice that let `who` win everything, to learn each roll that a command could ask for."""

    def __init__(self, who: str) -> None:
        super().__init__(Random(0))
        self.who = who
        self.asks: list[RollRequest] = []

    def choose(self, request: RollRequest) -> int:
        return 0

    def stage(self, requests: Sequence[RollRequest], pause: bool | None = None) -> None:
        for request in requests:
            if request.name in self.made:
                continue
            if pause is None:
                self.asks.append(request)
            # Nobody's dice lose, or a hazard on the way would stop the action before its own rolls.
            wins = request.who == self.who or (pause is not None and request.who)
            self.made[request.name] = request, Throw(MAX_TYPED if wins else 0)
