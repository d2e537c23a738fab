"""Copying every row of every model between SQLite and PostgreSQL."""

from itertools import islice

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model

BATCH = 200


def copy_rows(apps: Apps, source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """The source as it stood at one moment takes the place of all that the target holds, or none does."""
    models = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]
    # Foreign keys are checked at the commit, so the order of the tables does not matter.
    with transaction.atomic(source.alias), transaction.atomic(target.alias):
        if source.vendor == "postgresql":
            source.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        tables = [model._meta.db_table for model in models]
        target.ops.execute_sql_flush(target.ops.sql_flush(no_style(), tables, reset_sequences=True))
        for model in models:
            _copy_counter(model, source, target)
        for model in models:
            _copy_table(model, source, target)


def _copy_table(model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Copies the rows in plain SQL, so that no signal fires and no date is set to now."""
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    quote = target.ops.quote_name
    columns, marks = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({marks})"
    stored = model._base_manager.using(source.alias).order_by("pk")
    rows = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in stored.values_list(*(field.attname for field in fields)).iterator(BATCH)
    )
    with target.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)


def _copy_counter(model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """The last id given out, which may be above any row's.

    Fights name their players by id, and the catalogue its campaigns, so a deleted one's is never used again.
    """
    if model._meta.auto_field is None:
        return
    table, column, quote = model._meta.db_table, str(model._meta.auto_field.column), target.ops.quote_name
    with source.cursor() as cursor:
        if source.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", [table, column])
        last = int(cursor.fetchone()[0] or 0)
    with target.cursor() as cursor:
        if target.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:  # unlike setval, this is rolled back with the rest
            cursor.execute(f"ALTER TABLE {quote(table)} ALTER {quote(column)} RESTART WITH {last + 1}")
