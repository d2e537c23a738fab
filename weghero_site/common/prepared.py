"""Queries whose SQL is built once, because Django takes several times longer to build one than to run it."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial, wraps
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import BigIntegerField, Expression, Field, Model, QuerySet
from django.db.models.query import get_related_populators
from django.db.models.signals import post_save, pre_save

MAX_ID = BigIntegerField.MAX_BIGINT  # a larger value overflows a query that was built without seeing it
ModelT = TypeVar("ModelT", bound=Model)
Value = int | str | set[int] | set[str]


class _Placeholder(Expression):
    def __init__(self, position: int) -> None:
        super().__init__()
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


def prepared(build: Callable[..., QuerySet[Any, Any]]) -> Callable[..., list[tuple[Any, ...]]]:
    """Turns a function that builds a `values_list` into one that returns its rows.

    Positional arguments are numbers or text to filter by, and `build` gets placeholders for them.
    A set is for `filter(field__in=...)`; an empty one is NULL, and so will not do for `exclude`.
    Keyword arguments shape the query, such as its limit. The rows hold plain numbers and text.
    """
    statement = cache(partial(_Statement, build))

    @wraps(build)
    def rows(*values: Value, **shape: Any) -> list[tuple[Any, ...]]:
        return statement(len(values), **shape).rows(values)

    return rows


def prepared_models(build: Callable[..., QuerySet[ModelT]]) -> Callable[..., list[ModelT]]:
    """As `prepared`, for a query of whole rows, with their annotations and what it does `select_related`."""
    statement = cache(partial(_Statement, build))

    @wraps(build)
    def rows(*values: Value, **shape: Any) -> list[ModelT]:
        return statement(len(values), **shape).models(values)

    return rows


class _Statement:
    def __init__(self, build: Callable[..., QuerySet[Any, Any]], count: int, /, **shape: Any) -> None:
        query = build(*map(_Placeholder, range(count)), **shape).query
        self.compiler: Any = query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = self.compiler.as_sql()

    def rows(self, values: Sequence[Value]) -> list[tuple[Any, ...]]:
        params: list[Any] = [values[p.position] if isinstance(p, _Placeholder) else p for p in self.params]
        sql, params = _spread(self.sql, params) if set in map(type, values) else (self.sql, params)
        with connection.cursor() as cursor:
            cursor.execute(sql, params)
            return list(cursor.fetchall())

    def models(self, values: Sequence[Value]) -> list[Any]:
        """This is what Django's `ModelIterable` does, with all that is the same each time done once."""
        converters, model, columns, related = self._layout
        found = []
        for row in self.compiler.apply_converters(self.rows(values), converters):
            found.append(model.from_db(DEFAULT_DB_ALIAS, list(columns), [row[at] for at in columns.values()]))
            for each in related:
                each.populate(row, found[-1])
            for name, at in self.compiler.annotation_col_map.items():
                setattr(found[-1], name, row[at])
        return found

    @cached_property
    def _layout(self) -> tuple[Any, Any, dict[str, int], Any]:
        select, shape = self.compiler.select, self.compiler.klass_info
        return (
            self.compiler.get_converters([column for column, *_ in select]),
            shape["model"],
            {select[at][0].target.attname: at for at in shape["select_fields"]},
            get_related_populators(shape, select, DEFAULT_DB_ALIAS),  # type: ignore[call-arg]
        )


def _spread(sql: str, params: list[Any]) -> tuple[str, list[Any]]:
    """Gives each member of a set a parameter of its own."""
    groups = [(each or [None]) if type(each) is set else [each] for each in params]
    blanks = tuple(", ".join(["%s"] * len(each)) for each in groups)
    return sql.replace("%%", "%%%%") % blanks, [value for each in groups for value in each]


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
