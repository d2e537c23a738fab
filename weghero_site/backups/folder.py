"""The backups that WEG HERO takes by itself, in the data folder."""

import shutil
from datetime import timedelta
from itertools import count
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from weghero_site.backups.files import DRAFT_PREFIX

DAYS_KEPT = 7
MONTHS_KEPT = 12
UPGRADES_KEPT = 5
_DAILY = "daily-????-??-??.sqlite3"
_BEFORE_UPGRADE = "before-upgrade-????-??-??-??????*.sqlite3"


def backups_folder() -> Path:
    folder = Path(settings.DATA_DIR, "backups")
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def todays() -> Path:
    return backups_folder() / f"daily-{timezone.now():%Y-%m-%d}.sqlite3"


def new_name(kind: str, folder: Path | None = None) -> Path:
    return _unused(folder or backups_folder(), f"{kind}-{timezone.now():%Y-%m-%d-%H%M%S}")


def _unused(folder: Path, stem: str) -> Path:
    paths = (folder / f"{stem}{f'_{n}' if n else ''}.sqlite3" for n in count())
    return next(path for path in paths if not path.exists())


def set_aside_future_dates() -> None:
    """A backup dated in the future would pass for the newest, and later stand in for that day's backup.

    None is deleted, since the clock may be wrong now and have been right then.
    """
    folder, today = backups_folder(), f"{timezone.now():%Y-%m-%d}"
    for pattern in (_DAILY, _BEFORE_UPGRADE):
        for path in list(folder.glob(pattern)):
            if path.name[pattern.index("?") :][: len(today)] > today:
                path.rename(_unused(folder, f"misdated-{path.stem}"))


def prune(newest: Path) -> None:
    """Deletes backups by count, never by age, so an idle year costs none. What a restore replaced stays."""
    folder = backups_folder()
    days = sorted(folder.glob(_DAILY))
    months = sorted({path.stem[:-3]: path for path in reversed(days)}.values())  # the first of each
    upgrades = sorted(folder.glob(_BEFORE_UPGRADE))
    kept = {newest, *days[-DAYS_KEPT:], *months[-MONTHS_KEPT:], *upgrades[-UPGRADES_KEPT:]}
    for path in {*days, *upgrades} - kept:
        path.unlink(missing_ok=True)
    yesterday = (timezone.now() - timedelta(days=1)).timestamp()
    for draft in folder.glob(f"{DRAFT_PREFIX}*"):  # left by a process that was killed
        if draft.stat().st_mtime < yesterday:
            shutil.rmtree(draft, ignore_errors=True)
