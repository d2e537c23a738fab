"""Chances laid out for a template. Nothing here knows a game system."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from msgspec import Struct

from rules.engine.core.percentages import percent

# A chart's ends are cut where this little is left beyond them. Its last bar takes in the rest.
_UNSEEN = 0.002
_UNLISTED = 0.00005
_TICKS = 8


@dataclass(frozen=True, slots=True)
class Figure:
    value: str
    label: str
    explain: str = ""


class ChartBar(Struct, frozen=True):
    amounts: str
    chance: str
    height: int  # percent
    tone: str = ""  # "none" for no effect or a failure, "decisive" for a knockout
    tick: str = ""
    cut: bool = False  # it is taller than the chart


@dataclass(frozen=True, slots=True)
class Chart:
    unit: str
    bars: tuple[ChartBar, ...]
    peak: str  # the chance at the top of the chart

    @property
    def last(self) -> str:
        return self.bars[-1].amounts


@dataclass(frozen=True, slots=True)
class ChanceMeter:
    label: str
    chance: str
    width: str  # percent
    now: bool = False


def meter(label: str, chance: float, *, now: bool = False) -> ChanceMeter:
    return ChanceMeter(label, percent(chance, 1), f"{100 * chance:.1f}", now)


def _tails(chances: Sequence[float]) -> list[float]:
    return list(accumulate(reversed(chances)))[::-1]


def _span(chances: Sequence[float], unseen: float) -> range:
    first = next(amount for amount, so_far in enumerate(accumulate(chances)) if so_far > unseen / 100)
    return range(first, max(amount for amount, tail in enumerate(_tails(chances)) if tail > unseen) + 1)


def chart_of(
    chances: Sequence[float], unit: str, *, counts_from: int = 1, decisive: int | None = None, most: int = 60
) -> Chart:
    """A bar for each amount, or for each few if there are over `most`. No bar straddles a change of tone."""
    span = _span(chances, _UNSEEN)
    width = -(-len(span) // most)
    turns = {counts_from, decisive if decisive is not None else counts_from}
    starts = sorted({*range(span.start, span.stop, width), *(turn for turn in turns if turn in span)})
    groups = list(zip(starts, [*starts[1:], len(chances)], strict=True))
    sums = [sum(chances[start:stop]) for start, stop in groups]
    # "Nothing" often dwarfs the rest, which are what one came to see.
    others = max(sums[1:], default=0.0) if span.start == 0 and counts_from == 1 else 0.0
    peak = min(max(sums), 2.5 * others or 1.0)
    every = next(step for step in (1, 2, 5, 10, 20) if len(groups) <= step * (_TICKS + 4))
    bars = []
    for place, ((start, stop), chance) in enumerate(zip(groups, sums, strict=True)):
        amounts = str(start) if stop - start == 1 else f"{start}–{stop - 1}"
        if stop == len(chances) and stop - start > 1:
            amounts = f"{start}+" if any(chances[start + 1 :]) else str(start)
        tone = "none" if start < counts_from else "decisive" if decisive and start >= decisive else ""
        tick = "" if (start if width == 1 else place) % every else str(start)
        if stop == len(chances) and tick and amounts.endswith("+"):
            tick = amounts
        height = round(100 * min(1.0, chance / peak))
        bars.append(ChartBar(amounts, percent(chance, 1), height, tone, tick, chance > peak))
    return Chart(unit, tuple(bars), percent(peak))


def table_of(chances: Sequence[float]) -> list[tuple[int, str, str]]:
    """Each amount that is worth a row, with its chance and that of at least as much."""
    tails = _tails(chances)
    return [(n, percent(chances[n], 2), percent(tails[n], 2)) for n in _span(chances, _UNLISTED)]
