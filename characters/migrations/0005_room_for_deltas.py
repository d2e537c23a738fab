from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0004_succession"),
        ("encounters", "0006_record_early_payments"),  # it reads the revisions' whole documents
    ]

    operations = [
        migrations.AddField("revision", "base", models.PositiveIntegerField(null=True)),
        migrations.AddField("revision", "stored", models.BinaryField(null=True)),
    ]
