"""A fight's stored form: JSON text, in a row that carries its format number.

A change to a stored shape that old rows cannot be read as raises FORMAT, and upgrades them in `load`.
"""

from typing import Any

import msgspec
from msgspec import Raw, Struct

from rules.engine.core.refusal import NewerFormat
from rules.engine.fight.events import LogEntry

FORMAT = 1


class Pause(Struct, frozen=True):
    """A command that stopped for real dice. The fight has not changed."""

    command: Raw
    so_far: LogEntry
    author: int


def dump(value: object) -> str:
    return msgspec.json.encode(value).decode()


def load(text: str | Raw, shape: Any, format: int) -> Any:
    if format > FORMAT:
        raise NewerFormat("This encounter was saved by a newer release of WEG HERO. Upgrade to open it.")
    return msgspec.json.decode(text, type=shape)
