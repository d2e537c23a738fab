"""One worker, as the process that started it sees it."""

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker

import psutil

from encounters.forecast import worker
from rules.engine.forecast.playbook import AnyPlaybook
from rules.engine.forecast.question import Bout

if sys.platform == "win32":
    LOW_PRIORITY = psutil.BELOW_NORMAL_PRIORITY_CLASS
else:
    LOW_PRIORITY = min(19, os.nice(0) + 10)  # below this process, whatever it was started at
_SPAWN = multiprocessing.get_context("spawn")  # a fork would copy the server's threads and sockets


class WorkerProcess:
    def __init__(self, playbook: AnyPlaybook) -> None:
        self.pipe, far_end = _SPAWN.Pipe()
        self.process = _SPAWN.Process(target=worker.serve, args=[far_end, playbook], daemon=True)
        with far_end, _ctrl_c_held_back():
            self.process.start()
        self.ready = False
        self.bouts: Sequence[Bout] = ()  # that it is playing
        self.pace = 0.0  # bouts a second, in its last answer
        self._asked_at = 0.0

    def lower_priority(self) -> None:
        with suppress(psutil.Error):  # it may have ended
            psutil.Process(self.process.pid).nice(LOW_PRIORITY)

    def ask(self, job: bytes, bouts: Sequence[Bout], most_seconds: float) -> None:
        self.bouts, self._asked_at = bouts, time.perf_counter()
        with suppress(OSError):  # it has ended, as `answer` will find
            self.pipe.send((job, bouts, most_seconds))

    def answer(self) -> worker.Results | None:
        """None if it has ended."""
        try:
            results: worker.Results = self.pipe.recv()
        except (OSError, EOFError):
            return None
        if not self.ready:
            self.lower_priority()
        self.ready, self.bouts = True, ()
        self.pace = len(results) / (time.perf_counter() - self._asked_at)
        return results

    def close(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A child inherits this, and so prints no traceback if Ctrl+C comes while its code is loading."""
    if sys.platform == "win32":
        yield
    else:
        resource_tracker.ensure_running()  # now, as starting it lets the signal through again
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
