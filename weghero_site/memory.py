"""Keeping the server from holding on to memory that its requests have finished with."""

import ctypes
import gc
import platform
import threading
import time

import psutil
from django.core.signals import request_finished, request_started

M_ARENA_MAX = -8  # as in glibc's malloc.h
MOST_GROWTH = 64_000_000  # bytes
CHECK_SECONDS = 0.5
MOST_WAIT_SECONDS = 1  # for a moment between requests, which a busy server may never have


class IdleEvent(threading.Event):
    """It is set while no request is being answered."""

    def __init__(self) -> None:
        super().__init__()
        self._answering: set[int] = set()
        self.set()
        request_started.connect(self._started)
        request_finished.connect(self._finished)

    def _started(self, **_: object) -> None:
        self._answering.add(threading.get_ident())
        self.clear()

    def _finished(self, **_: object) -> None:
        self._answering.discard(threading.get_ident())
        if not self._answering:
            self.set()


def collect_less_often() -> None:
    """At the usual 700, collecting is a sixth of starting up, and a large sheet sets off full collections."""
    gc.set_threshold(20_000)


def manage_memory() -> None:
    """Call it once, when everything is loaded and before the first request."""
    gc.freeze()  # or each full collection holds up a request while it looks through every loaded module
    glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
    if glibc:
        glibc.mallopt(M_ARENA_MAX, 1)  # or each thread has a heap as large as its largest request
    threading.Thread(target=_release_after_growth, args=[glibc], daemon=True).start()


def _release_after_growth(glibc: ctypes.CDLL | None) -> None:
    """A finished request's forms and templates are cycles, which hold every sheet that it read.

    Python's own full collections go by a count of containers, and so come hundreds of megabytes too late.
    """
    process, idle = psutil.Process(), IdleEvent()
    least = process.memory_info().rss
    while True:
        time.sleep(CHECK_SECONDS)
        least = min(least, now := process.memory_info().rss)
        if now > least + MOST_GROWTH:
            idle.wait(MOST_WAIT_SECONDS)  # a collection stops every thread, and would hold up the request
            gc.collect()
            if glibc:
                glibc.malloc_trim(0)  # or it keeps what was freed
            least = process.memory_info().rss
