"""Caches that are bounded by size as well as by count, since one sheet can be a thousand times another.

A size is judged from the JSON that an answer was made from, which is cheap to find and grows as it does.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import wraps
from itertools import count
from threading import Lock
from typing import Any, Generic, TypeVar, cast

import msgspec

MB = 1_000_000
_PRICED_ITEM = 1000  # bytes, roughly, with its price and its line on the sheet
T = TypeVar("T")
KeyT = TypeVar("KeyT")
FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])


def json_size(*things: object) -> int:
    return len(msgspec.json.encode(things))


def priced_size(*documents: object) -> int:
    """Roughly the bytes that they take once priced, when their items weigh far more than their words."""
    text = msgspec.json.encode(documents)
    return len(text) + _PRICED_ITEM * text.count(b"{")


class Answers(dict[KeyT, T]):
    """Works out what is looked up, once. It is quicker than `functools.cache`, and its owner bounds it."""

    __slots__ = ("_work_out",)

    def __init__(self, work_out: Callable[[KeyT], T]) -> None:
        self._work_out = work_out

    def __missing__(self, key: KeyT) -> T:
        answer = self[key] = self._work_out(key)
        return answer


@dataclass(slots=True)
class _Entry(Generic[T]):
    value: T
    size: int
    used: int


class SizedCache(Generic[T]):
    """The least recently used go first, and the newest always stays. Threads may share one.

    A forecast reads these in its innermost loop, so reading takes no lock and moves nothing.
    """

    def __init__(self, entries: int, size: int) -> None:
        self._most_entries, self._most_size = entries, size
        self._entries: dict[Hashable, _Entry[T]] = {}
        self._size, self._clock, self._lock = 0, count(), Lock()

    def get(self, key: Hashable) -> T | None:
        if (entry := self._entries.get(key)) is None:
            return None
        entry.used = next(self._clock)
        return entry.value

    def put(self, key: Hashable, value: T, size: int) -> T:
        entries = self._entries
        with self._lock:
            if earlier := entries.pop(key, None):
                self._size -= earlier.size
            self._size += size
            while entries and (len(entries) >= self._most_entries or self._size > self._most_size):
                oldest, _ = min(entries.items(), key=lambda pair: pair[1].used)
                self._size -= entries.pop(oldest).size
            entries[key] = _Entry(value, size, next(self._clock))
        return value


def sized_cache(entries: int, size: int, size_of: Callable[..., int]) -> Callable[[FunctionT], FunctionT]:
    """As `lru_cache`, for positional arguments. `size_of` is given the same ones, for each new answer."""

    def decorate(function: FunctionT) -> FunctionT:
        cache = SizedCache[Any](entries, size)

        @wraps(function)
        def cached(*arguments: Hashable) -> Any:
            if (answer := cache.get(arguments)) is None:
                answer = cache.put(arguments, function(*arguments), size_of(*arguments))
            return answer

        return cast(FunctionT, cached)

    return decorate
