"""The questions about one fight: how it will go, and how many thugs would make it fair."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.fight.command import Command
from rules.engine.fight.roster import Join, Remove
from rules.engine.fight.state import MAX_COMBATANTS, AnyCombatant, AnyFight, Side
from rules.engine.fight.system import AnyCombatRules
from rules.engine.forecast.playbook import standing, unnumbered
from rules.engine.forecast.question import Bout, ForecastQuestion
from rules.engine.forecast.runner import Runner
from rules.engine.forecast.tally import Tally

MOST_THUGS = 40


class SampleSize(Struct, frozen=True):
    """Enough is so many fights, or so many actions if the fights are long or crowded."""

    fights: int
    actions: int

    def spent(self, tally: Tally) -> float:
        return min(1, max(tally.fights / self.fights, tally.actions / self.actions))


FULL = SampleSize(2000, 50_000)
ROUGH = SampleSize(30, 2000)  # tells on which side of fair a number of thugs lies
CLOSER = SampleSize(300, 12_000)  # for the two numbers that fair lies between


class OutcomeInquiry(ForecastQuestion, frozen=True, tag=True):
    """How will this fight go?"""

    tally: Tally = Tally()
    fights: int | None = None  # exactly so many, in place of the usual sample

    @property
    def progress(self) -> float:
        return self.tally.fights / self.fights if self.fights else FULL.spent(self.tally)

    def upcoming(self) -> Iterator[Bout]:
        if self.progress < 1:
            yield from map(Bout, range(self.tally.fights, self.fights or FULL.fights))

    def after(self, played: Tally) -> "OutcomeInquiry":
        return replace(self, tally=self.tally + played)


class CopyGroup(Struct, frozen=True):
    """Combatants of one side who are copies of one character."""

    name: str
    side: Side
    members: tuple[str, ...]


def kinds_of_thug(system: AnyCombatRules, fight: AnyFight) -> list[CopyGroup]:
    """Whoever the GM could bring more of, the most numerous first."""
    found: list[list[AnyCombatant]] = []
    for each in standing(system, fight):
        if each.side is Side.HEROES or each.player is not None or each.owner:
            continue
        like = each.side, fight.sheets[each.sheet]
        same = next((kind for kind in found if (kind[0].side, fight.sheets[kind[0].sheet]) == like), None)
        if same:
            same.append(each)
        else:
            found.append([each])
    return [
        CopyGroup(unnumbered(kind[0].name), kind[0].side, tuple(each.id for each in kind))
        for kind in sorted(found, key=len, reverse=True)
    ]


def to_number(fight: AnyFight, kind: CopyGroup, count: int) -> Sequence[Command]:
    """The commands that leave `count` of them standing."""
    more, first = count - len(kind.members), fight.combatants[kind.members[0]]
    if more <= 0:
        return [Remove(targets=kind.members[count:])] if more else []
    return [
        Join(
            sheet=fight.sheets[first.sheet],
            name=kind.name,
            side=kind.side,
            source=first.source,
            copies=more,
            alongside=first.id,
            hidden=first.hidden,
        )
    ]


class _BoutWith(Bout, frozen=True, kw_only=True):
    """A bout with so many of a kind, of which only the outcome is wanted."""

    kind: CopyGroup
    count: int

    def play(self, runners: Sequence[Runner]) -> Tally:
        runner = runners[self.lineup]
        played = runner.play(self.number, to_number(runner.start, self.kind, self.count))
        return replace(played, fates={}, used=frozenset())


class FairFightInquiry(ForecastQuestion, frozen=True, tag=True):
    """How many of these make a fair fight? It doubles, then halves the gap, then looks closer at two."""

    kind: CopyGroup
    fewest: int
    most: int
    tallies: dict[int, Tally] = {}  # by the number of them

    @classmethod
    def about(cls, system: AnyCombatRules, fight: AnyFight, kind: CopyGroup) -> "FairFightInquiry":
        here = len(kind.members)
        has_company = sum(each.side is kind.side for each in standing(system, fight)) > here
        room = MAX_COMBATANTS - len(fight.combatants)
        return cls(kind, 0 if has_company else 1, min(max(MOST_THUGS, here), here + room))

    def share(self, count: int) -> float:
        """How their side does with this many. A draw counts as half a win."""
        tally = self.tallies[count]
        return tally.win(self.kind.side).value + tally.draw.value / 2

    @property
    def best(self) -> int:
        """The number nearest to even, of those that have had a closer look."""
        nearest = [
            n for n, tally in sorted(self.tallies.items()) if n in self._bracket() or CLOSER.spent(tally) == 1
        ]
        return min(nearest, key=lambda count: abs(self.share(count) - 0.5))

    @property
    def progress(self) -> float:
        if not self._to_try()[0]:
            return 1
        rough = sum(ROUGH.spent(tally) for tally in self.tallies.values())
        closer = sum(CLOSER.spent(tally) for tally in self.tallies.values())
        # The number of tries is not known beforehand, so this only ever nears the end.
        return min(0.98, 0.3 * rough / (rough + 2) + 0.3 * closer)

    def upcoming(self) -> Iterator[_BoutWith]:
        """Where two numbers are being tried, the one with fewer fights goes first."""
        counts, sample = self._to_try()
        played = {count: self.tallies.get(count, Tally()).fights for count in counts}
        for number in range(min(played.values(), default=sample.fights), sample.fights):
            for count in counts:
                if number >= played[count]:
                    yield _BoutWith(number, kind=self.kind, count=count)

    def after(self, played: Tally) -> "FairFightInquiry":
        count = next(self.upcoming()).count
        return replace(self, tallies={**self.tallies, count: self.tallies.get(count, Tally()) + played})

    def _bracket(self) -> tuple[int, int]:
        """The most known to be too few, and the fewest known to be enough. Either may be out of range."""
        enough = min((count for count in self.tallies if self.share(count) >= 0.5), default=self.most + 1)
        return max((count for count in self.tallies if count < enough), default=self.fewest - 1), enough

    def _to_try(self) -> tuple[list[int], SampleSize]:
        """The numbers that need more fights, and how many."""
        if not self.tallies:
            return [len(self.kind.members)], ROUGH
        for count in sorted(self.tallies):
            if ROUGH.spent(self.tallies[count]) < 1:
                return [count], ROUGH
        low, high = self._bracket()
        if high - low > 1:
            return [min(self.most, max(1, 2 * low)) if high > self.most else (low + high) // 2], ROUGH
        return [n for n in (low, high) if n in self.tallies and CLOSER.spent(self.tallies[n]) < 1], CLOSER


Inquiry = OutcomeInquiry | FairFightInquiry
