"""Answering a question on all the cores, for the pages and the commands alike.

A busy thread would hold up every request, by Python's global lock. Processes of low priority do not.
The standard library's pools would not do: they cannot kill a stuck worker, nor end an idle one.
"""

import pickle
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from math import ceil, inf
from multiprocessing.connection import wait
from typing import Generic, TypeVar

from encounters.forecast.machine import room_for_workers
from encounters.forecast.process import WorkerProcess
from encounters.forecast.worker import Job, Results
from rules.engine.core.refusal import Refused
from rules.engine.forecast.question import Bout, ForecastQuestion
from rules.engine.forecast.runner import Runner

MOST_WAITING = 2  # so forecasts never take up the threads that the table needs
MAX_FIGHT_SECONDS = 10  # of processor time, for a page
DEADLINE_SECONDS = 60  # for a page's batch, after which a worker is taken to be stuck
SMALL_JOB_SECONDS = 2  # a command with less than this left would be done before workers were of use
NO_ANSWER = "The forecast gave no answer, so it was stopped. Run it again, perhaps with the plain tactics."
_SHARE_SECONDS = 0.04  # of bouts go to a worker at once, so that all stop at about the same time
_MOST_AHEAD = 64  # bouts for each worker, past the one that the question needs next
_TRIAL_SECONDS = 0.25  # between a command's estimates of the time left

QuestionT = TypeVar("QuestionT", bound=ForecastQuestion)


class NoAnswer(Refused):
    """The workers were stuck or kept ending, which may be no fault of the fight's."""

    def __init__(self) -> None:
        super().__init__(NO_ANSWER)


class _Batch(Generic[QuestionT]):
    """Results come in any order, and wait here until the question needs them."""

    def __init__(self, question: QuestionT, seconds: float) -> None:
        self.question, self.seconds = question, seconds
        self.began = inf  # the time that workers take to start is not counted
        self.early: Results = {}
        self.refusal: Refused | None = None
        self.has_moved = False

    @property
    def wants_more(self) -> bool:
        if self.refusal or self.question.progress == 1:
            return False
        return not self.has_moved or time.monotonic() - self.began < self.seconds

    def share_for(self, worker: WorkerProcess, workers: list[WorkerProcess]) -> list[Bout]:
        """The first bouts that nobody has, leaving as many for each of the others."""
        self.began = min(self.began, time.monotonic())
        taken = {bout for each in workers for bout in each.bouts} | self.early.keys()
        ahead = islice(self.question.upcoming(), _MOST_AHEAD * len(workers))
        free = [bout for bout in ahead if bout not in taken]
        # Its last pace may have been in a far lighter fight.
        quota = worker.pace * _SHARE_SECONDS if self.has_moved else 1
        return free[: max(1, ceil(min(quota, len(free) / len(workers))))]

    def take(self, results: Results) -> None:
        """A refusal counts only if the question comes to that bout."""
        self.early |= results
        while (bout := next(self.question.upcoming(), None)) and bout in self.early:
            if isinstance(result := self.early.pop(bout), Refused):
                self.refusal = result
                return
            self.question, self.has_moved = self.question.after(result), True


class Pool:
    def __init__(self, size: int | None = None) -> None:
        """With no size, it has as many workers as there is room for when they start."""
        self.workers: list[WorkerProcess] = []
        self._fixed_size, self._size = size, 0
        self._played_here = 0.0
        self._places = threading.Semaphore(MOST_WAITING)
        self._turn = threading.Lock()

    def advance(self, job: Job, question: QuestionT, seconds: float) -> QuestionT | None:
        """For a page: at least one more fight, or None if too many are waiting already. Raises Refused."""
        if not self._places.acquire(blocking=False):
            return None
        try:
            with self._turn, self._deadline() as overdue:
                return self._play(job, _Batch(question, seconds), MAX_FIGHT_SECONDS, overdue)
        finally:
            self._places.release()

    def finish(self, job: Job, question: QuestionT) -> QuestionT:
        """For a command, with no limit of time. It plays here until workers are both needed and ready."""
        runners = [Runner(job.playbook, each, job.plan) for each in job.lineups]
        while question.progress < 1 and not self._has_one_ready():
            began, before = time.process_time(), question.progress
            question = question.step(*runners)
            while question.progress < 1 and time.process_time() - began < _TRIAL_SECONDS:
                question = question.step(*runners)
            spent, gained = time.process_time() - began, question.progress - before
            self._played_here += spent
            if self._needs_workers(spent * (1 - question.progress) / gained):
                self._start_workers(job, all_at_once=True)
        return self._play(job, _Batch(question, inf), inf, threading.Event())

    def close(self) -> None:
        while self.workers:
            self.workers.pop().close()

    def _play(
        self, job: Job, batch: _Batch[QuestionT], most_seconds: float, overdue: threading.Event
    ) -> QuestionT:
        pickled, lost = pickle.dumps(job), 0
        for each in [each for each in self.workers if not each.process.is_alive()]:
            self._dismiss(each)
        try:
            while (wants_more := batch.wants_more) or any(each.bouts for each in self.workers):
                if wants_more:
                    self._start_workers(job, all_at_once=batch.has_moved)
                    for each in self.workers:
                        if each.ready and not each.bouts and (bouts := batch.share_for(each, self.workers)):
                            each.ask(pickled, bouts, most_seconds)
                lost += self._collect(batch)
                # Each may be killed once, as its bouts are safe to play again.
                if overdue.is_set() or lost > self._size:
                    raise NoAnswer
        except BaseException:
            self.close()  # or the next batch would be given this one's answers
            raise
        if batch.refusal:
            raise batch.refusal
        return batch.question

    def _collect(self, batch: _Batch[QuestionT]) -> int:
        """Waits for an answer, and says how many workers have ended."""
        answering, before = wait([each.pipe for each in self.workers]), len(self.workers)
        for each in [each for each in self.workers if each.pipe in answering]:
            if (results := each.answer()) is None:
                self._dismiss(each)
            elif not batch.refusal:
                batch.take(results)
        return before - len(self.workers)

    def _start_workers(self, job: Job, *, all_at_once: bool) -> None:
        """For a quick first estimate, the first loads alone and at the usual priority."""
        if not self.workers:
            self._size = self._fixed_size or room_for_workers()
        while len(self.workers) < (self._size if all_at_once else 1):
            try:
                self.workers.append(WorkerProcess(job.playbook))
            except OSError:  # the system allows no more processes or open files
                if not self.workers:
                    raise
                self._size = len(self.workers)
                return
            if all_at_once:
                self.workers[-1].lower_priority()

    def _needs_workers(self, seconds_left: float) -> bool:
        """The first fights are too slow to judge the rest by, and many small jobs add up to a long one."""
        if self._played_here < SMALL_JOB_SECONDS / 2:
            return False
        return seconds_left >= SMALL_JOB_SECONDS or self._played_here > 2 * SMALL_JOB_SECONDS

    def _has_one_ready(self) -> bool:
        return any(each.ready or wait([each.pipe], 0) for each in self.workers)

    def _dismiss(self, worker: WorkerProcess) -> None:
        self.workers.remove(worker)
        worker.close()

    @contextmanager
    def _deadline(self) -> Iterator[threading.Event]:
        """Killing the workers frees a pipe that is stuck, whether in reading or in writing."""
        overdue = threading.Event()

        def stop() -> None:
            overdue.set()
            for each in list(self.workers):
                each.process.kill()

        timer = threading.Timer(DEADLINE_SECONDS, stop)
        timer.daemon = True
        timer.start()
        try:
            yield overdue
        finally:
            timer.cancel()


POOL = Pool()  # the web process's
