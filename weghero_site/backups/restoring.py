"""Putting a backup in place of the data, and keeping what was there."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, Error, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from weghero_site.backups import Unsafe, files, locks, releases
from weghero_site.backups.folder import backups_folder, new_name
from weghero_site.backups.rows import copy_rows
from weghero_site.backups.taking import back_up, explained


def restore(path: Path) -> Path | None:
    """Returns where the data that it replaced now is, if there was any. `path` itself is only read."""
    live = connections[DEFAULT_DB_ALIAS]
    with explained(f"{path} could not be restored"), files.draft_in(backups_folder()) as draft:
        _copy_and_check(path, draft)
        with files.opened(draft) as copy:
            call_command("migrate", database=copy.alias, verbosity=0)
            copy.check_constraints()
        with locks.upkeep(), locks.no_server():
            return _replace_file(live, draft) if live.vendor == "sqlite" else _replace_rows(live, draft)


def _copy_and_check(path: Path, draft: Path) -> None:
    foreign = Unsafe(f"{path} is not a WEG HERO backup.")
    if not files.is_sqlite(path):
        raise foreign
    shutil.copyfile(path, draft)
    with suppress(FileNotFoundError):  # a database that was in use may have its latest changes there
        shutil.copyfile(f"{path.resolve()}-wal", f"{draft}-wal")
    try:
        files.unseal(draft)
    except (files.Damaged, sqlite3.Error, UnicodeError) as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            raise
        raise Unsafe(f"{path} is damaged, so nothing was restored. Try an earlier backup.") from error
    with files.opened(draft) as copy:
        if not releases.is_ours(copy):
            raise foreign
        if releases.is_newer(copy):
            raise Unsafe(f"The backup {files.NEWER}")


def _replace_file(live: BaseDatabaseWrapper, draft: Path) -> Path | None:
    database, kept = Path(live.settings_dict["NAME"]), None
    if database.exists():
        try:
            back_up(kept := new_name("replaced"))
        except files.Damaged:
            live.close()
            kept = new_name("damaged")
            for ending in ("-wal", "-shm", ""):
                with suppress(FileNotFoundError):
                    Path(f"{database}{ending}").rename(f"{kept}{ending}")
    live.ensure_connection()
    with closing(sqlite3.connect(draft)) as file:
        file.backup(live.connection)  # one transaction
    return kept


def _replace_rows(live: BaseDatabaseWrapper, draft: Path) -> Path | None:
    kept = None
    if releases.applied(live):
        back_up(kept := new_name("replaced"))
    call_command("migrate", verbosity=0)
    with files.opened(draft) as copy:
        copy_rows(apps, copy, live)
    with suppress(Error), live.cursor() as cursor:
        cursor.execute("ANALYZE")  # or the first queries are planned for empty tables
    return kept
