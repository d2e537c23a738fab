"""The slowest requests that the heaviest legal sheets cause, against the empty view."""

from collections.abc import Iterator
from importlib import import_module
from statistics import median

import psutil

from benchmarks.served import Tab
from benchmarks.speed.pages import HTMX
from benchmarks.speed.scenes import Table
from benchmarks.speed.server import EMPTY
from benchmarks.speed.worst.timing import Timing
from benchmarks.tables import table
from tests.journeys.server import Server

GOAL = 500
MEMORY_GOAL = 6  # times what the server held before these requests, at any moment between them
HALVES = ("builder", "tracker")  # modules here, each with `timings(server, words) -> Iterator[Timing]`


def measure(server: Server, words: str = "") -> list[str]:
    """With `words`, only that half runs, or else only the cases with them in their name."""
    tab, empty = Tab(server, Table().gm), []
    slowest: dict[str, Timing] = {}
    process = psutil.Process(server.process.pid)
    first = most = process.memory_info().rss
    for timing in _timings(server, words):
        most = max(most, process.memory_info().rss)
        slowest[timing.kind] = max(timing, slowest.get(timing.kind, timing), key=lambda each: each.seconds)
        tab.get(EMPTY, HTMX)  # or the timed one would find the server cold, and flatter the ratios
        empty.append(tab.get(EMPTY, HTMX).seconds)
    base = median(empty)
    rows = [
        [kind, each.case, f"{1e3 * each.seconds:.0f}", f"**{each.seconds / base:.0f}×**"]
        for kind, each in slowest.items()
    ]
    table(["Request", "Slowest with", "ms", "Ratio"], rows)
    print(f"The slowest of {len(empty):,} requests. The empty view took {1e3 * base:.1f} ms.\n")
    print(f"The server’s memory reached {most / 1e6:.0f} MB, **{most / first:.1f}×** what it began with.\n")
    missed = [f"{kind} within {GOAL}×" for kind, each in slowest.items() if each.seconds > GOAL * base]
    return missed + [f"Memory within {MEMORY_GOAL}×"] * (most > MEMORY_GOAL * first)


def _timings(server: Server, words: str) -> Iterator[Timing]:
    for half in [words] if words in HALVES else HALVES:
        yield from import_module(f"{__name__}.{half}").timings(server, "" if words == half else words)
