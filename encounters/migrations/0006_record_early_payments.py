"""Records what each fight has spent and paid. No sheet or fight is changed."""

from typing import Any

from django.db import migrations

from encounters.systems.megs.early_payments import record_early_payments


def record(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    for campaign in apps.get_model("characters", "Campaign").objects.using(alias).filter(system="megs"):
        record_early_payments(campaign, apps.get_model("encounters", "Payment").objects.using(alias))


class Migration(migrations.Migration):
    dependencies = [("encounters", "0005_payments_and_wounds")]

    operations = [migrations.RunPython(record, migrations.RunPython.noop)]
