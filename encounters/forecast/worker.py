"""What runs in a process that plays fights. It answers from a pipe, and ends with whoever started it.

Nothing that it imports may load Django.
"""

import gc
import multiprocessing
import os
import pickle
import signal
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from msgspec import Struct

from rules.engine.core.refusal import Refused
from rules.engine.fight.state import AnyFight
from rules.engine.forecast.playbook import AnyPlaybook
from rules.engine.forecast.question import Bout
from rules.engine.forecast.runner import ForecastPlan, OutOfTime, Runner
from rules.engine.forecast.tally import Tally

IDLE_SECONDS = 120  # after which it ends, and gives its memory back
TOO_LONG = "This fight is too large or too long to forecast. Try the plain tactics, or fewer combatants."
_JOBS_KEPT = 2  # as two forecasts may take turns

Results = dict[Bout, Tally | Refused]


class Job(Struct, frozen=True):
    """The fights that a question is about, and how they are played."""

    playbook: AnyPlaybook
    lineups: Sequence[AnyFight]
    plan: ForecastPlan


class _Runners:
    """A job's runners are kept only because tactics that have done their sums are faster."""

    def __init__(self, job: Job) -> None:
        self.limit = 0.0
        self.runners = [Runner(job.playbook, each, job.plan, self._overdue) for each in job.lineups]

    def _overdue(self) -> bool:
        return time.process_time() > self.limit


@lru_cache(maxsize=_JOBS_KEPT)
def _runners_for(job: bytes) -> _Runners:
    return _Runners(pickle.loads(job))


def play(job: bytes, bouts: Sequence[Bout], most_seconds: float) -> Results:
    """As far as the first that is refused. `job` is pickled, and the seconds are the processor's."""
    results: Results = {}
    limit = time.process_time() + most_seconds
    for bout in bouts:
        try:
            kept = _runners_for(job)
            kept.limit = limit
            results[bout] = bout.play(kept.runners)
        except Refused as refusal:
            return results | {bout: refusal}
        except OutOfTime:
            return results | {bout: Refused(TOO_LONG)}
    return results


def _end_with_the_parent() -> None:
    """It waits on the process itself. On Windows, NumPy cannot load while a thread reads standard input."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def collect_seldom() -> None:
    """The tactics keep many thousands of sums, which each full collection of garbage looks through."""
    gc.freeze()
    gc.set_threshold(20_000)


def serve(pipe: Any, playbook: AnyPlaybook) -> None:
    """Being given a playbook loads its game's code. A first, empty answer then says that it is ready."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    collect_seldom()
    with suppress(EOFError, ConnectionError):
        pipe.send({})
        while pipe.poll(IDLE_SECONDS):
            pipe.send(play(*pipe.recv()))
