"""Values that wait on the disk, so that any number of them take little memory."""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

_BATCH = 100


class Spool:
    """A temporary file of values by key. It is this process's alone, and goes when it is closed."""

    def __init__(self) -> None:
        self._file = sqlite3.connect("")
        self._file.execute("CREATE TABLE spooled (key INTEGER PRIMARY KEY, value BLOB)")

    def close(self) -> None:
        self._file.close()

    def put(self, value: object, key: int | None = None) -> int:
        """Returns its key, which is a new one unless one is given."""
        added = self._file.execute("INSERT INTO spooled VALUES (?, ?)", (key, pickle.dumps(value)))
        return added.lastrowid or 0

    def get(self, key: int) -> Any:
        return pickle.loads(
            self._file.execute("SELECT value FROM spooled WHERE key = ?", (key,)).fetchone()[0]
        )

    def batches(self, keys: Iterable[int]) -> Iterator[list[Any]]:
        values = map(self.get, keys)
        while batch := list(islice(values, _BATCH)):
            yield batch
