"""Queries whose SQL is built once, because Django takes several times longer to build one than to run it."""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.signals import post_save, pre_save

ModelT = TypeVar("ModelT", bound=Model)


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
    statement = _statement(build)

    @wraps(build)
    def rows(*values: int | str, **shape: Any) -> list[tuple[Any, ...]]:
        with connection.cursor() as cursor:
            cursor.execute(*statement(*values, **shape))
            return list(cursor.fetchall())

    return rows


def prepared_models(
    model: type[ModelT],
) -> Callable[[Callable[..., QuerySet[ModelT]]], Callable[..., list[ModelT]]]:
    """As `prepared`, for a query of whole rows and their annotations. It cannot `select_related`."""

    def decorate(build: Callable[..., QuerySet[ModelT]]) -> Callable[..., list[ModelT]]:
        statement = _statement(build)

        @wraps(build)
        def rows(*values: int | str, **shape: Any) -> list[ModelT]:
            return list(model._default_manager.raw(*statement(*values, **shape)))

        return rows

    return decorate


def _statement(build: Callable[..., QuerySet[Any, Any]]) -> Callable[..., tuple[str, list[Any]]]:
    @cache
    def compiled(count: int, **shape: Any) -> tuple[str, tuple[Any, ...]]:
        return build(*map(_Placeholder, range(count)), **shape).query.sql_with_params()

    def filled(*values: int | str, **shape: Any) -> tuple[str, list[Any]]:
        sql, params = compiled(len(values), **shape)
        return sql, [values[p.position] if isinstance(p, _Placeholder) else p for p in params]

    return filled


def store(row: Model, *, replacing: tuple[str, ...] = (), fields: tuple[str, ...] = ()) -> None:
    """As `row.save()`, signals and all, for a row of plain values that is new or is known to exist.

    A new one is not told its id. It takes the place of any that matches it in the unique fields `replacing`.
    Naming the `fields` that have changed in an old one spares rewriting the indexes of the rest.
    """
    model, is_new, database = type(row), row.pk is None, connections[DEFAULT_DB_ALIAS]
    signal = {
        "instance": row,
        "raw": False,
        "using": database.alias,
        "update_fields": frozenset(fields) or None,
    }
    pre_save.send(model, **signal)
    values = [each.get_db_prep_save(each.pre_save(row, is_new), database) for each in _columns(model, fields)]
    with database.cursor() as cursor:
        if is_new:
            cursor.execute(_insert(model, replacing), values)
        else:
            cursor.execute(_update(model, fields), [*values, row.pk])
    post_save.send(model, created=is_new, **signal)


@cache
def _columns(model: type[Model], names: tuple[str, ...] = ()) -> dict[Field[Any, Any], str]:
    fields = (each for each in model._meta.concrete_fields if not each.primary_key)
    return {each: _quoted(each.column) for each in fields if each.name in names or not names}


def _quoted(name: str | None) -> str:
    return connection.ops.quote_name(name or "")


@cache
def _insert(model: type[Model], replacing: tuple[str, ...]) -> str:
    columns = _columns(model)
    names, blanks = ", ".join(columns.values()), ", ".join("%s" for _ in columns)
    sql = f"INSERT INTO {_quoted(model._meta.db_table)} ({names}) VALUES ({blanks})"
    if replacing:
        unique = ", ".join(name for field, name in columns.items() if field.name in replacing)
        changes = (
            f"{name} = EXCLUDED.{name}" for field, name in columns.items() if field.name not in replacing
        )
        sql += f" ON CONFLICT ({unique}) DO UPDATE SET {', '.join(changes)}"
    return sql


@cache
def _update(model: type[Model], fields: tuple[str, ...]) -> str:
    changes = ", ".join(f"{name} = %s" for name in _columns(model, fields).values())
    return f"UPDATE {_quoted(model._meta.db_table)} SET {changes} WHERE {_quoted(model._meta.pk.column)} = %s"
