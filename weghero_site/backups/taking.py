"""Taking a backup, while the server runs or not."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, Error, connections

from weghero_site.backups import Unsafe, files, releases
from weghero_site.backups.rows import copy_rows

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def back_up(path: Path) -> None:
    """All the data as it stood at one moment. On any failure, `path` is left as it was."""
    with explained(f"The backup could not be written to {path}"):
        if path.exists() and not _may_be_replaced(path):
            raise Unsafe(f"{path} exists and is not a backup, so choose another name.")
        with files.draft_in(path.parent) as draft:
            try:
                _copy_to(draft)
                files.seal(draft)
            except (files.Damaged, sqlite3.Error, Error) as error:
                if not is_damage(error):
                    raise
                raise files.Damaged(f"The database is damaged ({error}), so restore a backup.") from None
            files.put_in_place(draft, path)


def _may_be_replaced(path: Path) -> bool:
    in_use = path.resolve() == Path(connections[DEFAULT_DB_ALIAS].settings_dict["NAME"])
    return path.is_file() and not in_use and (not path.stat().st_size or files.is_sealed(path))


def _copy_to(draft: Path) -> None:
    live = connections[DEFAULT_DB_ALIAS]
    if live.vendor == "sqlite":
        live.ensure_connection()
        with closing(sqlite3.connect(draft)) as file:
            live.connection.backup(file)  # in one step, which is one snapshot and holds up no writer
        return
    if releases.is_newer(live):
        raise Unsafe(f"The data {files.NEWER}")
    with files.opened(draft) as file_database:
        copy_rows(releases.migrate_like(live, file_database), live, file_database)


def is_damage(error: Exception) -> bool:
    code = getattr(error.__cause__ or error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, files.Damaged) or code in _DAMAGE


@contextmanager
def explained(failure: str) -> Iterator[None]:
    """Turns trouble with a disk or a database into one sentence."""
    try:
        yield
    except (OSError, sqlite3.Error, Error) as error:
        cause = getattr(error, "strerror", None) or str(error).partition("\n")[0]
        advice = " `weghero restore` puts a backup in its place." if is_damage(error) else ""
        raise Unsafe(f"{failure}: {cause.rstrip('.')}.{advice}") from error
