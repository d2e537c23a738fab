"""Keeping writers on PostgreSQL from waiting on each other for ever. SQLite has one writer at a time anyway.

Most changes lock one hero or one encounter, with `no_key=True` so that a row may still point to it.
"""

from collections.abc import Iterator
from contextlib import contextmanager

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
