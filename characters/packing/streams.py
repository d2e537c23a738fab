"""JSON that is too long to hold: written a piece at a time, and read a row at a time."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from operator import attrgetter
from typing import Any, Generic, TypeVar

import msgspec
from django.db.models import QuerySet
from msgspec import Raw, Struct

from characters.packing.shapes import Moment
from rules.engine.core.refusal import Unreadable

ROWS_AT_ONCE = 20
Pieces = Generator[bytes, None, None]
RowT = TypeVar("RowT")


def array_of(items: Iterable[object]) -> Pieces:
    """An item is a value, or the pieces of one."""
    yield b"["
    for place, item in enumerate(items):
        yield b"," if place else b""
        yield from item if isinstance(item, Generator) else [msgspec.json.encode(item)]
    yield b"]"


def object_of(short: Struct, **long: Pieces) -> Pieces:
    """The fields of `short`, and then these in their order. None is begun until the one before is done."""
    fields = msgspec.json.decode(msgspec.json.encode(short), type=dict[str, Raw])
    head = msgspec.json.encode({name: value for name, value in fields.items() if name not in long})
    yield head[:-1]
    for place, (name, pieces) in enumerate(long.items()):
        yield f'{"," if place or head != b"{}" else ""}"{name}":'.encode()
        yield from pieces
    yield b"}"


class RowsByParent(Generic[RowT]):
    """The rows of one query, handed out to their parents. Both come in the order of the parents' ids."""

    def __init__(self, rows: Iterator[RowT], parent: str) -> None:
        self._rows, self._parent = rows, attrgetter(parent)
        self._next = next(rows, None)

    def of(self, parent_id: int) -> Iterator[RowT]:
        while (row := self._next) is not None and self._parent(row) <= parent_id:
            self._next = next(self._rows, None)
            if self._parent(row) == parent_id:
                yield row


@contextmanager
def by_parent(rows: QuerySet[Any, RowT] | Iterator[RowT], parent: str) -> Iterator[RowsByParent[RowT]]:
    """Ends the query on leaving, since one that is left open keeps its picture of the database."""
    cursor: Any = rows.iterator(ROWS_AT_ONCE) if isinstance(rows, QuerySet) else rows
    with closing(cursor):
        yield RowsByParent(cursor, parent)


class _Dated(Struct, gc=False):
    made: Moment


class Rows(Generic[RowT]):
    """A file's array of dated rows. Each stays as text until it is asked for."""

    def __init__(self, text: Raw, shape: type[RowT], name: str) -> None:
        # A first look refuses an array of millions of tiny values, before each is given any room.
        msgspec.json.decode(text, type=list[_Dated])
        self._rows, self._shape, self._name = msgspec.json.decode(text, type=list[Raw]), shape, name

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[RowT]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, place: int) -> RowT:
        try:
            return msgspec.json.decode(self._rows[place], type=self._shape)
        except msgspec.ValidationError as problem:
            raise Unreadable(f"In {self._name}[{place}]: {problem}") from None
