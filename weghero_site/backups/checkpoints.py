"""Keeping SQLite's main file whole, since that is the one that people copy.

A commit goes to the `-wal` file beside it. Left to itself, SQLite moves those over only after megabytes.
"""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from django.db import DEFAULT_DB_ALIAS, Error, connections

# Not only at the end, because closing a server's window stops it without warning.
EVERY_SECONDS = 1


@contextmanager
def checkpointing() -> Iterator[None]:
    stopping = threading.Event()
    thread = threading.Thread(target=_checkpoint_until, args=[stopping], daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()


def _checkpoint_until(stopping: threading.Event) -> None:
    with closing(connections[DEFAULT_DB_ALIAS]) as database:
        last = database.vendor != "sqlite"
        while not last:
            last = stopping.wait(EVERY_SECONDS)
            # On a full disk the changes stay safe where they are, and whoever saves next is told.
            with suppress(Error), database.cursor() as cursor:
                # PASSIVE holds up nobody. TRUNCATE waits for the others, and leaves the `-wal` empty.
                cursor.execute(f"PRAGMA wal_checkpoint({'TRUNCATE' if last else 'PASSIVE'})")
