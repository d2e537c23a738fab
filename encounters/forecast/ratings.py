"""How heroes fare against their game's field, played by the forecast's workers a batch at a time.

A rating is kept under a digest of all that decides it, so an edit can never show an old one. Its duels are
seeded, so a web process that lacks it only plays the same duels again.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import blake2s

import msgspec
from django.core.cache.backends.locmem import LocMemCache

from characters.models import Hero
from encounters.forecast.pool import POOL, NoAnswer
from encounters.forecast.runs import LATER_SECONDS
from encounters.forecast.worker import Job
from rules.engine.core.refusal import Refused
from rules.engine.forecast.playbook import AnyPlaybook
from rules.engine.forecast.rating import DUELS, Contender, Rating
from rules.engine.forecast.runner import ForecastPlan

MOST_SECONDS = 90  # of batches for one sheet, after which the duels so far must do
KEPT = LocMemCache("ratings", {"TIMEOUT": 24 * 60 * 60})  # apart, so that it never crowds out a rate limit


@dataclass(frozen=True, slots=True)
class RatingRun:
    rating: Rating
    seconds: float = 0
    refused: bool = False

    @property
    def done(self) -> bool:
        return self.refused or self.rating.progress == 1 or self.seconds >= MOST_SECONDS

    @property
    def has_figure(self) -> bool:
        return not self.refused and self.rating.played >= len(self.rating.halves)


@dataclass(slots=True)
class RatedHero:
    hero: Hero
    contender: Contender
    key: str
    run: RatingRun

    @classmethod
    def of(cls, hero: Hero, contender: Contender) -> "RatedHero":
        key = blake2s(msgspec.json.encode(contender)).hexdigest()
        return cls(hero, contender, key, KEPT.get(key) or RatingRun(Rating.of(contender, DUELS)))

    @property
    def against(self) -> list[tuple[str, float]]:
        return [
            (each.name, share)
            for each, share in zip(self.contender.field, self.run.rating.shares, strict=True)
        ]

    def advance(self, playbook: AnyPlaybook) -> bool:
        """Plays one more batch, and says whether the workers had room for it."""
        began = time.monotonic()
        try:
            job = Job(playbook, self.contender.duels(playbook.system), ForecastPlan())
            further = POOL.advance(job, self.run.rating, LATER_SECONDS)
        except NoAnswer:
            raise  # and nothing is kept, as the sheet may not be to blame
        except Refused:
            self.run = replace(self.run, refused=True)
        else:
            if further is None:
                return False
            self.run = RatingRun(further, self.run.seconds + time.monotonic() - began)
        KEPT.set(self.key, self.run)
        return True


def next_to_play(rated: Sequence[RatedHero]) -> RatedHero | None:
    """Everyone gets a rough figure first. Then they finish in turn, as a worker keeps the sums of few."""
    return min(
        (each for each in rated if not each.run.done), key=lambda each: each.run.has_figure, default=None
    )
