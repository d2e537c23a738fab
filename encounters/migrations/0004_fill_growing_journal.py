"""Works out the new columns and the table of control from what is stored. No journal row is changed."""

import json
from typing import Any

from django.conf import settings
from django.db import migrations


def fill(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    encounters = apps.get_model("encounters", "Encounter").objects.using(alias)
    Control = apps.get_model("encounters", "Control")
    accounts = set(apps.get_model(settings.AUTH_USER_MODEL).objects.using(alias).values_list("pk", flat=True))
    for recency, pk in enumerate(list(encounters.order_by("played", "pk").values_list("pk", flat=True)), 1):
        encounter = encounters.get(pk=pk)
        undone = list(encounter.entries.filter(number__gt=encounter.head).order_by("number"))
        encounters.filter(pk=pk).update(
            recency=recency, undone=[[row.pk, row.number, True] for row in reversed(undone)]
        )
        cast = json.loads(encounter.snapshot).get("combatants", {})
        for row in undone:  # a redo may bring in someone new
            cast = {
                who: each for who, each in json.loads(row.after).get("combatants", {}).items() if each
            } | cast
        controls = []
        for who, each in cast.items():
            maker = each
            while maker.get("owner"):
                maker = cast[maker["owner"]]
            controls.append(
                Control(
                    encounter_id=pk,
                    combatant=who,
                    owner=each.get("owner", ""),
                    player_id=each["player"] if each.get("player") in accounts else None,
                    source=maker.get("source", ""),
                    for_party=maker["side"] == "heroes" and not maker.get("hidden"),
                )
            )
        Control.objects.using(alias).bulk_create(controls)


class Migration(migrations.Migration):
    dependencies = [("encounters", "0003_growing_journal")]

    operations = [migrations.RunPython(fill)]
