"""Locks between processes, which end with their holder however it ends.

On PostgreSQL they are its advisory locks, so they reach other machines. Otherwise each is SQLite's own
lock on an empty file in the data folder, which works alike on every system.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from enum import IntEnum

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections

from weghero_site.backups import Unsafe

_A_DAY = 24 * 60 * 60


class Lock(IntEnum):
    UPKEEP = 0x5745_4701  # one process at a time migrates, restores or takes the daily backup
    SERVING = 0x5745_4702  # every server shares it


@contextmanager
def upkeep() -> Iterator[None]:
    with _held(Lock.UPKEEP, shared=False, wait=True):
        yield


@contextmanager
def serving() -> Iterator[None]:
    with _held(Lock.SERVING, shared=True, wait=True):
        yield


@contextmanager
def no_server() -> Iterator[None]:
    with _held(Lock.SERVING, shared=False, wait=False) as taken:
        if not taken:
            raise Unsafe("WEG HERO is running on this data. Stop it first, in every window.")
        yield


@contextmanager
def _held(lock: Lock, *, shared: bool, wait: bool) -> Iterator[bool]:
    if connection.vendor == "sqlite":
        path = settings.DATA_DIR / f"{lock.name.lower()}.lock"
        with closing(sqlite3.connect(path, timeout=_A_DAY if wait else 0, isolation_level=None)) as file:
            yield _lock_file(file, shared)
    else:
        name = f"pg_{'' if wait else 'try_'}advisory_lock{'_shared' if shared else ''}"
        with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as own:
            with own.cursor() as cursor:
                cursor.execute(f"SELECT {name}(%s)", [lock.value])
                taken = wait or cursor.fetchone()[0]
            yield taken


def _lock_file(file: sqlite3.Connection, shared: bool) -> bool:
    take = "BEGIN; SELECT 1 FROM sqlite_master" if shared else "BEGIN EXCLUSIVE"
    try:
        file.executescript(f"PRAGMA journal_mode=MEMORY; {take}")  # so that it works on a full disk
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True
