"""The one folder that holds everything an installation stores."""

import os
import secrets
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """The folder named by WEGHERO_DATA, or the user's own; made on first use, for its owner only."""
    named = os.environ.get("WEGHERO_DATA")
    folder = Path(named).expanduser().resolve() if named else _users_own()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def _users_own() -> Path:
    usual = user_data_path("weghero", appauthor=False)
    return _outside_app_data(usual) if sys.platform == "win32" else usual


def _outside_app_data(usual: Path) -> Path:
    """Windows diverts what the Store's Python makes in AppData to a folder that uninstalling it deletes.

    Data that was diverted is moved to safety. Data that really is in AppData stays there.
    """
    safe = Path.home() / "weghero-data"
    if safe.exists():
        return safe
    diverted = list(usual.parent.glob(f"Packages/PythonSoftwareFoundation.*/LocalCache/Local/{usual.name}"))
    # The Store's Python sees its diverted files at the usual place too, so a tie goes to the diverted.
    files = [file for folder in (*diverted, usual) for file in folder.glob("*") if file.is_file()]
    if not files:
        return safe
    last_used = max(files, key=lambda file: file.stat().st_mtime).parent
    if last_used in diverted:
        with suppress(OSError):  # while a server has it open, it is used where it is
            last_used.rename(safe)
    return safe if safe.exists() else last_used


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        # Written aside and then named, so that a crash never leaves half a key.
        with tempfile.TemporaryDirectory(dir=folder) as aside:
            draft = Path(aside, "key")
            draft.touch(mode=0o600)
            with draft.open("w") as file:
                print(secrets.token_urlsafe(50), file=file, flush=True)
                os.fsync(file.fileno())
            try:
                path.hardlink_to(draft)  # which fails if a process started alongside has made one
            except OSError:
                if not path.exists():  # a memory stick has no links
                    draft.replace(path)
    return path.read_text().strip()
