"""A backup file: a SQLite database, with one more table that holds its format and a checksum."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler

from weghero_site.backups import Unsafe

FORMAT = 1
SEAL = "weghero_backup"
DRAFT_PREFIX = ".weghero-draft-"
NEWER = "is from a newer release of WEG HERO, and has been left as it is. Upgrade to open it."
_SIGNATURE = b"SQLite format 3\0"
_JOURNAL_BYTE, _WRITE_AHEAD = 18, b"\2"  # in SQLite's file header


class Damaged(Unsafe):
    pass


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """An empty file for its owner alone, removed afterwards with whatever SQLite put beside it."""
    with TemporaryDirectory(prefix=DRAFT_PREFIX, dir=folder, ignore_cleanup_errors=True) as scratch:
        path = Path(scratch, "draft.sqlite3")
        path.touch(mode=0o600)
        yield path


def put_in_place(draft: Path, path: Path) -> None:
    """Moves the draft to `path`, so that even after a power cut a file of that name is whole."""
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(path)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextmanager
def opened(draft: Path) -> Iterator[BaseDatabaseWrapper]:
    """Opens the draft as a second database, for this thread only."""
    options = {"init_command": "PRAGMA synchronous=OFF"}
    described = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": str(draft), "OPTIONS": options}}
    database = ConnectionHandler(described).create_connection("default")
    database.alias = "backup"
    connections[database.alias] = database
    try:
        yield database
    finally:
        database.close()
        del connections[database.alias]


def is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_SIGNATURE)) == _SIGNATURE


def is_sealed(path: Path) -> bool:
    """A backup that was put in a data folder by hand keeps its seal's table, but is a backup no longer.

    A server switches it to write-ahead logging, which is how the two are told apart.
    """
    with path.open("rb") as raw:
        raw.seek(_JOURNAL_BYTE)
        if raw.read(1) == _WRITE_AHEAD:
            return False
    with closing(sqlite3.connect(path)) as file:
        try:
            return SEAL in _tables(file)
        except sqlite3.DatabaseError:
            return False


def seal(draft: Path) -> None:
    with closing(sqlite3.connect(draft, isolation_level=None)) as file:
        file.executescript("PRAGMA journal_mode=DELETE; PRAGMA synchronous=OFF; PRAGMA secure_delete=ON")
        _check_pages(file)
        _sign_everyone_out(file)
        file.execute(f"DROP TABLE IF EXISTS {SEAL}")  # there if a backup was put in place by hand
        checksum = _checksum(file)
        file.execute(f"CREATE TABLE {SEAL} (format INTEGER, checksum TEXT)")
        file.execute(f"INSERT INTO {SEAL} VALUES (?, ?)", [FORMAT, checksum])


def unseal(draft: Path) -> None:
    """A data folder's own database has no seal, and passes if its pages are sound."""
    sealed = is_sealed(draft)
    with closing(sqlite3.connect(draft, isolation_level=None)) as file:
        _check_pages(file)
        found = (file.execute(f"SELECT * FROM {SEAL}").fetchone() if sealed else None) or (None,)
        if isinstance(found[0], int) and found[0] > FORMAT:
            raise Unsafe(f"The backup {NEWER}")
        file.execute(f"DROP TABLE IF EXISTS {SEAL}")
        if sealed and found != (FORMAT, _checksum(file)):
            raise Damaged("its contents do not match its checksum")
        _sign_everyone_out(file)


def _sign_everyone_out(file: sqlite3.Connection) -> None:
    """A session's key is as good as a password, and a page left open would be ahead of the restored data."""
    if "django_session" in _tables(file):
        file.execute("DELETE FROM django_session")


def _tables(file: sqlite3.Connection) -> dict[str, str]:
    return dict(file.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table' ORDER BY name"))


def _check_pages(file: sqlite3.Connection) -> None:
    (verdict,) = file.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise Damaged(str(verdict).splitlines()[-1])


def _checksum(file: sqlite3.Connection) -> str:
    """SQLite's own check does not notice a changed byte inside a value."""
    digest = sha256()
    for table, definition in _tables(file).items():
        digest.update(definition.encode())
        for row in file.execute('SELECT * FROM "{}" ORDER BY rowid'.format(table.replace('"', '""'))):
            digest.update(msgspec.msgpack.encode(row))
    return digest.hexdigest()
