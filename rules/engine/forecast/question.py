"""What the forecast can be asked. The answer takes in one fight at a time, and always in the same order.

Fights that are yet to be needed can be played early and elsewhere, so the number of cores changes nothing.
"""

from collections.abc import Iterator, Sequence
from typing import Self

from msgspec import Struct

from rules.engine.forecast.runner import Runner
from rules.engine.forecast.tally import Tally


class Bout(Struct, frozen=True):
    """One fight to play, which comes out the same wherever it is played."""

    number: int  # gives it its dice
    lineup: int = 0  # which of the question's runners plays it

    def play(self, runners: Sequence[Runner]) -> Tally:
        return runners[self.lineup].play(self.number)


class ForecastQuestion(Struct, frozen=True):
    """When it is done depends on counts alone and never on the clock."""

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        raise NotImplementedError

    def upcoming(self) -> Iterator[Bout]:
        """The next bout, and then those that are likely to follow. There are none once it is answered."""
        raise NotImplementedError

    def after(self, played: Tally) -> Self:
        """With the result of the next bout."""
        raise NotImplementedError

    def step(self, *runners: Runner) -> Self:
        return self.after(next(self.upcoming()).play(runners))

    def finished(self, *runners: Runner) -> Self:
        question = self
        while question.progress < 1:
            question = question.step(*runners)
        return question
