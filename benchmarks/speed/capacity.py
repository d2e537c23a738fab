"""How many six-person tables one process holds. All six poll as a page does, and the GM keeps attacking."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from http.client import HTTPException
from random import Random
from statistics import median, quantiles
from time import monotonic, sleep

from benchmarks.served import Failed, Tab
from benchmarks.speed.pages import Tracker
from benchmarks.speed.scenes import Table
from benchmarks.tables import table
from tests.journeys.server import Server

STEPS = (5, 10, 15, 20, 30, 50, 80)  # the server takes 500 connections, and a table needs six
SECONDS = 10
POLL_SECONDS, TURN_SECONDS = 0.5, 5
QUICK_SECONDS = 0.5
GOAL = 30  # tables, with 95% of turns that quick
PATIENCE_SECONDS = 10  # when a page gives up on a request


@dataclass
class Record:
    turns: list[float] = field(default_factory=list)
    polls: list[float] = field(default_factory=list)
    errors: list[Exception] = field(default_factory=list)


def sit(page: Tracker, *, gm: bool, until: float, record: Record) -> None:
    rng = Random()
    next_turn = monotonic() + rng.uniform(0, TURN_SECONDS - POLL_SECONDS)
    sleep(rng.uniform(0, POLL_SECONDS))
    while monotonic() < until:
        try:
            if gm and monotonic() >= next_turn:
                next_turn += TURN_SECONDS
                reply, times = page.send(page.form()), record.turns
            else:
                reply, times = page.poll(), record.polls
            if reply.seconds > PATIENCE_SECONDS:
                raise TimeoutError(f"a reply took {reply.seconds:.0f} s")
            times.append(reply.seconds)
        except (Failed, HTTPException, OSError) as error:
            record.errors.append(error)
            return
        sleep(POLL_SECONDS)


def seated(server: Server) -> list[Tracker]:
    """The GM's page comes first."""
    at = Table()
    path = at.fight(at.twelve()).get_absolute_url()
    return [Tracker(Tab(server, user), path) for user in (at.gm, *at.players)]


def play(tables: list[list[Tracker]]) -> Record:
    record, until = Record(), monotonic() + SECONDS
    with ThreadPoolExecutor(sum(map(len, tables))) as pool:
        sittings = [
            pool.submit(sit, page, gm=page is pages[0], until=until, record=record)
            for pages in tables
            for page in pages
        ]
    for sitting in sittings:
        sitting.result()
    return record


def measure(server: Server, only: int = 0) -> list[str]:
    """`only` is a number of tables, to run that one step."""
    tables, rows, sound, quick = [], [], 0, 0
    for count in [only] if only else STEPS:
        tables += [seated(server) for _ in range(count - len(tables))]
        start = monotonic()
        record = play(tables)
        if record.errors:
            print(
                f"With {count} tables there were {len(record.errors)} errors, such as: {record.errors[0]!r}"
            )
            break
        slow = quantiles(record.turns, n=20, method="inclusive")[-1]
        if quick == sound and slow <= QUICK_SECONDS:
            quick = count
        sound = count
        figures = (median(record.turns), slow, median(record.polls))
        rate = (len(record.turns) + len(record.polls)) / (monotonic() - start)
        rows.append([str(count), f"{rate:.0f}", *(f"{1e3 * each:.0f}" for each in figures)])
    table(["Tables", "Requests a second", "Median turn ms", "95th percentile", "Median poll ms"], rows)
    print(
        f"One process held {sound} tables with no errors, and {quick} with 95% of turns in half a second.\n"
    )
    for pages in tables:
        for page in pages:
            page.tab.connection.close()
    goal = only or GOAL
    return [] if quick >= goal else [f"{goal} tables with 95% of turns in half a second"]
