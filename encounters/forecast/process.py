"""The web process's line to its one worker.

A busy thread would hold up every request, by Python's global lock. A process of low priority does not.
"""

import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from encounters.forecast import worker
from rules.engine.forecast.inquiry import Inquiry
from rules.engine.refusal import Refused

MOST_WAITING = 2  # so forecasts never take up the threads that the table needs
_ROOT = Path(__file__).resolve().parents[2]
_LOST = (OSError, EOFError, pickle.UnpicklingError)


class Line:
    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self._places = threading.Semaphore(MOST_WAITING)
        self._turn = threading.Lock()

    def play(self, batch: worker.Batch) -> Inquiry | None:
        """None if too many are waiting already. Raises Refused."""
        if not self._places.acquire(blocking=False):
            return None
        try:
            with self._turn:
                try:
                    answer = self._ask(batch)
                except _LOST:  # it had ended, idle or killed, and a batch is safe to play again
                    answer = self._ask(batch)
        finally:
            self._places.release()
        if isinstance(answer, Refused):
            raise answer
        return answer

    def close(self) -> None:
        if self.process:
            with suppress(OSError), self.process:
                self.process.kill()
            self.process = None

    def _ask(self, batch: worker.Batch) -> Inquiry | Refused:
        process = self.process = self.process or subprocess.Popen(
            [sys.executable, "-m", worker.__name__],
            cwd=_ROOT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        assert process.stdin
        assert process.stdout
        try:
            # Wrapped, so that the worker's listening thread has no code to load.
            pickle.dump(pickle.dumps(batch), process.stdin)
            process.stdin.flush()
            answer: Inquiry | Refused = pickle.load(process.stdout)
        except BaseException:
            self.close()
            raise
        return answer


LINE = Line()
