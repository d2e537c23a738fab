"""Slow odds take one thread of a process at most, so a retry never starts a second copy of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

_UNDER_WAY = Lock()


@contextmanager
def turn_for_slow_odds() -> Iterator[bool]:
    """Whether it is the caller's turn. Nobody waits for it."""
    mine = _UNDER_WAY.acquire(blocking=False)
    try:
        yield mine
    finally:
        if mine:
            _UNDER_WAY.release()
