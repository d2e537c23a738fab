"""The one folder that holds everything an installation stores."""

import os
import secrets
import tempfile
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """The folder named by WEGHERO_DATA, or the user's own; made on first use, for its owner only."""
    named = os.environ.get("WEGHERO_DATA")
    folder = Path(named).expanduser().resolve() if named else user_data_path("weghero", appauthor=False)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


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
