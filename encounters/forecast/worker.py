"""The process that plays the fights. It reads batches from its input, and ends when that closes.

Nothing that it imports may load Django.
"""

import os
import pickle
import queue
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress

from msgspec import Struct

from rules.engine.fight.state import AnyFight
from rules.engine.forecast.inquiry import Inquiry
from rules.engine.forecast.playbook import AnyPlaybook
from rules.engine.forecast.runner import OutOfTime, Plan, Runner
from rules.engine.refusal import Refused

NICENESS = 10
IDLE_SECONDS = 120  # after which it ends, and gives its memory back
MAX_BATCH_SECONDS = 10  # of processor time
TOO_LONG = "This fight is too large or too long to forecast. Try the plain tactics, or fewer combatants."


class Batch(Struct, frozen=True):
    key: str  # the same for the same fight and plan
    playbook: AnyPlaybook
    fight: AnyFight
    plan: Plan
    inquiry: Inquiry
    seconds: float


class Player:
    """It keeps its last runner only because tactics that have done their sums are faster."""

    def __init__(self) -> None:
        self.last: tuple[str, Runner] | None = None
        self.limit = 0.0

    def play(self, batch: Batch) -> Inquiry | Refused:
        """At least one more fight, and as many as its time allows."""
        until = time.monotonic() + batch.seconds
        self.limit = time.process_time() + MAX_BATCH_SECONDS
        try:
            if self.last is None or self.last[0] != batch.key:
                self.last = batch.key, Runner(batch.playbook, batch.fight, batch.plan, self._overdue)
            inquiry = batch.inquiry
            while inquiry.progress < 1 and (inquiry is batch.inquiry or time.monotonic() < until):
                inquiry = inquiry.step(self.last[1])
        except Refused as refusal:
            return refusal
        except OutOfTime:
            return Refused(TOO_LONG)
        return inquiry

    def _overdue(self) -> bool:
        return time.process_time() > self.limit


def _listen(batches: "queue.Queue[bytes]") -> None:
    """However the server ends, its end of the pipe closes."""
    try:
        with suppress(EOFError):
            while True:
                batches.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server
    batches: queue.Queue[bytes] = queue.Queue()
    threading.Thread(target=_listen, args=[batches], daemon=True).start()
    player = Player()
    try:
        batch = pickle.loads(batches.get(timeout=IDLE_SECONDS))
        # Only now that the game's code is loaded, so that a busy machine does not delay the first estimate.
        if sys.platform != "win32":
            os.nice(NICENESS)
        while True:
            pickle.dump(player.play(batch), sys.stdout.buffer)
            sys.stdout.buffer.flush()
            batch = pickle.loads(batches.get(timeout=IDLE_SECONDS))
    except (queue.Empty, BrokenPipeError):
        pass
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(0)  # a normal exit would wait on the thread that is reading


if __name__ == "__main__":
    main()
