from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from encounters.campaign_log.kind import Kind
from encounters.campaign_log.kinds.rolled import Attempt, check_size, knows
from encounters.campaign_log.readers import Reader
from encounters.campaign_log.speakers import Speaker
from rules.engine.core.refusal import Unreadable
from rules.engine.fight.checks import Difficulty, Trait

MAX_ASKED = 50


class AskedHero(Struct, frozen=True, omit_defaults=True):
    who: Speaker
    attempt: Attempt | None = None
    by_gm: bool = False


class CalledRoll(Kind, frozen=True):
    """A roll that the GM has asked for, and the answers so far."""

    kind = "called"
    template = "encounters/rolls/called.html"

    trait: Trait
    asked: Annotated[tuple[AskedHero, ...], Meta(min_length=1, max_length=MAX_ASKED)]
    difficulty: Difficulty | None = None
    secret_difficulty: bool = False
    closed: bool = False

    @property
    def title(self) -> str:
        if self.difficulty:
            return f"{self.trait.name} against {self.difficulty.words}"
        return f"{self.trait.name} against a secret difficulty" if self.secret_difficulty else self.trait.name

    def seen_by(self, reader: Reader) -> Self:
        """Who succeeded would give a secret difficulty away, so that is kept back with it."""
        told = reader.gm or not self.secret_difficulty

        def seen(each: AskedHero) -> AskedHero:
            attempt = each.attempt and each.attempt.veiled(own_sheet=knows(reader, each.who), outcome=told)
            return replace(each, attempt=attempt)

        return replace(self, asked=tuple(map(seen, self.asked)), difficulty=self.difficulty if told else None)

    def words(self) -> str:
        none = "has yet to roll" if self.waiting() else "did not roll"
        lines = (f"{each.who.name}: {each.attempt.words() if each.attempt else none}" for each in self.asked)
        return "\n".join([f"Asked for {self.title}", *lines])

    def waiting(self) -> bool:
        return not self.closed and any(each.attempt is None for each in self.asked)

    def lapsed(self) -> Self:
        return replace(self, closed=True)

    def call_to(self, reader: Reader) -> str:
        wanted = any(each.attempt is None and each.who.source in reader.heroes for each in self.asked)
        return f"The GM asks you to roll {self.trait.name}." if wanted and not self.closed else ""

    def check(self) -> None:
        check_size((self.trait, self.difficulty))
        sources = [each.who.source for each in self.asked if each.who.source]
        if len(set(sources)) < len(sources):
            raise Unreadable("A call for a roll asks one hero twice.")
        if self.secret_difficulty and not self.difficulty:
            raise Unreadable("A call for a roll has lost its secret difficulty.")
        for attempt in filter(None, (each.attempt for each in self.asked)):
            attempt.check()
            if attempt.result.opposed:
                raise Unreadable("An answer to a call for a roll is opposed by another roll.")
