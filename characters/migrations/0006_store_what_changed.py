"""Stores each revision as a delta against a whole copy, and reads it back before its old form can go."""

from typing import Any

import msgspec
from django.db import migrations

from characters.deltas import WholeCopy, expanded

ROWS_AT_ONCE = 20


def store_what_changed(apps: Any, schema_editor: Any) -> None:
    heroes, revisions = (
        apps.get_model("characters", name).objects.using(schema_editor.connection.alias)
        for name in ("Hero", "Revision")
    )
    for hero_id in list(heroes.values_list("pk", flat=True)):
        history = revisions.filter(hero=hero_id).order_by("number")
        rows, whole, number = history.values_list("pk", "number", "document", "prices"), WholeCopy(), -1
        while batch := list(rows.filter(number__gt=number)[:ROWS_AT_ONCE]):
            for pk, number, document, prices in batch:
                content = msgspec.json.encode({"document": document, "prices": prices})
                stored = whole.store(number, content)
                if expanded(stored, b"" if whole.number == number else whole.content) != content:
                    raise RuntimeError(f"Version {number} of hero {hero_id} would not read back the same.")
                # Emptying the old columns now frees their pages for the rows that follow.
                revisions.filter(pk=pk).update(
                    format=2, base=whole.number, stored=stored, document={}, prices={}
                )


class Migration(migrations.Migration):
    dependencies = [("characters", "0005_room_for_deltas")]

    operations = [migrations.RunPython(store_what_changed)]
