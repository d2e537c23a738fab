"""How much sooner a forecast is done on all the cores than on one. `benchmarks.forecast` runs it."""

import sys
from contextlib import closing
from time import perf_counter

from encounters.forecast.machine import room_for_workers
from encounters.forecast.pool import Pool
from encounters.forecast.worker import Job
from rules.engine.forecast.inquiry import OutcomeInquiry

GOAL = 1.3  # with two cores or more; each worker has to do the tactics' sums for itself
BATCH_SECONDS = 0.5  # as the page asks


def _timed(job: Job, workers: int) -> tuple[OutcomeInquiry, float]:
    """A whole forecast and its wall time, which includes starting the workers."""
    start, outcome = perf_counter(), OutcomeInquiry()
    with closing(Pool(workers)) as pool:
        while outcome.progress < 1:
            outcome = pool.advance(job, outcome, BATCH_SECONDS)
    return outcome, perf_counter() - start


def gains_from_the_cores(job: Job) -> bool:
    cores = room_for_workers()
    (one, slow), (every, quick) = _timed(job, 1), _timed(job, cores)
    if one != every:
        sys.exit("The result depends on the number of cores.")
    print(f"A whole forecast on one core:    {slow:6.1f} s")
    print(f"{f'On all {cores}:':32} {quick:6.1f} s, {slow / quick:4.2f}× as fast (goal: {GOAL}×)")
    return cores == 1 or slow / quick >= GOAL
