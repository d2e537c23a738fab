from django.db import migrations, models

from weghero_site.common.fast_json import DocumentDecoder, DocumentEncoder

_DOCUMENT = models.JSONField(encoder=DocumentEncoder, decoder=DocumentDecoder)


class Migration(migrations.Migration):
    dependencies = [("characters", "0007_drop_whole_revisions")]

    # The column stays as it is, so SQLite is spared copying the table.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.AlterField("hero", "document", _DOCUMENT)]
        )
    ]
