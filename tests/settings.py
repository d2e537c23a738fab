"""The real settings, on a data folder and a database that this process alone uses."""

import os
import tempfile

_folder = tempfile.TemporaryDirectory(prefix="weghero-test-", ignore_cleanup_errors=True)
os.environ["WEGHERO_DATA"] = _folder.name
os.environ.pop("WEGHERO_URL", None)

from weghero_site.settings import *  # noqa: E402, F403
from weghero_site.settings import DATABASES  # noqa: E402

# A file, because Django's default for SQLite is in memory and would test no locking. A journey's
# server opens the same one.
_on_sqlite = DATABASES["default"]["ENGINE"].endswith("sqlite3")
DATABASES["default"]["TEST"] = {
    "NAME": DATABASES["default"]["NAME"] if _on_sqlite else f"test_weghero_{os.getpid()}"
}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or each test's client would list every static file first
