"""Queries whose SQL is built once, because Django takes several times longer to build one than to run it."""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any

from django.db import connection
from django.db.models import Expression, QuerySet


class _Placeholder(Expression):
    def __init__(self, position: int) -> None:
        super().__init__()
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


def prepared(build: Callable[..., QuerySet[Any, Any]]) -> Callable[..., list[tuple[Any, ...]]]:
    """Turns a function that builds a `values_list` into one that returns its rows.

    Positional arguments are numbers or text to filter by, and `build` gets placeholders for them.
    Keyword arguments shape the query, such as its limit. The rows hold plain numbers and text.
    """

    @cache
    def compiled(count: int, **shape: Any) -> tuple[str, tuple[Any, ...]]:
        return build(*map(_Placeholder, range(count)), **shape).query.sql_with_params()

    @wraps(build)
    def rows(*values: int | str, **shape: Any) -> list[tuple[Any, ...]]:
        sql, params = compiled(len(values), **shape)
        with connection.cursor() as cursor:
            cursor.execute(sql, [values[p.position] if isinstance(p, _Placeholder) else p for p in params])
            return list(cursor.fetchall())

    return rows
