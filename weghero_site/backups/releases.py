"""Which release a database is from, by its migrations and the format numbers in its rows."""

from django.apps import apps
from django.apps.registry import Apps
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

_IN_EVERY_RELEASE = {(app, "0001_initial") for app in ("accounts", "rules", "characters", "encounters")}


def applied(database: BaseDatabaseWrapper) -> set[tuple[str, str]]:
    return set(MigrationRecorder(database).applied_migrations())


def is_ours(database: BaseDatabaseWrapper) -> bool:
    return applied(database) >= _IN_EVERY_RELEASE


def is_newer(database: BaseDatabaseWrapper) -> bool:
    loader, done = MigrationLoader(None), applied(database)
    known = {
        *loader.disk_migrations,
        *(key for each in loader.replacements.values() for key in each.replaces),
    }
    if done - known:
        return True
    return not is_older(database) and _has_newer_rows(database)


def is_older(database: BaseDatabaseWrapper) -> bool:
    executor = MigrationExecutor(database)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _has_newer_rows(database: BaseDatabaseWrapper) -> bool:
    """A model's `format` column has this release's number as its default."""
    return any(
        model._base_manager.using(database.alias).filter(format__gt=field.default).exists()
        for model in apps.get_models()
        for field in model._meta.fields
        if field.name == "format" and isinstance(field.default, int)
    )


def migrate_like(source: BaseDatabaseWrapper, empty: BaseDatabaseWrapper) -> Apps:
    """Gives `empty` the tables of `source`, which may be an older release's. Returns their models."""
    done, executor = MigrationLoader(source).applied_migrations, MigrationExecutor(empty)
    newest = executor.loader.graph.leaf_nodes()
    plan = [step for step in executor.migration_plan(newest) if (step[0].app_label, step[0].name) in done]
    return executor.migrate(newest, plan).apps
