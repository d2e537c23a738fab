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
        # Written aside and then moved, so that a crash never leaves half a key.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        Path(draft.name).replace(path)
    return path.read_text().strip()
