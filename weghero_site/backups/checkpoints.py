"""Keeping SQLite's main file whole, since that is the one that people copy.

A commit goes to the `-wal` file beside it. Left to itself, SQLite moves those over only after megabytes.
"""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from django.db import DEFAULT_DB_ALIAS, Error, connection, connections, transaction

# Not only at the end, because closing a server's window stops it without warning.
EVERY_SECONDS = 1


@contextmanager
def checkpointing() -> Iterator[None]:
    if connection.vendor != "sqlite":
        yield
        return
    stopping = threading.Event()
    thread = threading.Thread(target=_checkpoint_until, args=[stopping], daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()


def _checkpoint_until(stopping: threading.Event) -> None:
    """After a failure, such as a full disk, the changes stay safe where they are."""
    with closing(connection), closing(connections.create_connection(DEFAULT_DB_ALIAS)) as second:
        while not stopping.wait(EVERY_SECONDS):
            # The transaction keeps writers out meanwhile. Before SQLite 3.51.3, a commit that races
            # a checkpoint can corrupt the file: see its "WAL-reset bug".
            with suppress(Error), transaction.atomic(), second.cursor() as cursor:
                cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
        with suppress(Error), second.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
