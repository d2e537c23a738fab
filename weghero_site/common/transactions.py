"""Keeping writers on PostgreSQL from waiting on each other for ever. SQLite has one writer at a time anyway.

Most changes lock one hero or one encounter, with `no_key=True` so that a row may still point to it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction

_WIDE_CHANGES = 0x5745_4700


@contextmanager
def wide_change() -> Iterator[None]:
    """A transaction that may lock several heroes or encounters, in any order. These run one at a time.

    They are rare and short. Enter it before locking anything.
    """
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_WIDE_CHANGES])
        yield


@contextmanager
def snapshot() -> Iterator[None]:
    """For a long read, which sees the database as it stood at one moment and holds up no writer."""
    database: Any = connection
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        connection.ensure_connection()
        usual, database.transaction_mode = database.transaction_mode, "DEFERRED"  # which takes no write lock
        try:
            with transaction.atomic():
                yield
        finally:
            database.transaction_mode = usual
