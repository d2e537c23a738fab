"""Release 0.1.0 stored each revision whole. Its database is converted, on SQLite and on PostgreSQL."""

import json
import sqlite3
from contextlib import closing

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from characters.models import Revision
from tests.factories.heroes import HeroFactory
from tests.factories.stories import prose
from tests.frozen.test_every_release import RELEASES, thawed
from weghero_site.backups.restoring import restore

BEFORE = ("characters", "0004_succession")
STEPS = ("0005_room_for_deltas", "0006_store_what_changed", "0007_drop_whole_revisions")


def contents():
    return {row.pk: (row.document, row.content().prices) for row in Revision.objects.in_order()}


def test_each_frozen_version_is_the_same(tmp_path, transactional_db):
    database = thawed(RELEASES[0], "weghero.sqlite3", tmp_path)
    with closing(sqlite3.connect(database)) as file:
        rows = file.execute("SELECT id, document, prices FROM characters_revision").fetchall()
    restore(database)
    assert contents() == {pk: (json.loads(document), json.loads(prices)) for pk, document, prices in rows}


def test_a_long_history_is_converted_in_place(transactional_db):
    hero, loader = HeroFactory(), MigrationLoader(connection)

    def run(way, name):
        before = loader.project_state(("characters", name), at_end=False)
        with connection.schema_editor() as editor:
            getattr(loader.get_migration("characters", name), way)(before, editor)

    hero.revisions.all().delete()
    run("unapply", STEPS[2])
    run("unapply", STEPS[0])
    old, story = loader.project_state(BEFORE).apps.get_model("characters", "Revision"), prose(5_000)
    rows = old.objects.bulk_create(
        old(hero_id=hero.pk, number=at, document={"notes": story[: 50 * at] + "☕"}, prices={"a": at})
        for at in range(3, 100, 2)
    )
    for name in STEPS:
        run("apply", name)
    assert contents() == {row.pk: (row.document, row.prices) for row in rows}
    assert Revision.objects.values("base").distinct().count() < len(rows) / 4
