from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

THUGS = 3


@dataclass(frozen=True)
class DemoCast:
    heroes: Sequence[Any]
    villains: Sequence[Any]
    thug: Any


@dataclass(frozen=True)
class Demo:
    system: str
    campaign: str
    fight: str
    options: Any
    cast: Callable[[], DemoCast]
