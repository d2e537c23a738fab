"""Failures of the disk or the database that will pass, in words for whoever was saving."""

import errno
import sqlite3

from django.db import InterfaceError, OperationalError

FULL = "The server’s disk is full, so nothing can be saved until some space is freed on it."
READ_ONLY = "The database is read-only, so nothing can be saved until the server may write to it again."
FAILING = "The server’s disk is full or failing, so nothing can be saved until that is put right."
BUSY = "The database is busy."
AWAY = "The server cannot reach its database."

_SQLITE = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_IOERR: FAILING,
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_CANTOPEN: AWAY,
}
_POSTGRESQL = {"53100": FULL, "25006": READ_ONLY, "58030": FAILING, "40P01": BUSY, "57P01": AWAY}
_SYSTEM: dict[int | None, str] = {errno.ENOSPC: FULL, errno.EDQUOT: FULL}


def outage_behind(error: BaseException | None) -> str:
    """Empty for any other fault. It follows the chain, since Django hides a failure to save a session."""
    while error:
        if words := _words_for(error):
            return words
        error = error.__cause__ or error.__context__
    return ""


def _words_for(error: BaseException) -> str:
    if isinstance(error, OSError):
        return _SYSTEM.get(error.errno, "")
    if code := getattr(error, "sqlite_errorcode", 0):
        return _SQLITE.get(code & 0xFF, "")
    state = getattr(error.__cause__, "sqlstate", "")
    if state is None and isinstance(error, OperationalError | InterfaceError):  # PostgreSQL never answered
        return AWAY
    return _POSTGRESQL.get(state or "", "")
