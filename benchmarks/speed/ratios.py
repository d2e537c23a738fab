"""The goals, each as a ratio between requests that take turns on one server."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import count
from random import Random
from statistics import mean, median

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.served import Failed, Fields, Tab
from benchmarks.speed.pages import HTMX, Builder, Tracker
from benchmarks.speed.scenes import TWELVE_PLACES, Table
from benchmarks.speed.server import EMPTY
from benchmarks.tables import table
from encounters.models import Encounter
from encounters.storage.reading import fight_of
from encounters.systems import TRACKER_PLUGINS
from rules.engine.fight.play import sides_standing
from rules.engine.fight.scene import Scene
from rules.engine.fight.space import Point, toward
from tests.journeys.server import Server

SAMPLES = 140  # enough for a round of 120 to end
WARM_UP = 5  # the first requests import modules and compile templates
ROUNDS = 3  # of a fight with 12, before another cast takes over

BASE, EDIT, ATTACK = "The empty view", "A builder edit", "An attack with 12 combatants"
MEGS_EDIT = "A MEGS builder edit"
POLL, PLAYERS_POLL = "The GM’s poll with no change", "A player’s poll with no change"
ROWS, GROUPS = "An attack with 120, in 120 rows", "An attack with 120, most in groups"
SHORT, LONG = "An attack after 50 entries", "An attack after 5,000 entries"
THIRTY, ON_BOARD = "An attack with 30, and no board", "An attack with 30 tokens and 12 places"
MOVE = "A move on that board"
GOALS = {
    EDIT: (6, BASE),
    MEGS_EDIT: (6, BASE),
    ATTACK: (9, BASE),
    POLL: (1.5, BASE),
    PLAYERS_POLL: (1.5, BASE),
    ROWS: (5, ATTACK),
    GROUPS: (5, ATTACK),
    LONG: (1.2, SHORT),
    ON_BOARD: (1.5, THIRTY),
    MOVE: (1, ON_BOARD),
}


def aimed(page: Tracker, encounter: Encounter, rng: Random) -> Fields:
    """The actor's usual action, on any one of the other side."""
    fight = fight_of(encounter)
    side = fight.combatants[fight.clock.actor].side
    foes = [each.id for each in fight.present if each.side is not side]
    return page.form(rng.sample(foes, len(foes)))


def attacked(encounter: Encounter) -> bool:
    """Whether the command just sent, which must have made an entry, rolled to hit."""
    head = encounter.head
    encounter.refresh_from_db()
    if encounter.head != head + 1:
        raise Failed(f"A turn in {encounter} left no entry.")
    return '"ocv"' in encounter.entries.get(number=encounter.head).story


def attacks(tab: Tab, next_fight: Callable[[], Encounter]) -> Iterator[float]:
    """Plays on, turn after turn. Only an attack that is answered with the next one's odds is timed."""
    rng, untimed = Random(1), 0
    while True:
        encounter = next_fight()
        page, last_round = Tracker(tab, encounter.get_absolute_url()), encounter.round + ROUNDS
        system = TRACKER_PLUGINS[encounter.system].engine
        while encounter.round < last_round and len(sides_standing(system, fight_of(encounter))) > 1:
            # On a board the target may be out of reach, and then the turn is skipped.
            reply = page.send(
                aimed(page, encounter, rng), (200, 409) if fight_of(encounter).board else (200,)
            )
            reply = page.skip() if reply.status == 409 else reply
            if attacked(encounter) and "odds-summary" in reply.text:
                untimed = 0
                yield reply.seconds
            elif (untimed := untimed + 1) > 30:
                raise Failed("The usual action is no longer an attack with odds.")


def moves(tab: Tab, next_fight: Callable[[], Encounter]) -> Iterator[float]:
    """Whoever is up is dragged 3 m. The rest of their turn is skipped, and not timed."""
    rng = Random(1)
    while True:
        encounter = next_fight()
        page, last_round = Tracker(tab, encounter.get_absolute_url()), encounter.round + ROUNDS
        while encounter.round < last_round:
            fight = fight_of(encounter)
            who = fight.clock.actor
            to = toward(fight.combatants[who].footing.at, Point(rng.randrange(60), rng.randrange(40)), 3)
            reply = page.send(page.drop(who, to.east, to.south))
            encounter.refresh_from_db()
            if fight_of(encounter).combatants[who].footing.at == fight.combatants[who].footing.at:
                raise Failed("A drop moved nobody.")
            page.skip()
            encounter.refresh_from_db()
            if "odds-summary" in reply.text:
                yield reply.seconds


