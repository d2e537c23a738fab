"""How one character fares in duels against each of a field of others."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.fight.state import AnyFight, Side
from rules.engine.fight.system import AnyCombatRules
from rules.engine.forecast.lineup import line_up
from rules.engine.forecast.question import Bout, ForecastQuestion
from rules.engine.forecast.tally import Estimate, Tally, chance

DUELS = 100  # with each of the field, unless someone asks for another number
TOO_MUCH_TO_RATE = "This sheet has too many dice or powers to rate."


class Contender(Struct, frozen=True):
    """A sheet, the sheets that it is measured against, and the rules that they fight under."""

    sheet: Any
    field: tuple[Any, ...]
    rules: Any

    def duels(self, system: AnyCombatRules) -> list[AnyFight]:
        return [line_up(system, self.rules, [[self.sheet], [other]]) for other in self.field]


class Rating(ForecastQuestion, frozen=True):
    """It goes round the field one duel at a time, so that it can stop and go on anywhere."""

    halves: tuple[int, ...]  # against each of the field: 2 for a win and 1 for a draw
    each: int
    played: int = 0

    @classmethod
    def of(cls, contender: Contender, each: int) -> "Rating":
        return cls((0,) * len(contender.field), each)

    @property
    def progress(self) -> float:
        return self.played / (self.each * len(self.halves))

    def upcoming(self) -> Iterator[Bout]:
        """Its lineups are `Contender.duels`."""
        field = len(self.halves)
        return (Bout(number, number % field) for number in range(self.played, self.each * field))

    def after(self, played: Tally) -> "Rating":
        halves = list(self.halves)
        gained = 1 + played.wins.get(Side.HEROES, 0) - played.wins.get(Side.FOES, 0)
        halves[self.played % len(halves)] += gained
        return replace(self, halves=tuple(halves), played=self.played + 1)

    @property
    def wins(self) -> Estimate:
        """The share of all the duels, a draw counting half."""
        whole = chance(sum(self.halves) // 2, self.played)
        return replace(whole, value=sum(self.halves) / (2 * self.played))

    @property
    def shares(self) -> list[float]:
        """The same against each of the field. It needs a duel with each."""
        rounds, ahead = divmod(self.played, len(self.halves))
        return [halves / (2 * (rounds + (place < ahead))) for place, halves in enumerate(self.halves)]
