from django.db import migrations

from weghero_site.common.fast_json import FastJSONField, LazyJSONField


class Migration(migrations.Migration):
    dependencies = [("characters", "0007_drop_whole_revisions")]

    # The columns stay as they are, so SQLite is spared copying the table.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField("hero", "document", LazyJSONField()),
                migrations.AlterField("hero", "prices", FastJSONField(blank=True, default=dict)),
                migrations.AlterField("hero", "undo_stacks", FastJSONField(blank=True, default=dict)),
            ]
        )
    ]