def polls(page: Tracker) -> Iterator[float]:
    while True:
        reply = page.poll()
        if reply.status != 204:
            raise Failed("A poll with no change was answered with the page.")
        yield reply.seconds


def in_turn(tab: Tab, work: dict[str, Iterator[float]]) -> dict[str, list[float]]:
    """One of each in a shuffled order, over and over, with the empty view before every one."""
    times, rng = defaultdict(list), Random(1)
    for _ in range(WARM_UP + SAMPLES):
        for name in rng.sample(list(work), len(work)):
            tab.get(EMPTY, HTMX)  # or the timed one would find the server cold, and flatter the ratios
            times[BASE].append(tab.get(EMPTY, HTMX).seconds)
            times[name].append(next(work[name]))
    return {name: each[WARM_UP:] for name, each in times.items()}


def queries(server: Server, at: Table, encounter: Encounter) -> int:
    """Of an attack. They can only be counted in this process, so it goes by Django's test client."""
    page, client = Tracker(Tab(server, at.gm), encounter.get_absolute_url()), Client(SERVER_NAME="127.0.0.1")
    client.force_login(at.gm)
    for _ in range(30):
        fields = aimed(page, encounter, at.rng)
        with CaptureQueriesContext(connection) as made:
            client.post(f"{page.path}command/", fields, headers=HTMX)
        number = len(made)
        if attacked(encounter):
            return number
        page.poll()
    raise Failed("The usual action is no longer an attack.")


def workloads(server: Server, at: Table, tab: Tab) -> dict[str, Callable[[], Iterator[float]]]:
    """Each is set up only when it is wanted, since playing 5,000 entries takes a while."""
    player, idle = Tab(server, at.players[0]), at.fight(at.twelve()).get_absolute_url()
    player.connection = tab.connection  # the empty view's, so that each is compared with its like
    cast = at.twelve()
    nth_thirty = cache(lambda _: at.thirty())

    def fights_of_thirty(scene: Scene | None) -> Callable[[], Encounter]:
        """The same casts, in the same order, with a board and without."""
        numbers = count()
        return lambda: at.fight(nth_thirty(next(numbers)), scene=scene)

    def after(entries: int) -> Iterator[float]:
        fight = at.fight(cast, entries=entries)
        return attacks(tab, lambda: at.rested(fight))

    return {
        EDIT: lambda: Builder(player, at.big_hero().get_absolute_url()).edits(Random(1)),
        MEGS_EDIT: lambda: Builder(player, at.big_megs_hero().get_absolute_url()).edits(Random(1)),
        ATTACK: lambda: attacks(tab, lambda: at.fight(at.twelve())),
        POLL: lambda: polls(Tracker(tab, idle)),
        PLAYERS_POLL: lambda: polls(Tracker(player, idle)),
        ROWS: lambda: attacks(tab, lambda: at.fight(at.rows())),
        GROUPS: lambda: attacks(tab, lambda: at.fight(at.groups())),
        SHORT: lambda: after(50),
        LONG: lambda: after(5000),
        THIRTY: lambda: attacks(tab, fights_of_thirty(None)),
        ON_BOARD: lambda: attacks(tab, fights_of_thirty(TWELVE_PLACES)),
        MOVE: lambda: moves(tab, fights_of_thirty(TWELVE_PLACES)),
    }


def measure(server: Server, words: str = "") -> list[str]:
    """Only the work with `words` in its name is timed."""
    at = Table()
    tab = Tab(server, at.gm)
    work = {name: set_up() for name, set_up in workloads(server, at, tab).items() if words in name}
    times = in_turn(tab, work)
    rows, missed = [], []
    for name in (BASE, *work):
        cells = ["", "", ""]
        if name in GOALS and GOALS[name][1] in times:
            goal, against = GOALS[name]
            usual, overall = (average(times[name]) / average(times[against]) for average in (median, mean))
            cells = [f"**{usual:.2f}×**", f"{overall:.2f}×", f"{goal}× {against[0].lower()}{against[1:]}"]
            missed += [name] * (usual > goal)
        rows.append([name, f"{1e3 * median(times[name]):.1f}", f"{1e3 * max(times[name]):.0f}", *cells])
    table(["Work", "Median ms", "Slowest ms", "Ratio", "Of means", "Goal"], rows)
    counts = [queries(server, at, at.fight(cast)) for cast in (at.twelve(), at.rows(), at.groups())]
    print("An attack makes {} queries with 12, {} with 120 rows and {} with groups.\n".format(*counts))
    return missed + ["The same number of queries with 12 and 120"] * (len(set(counts)) > 1)
