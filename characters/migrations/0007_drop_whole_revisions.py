from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0006_store_what_changed")]

    operations = [
        migrations.RemoveField("revision", "document"),
        migrations.RemoveField("revision", "prices"),
        migrations.AlterField("revision", "base", models.PositiveIntegerField()),
        migrations.AlterField("revision", "stored", models.BinaryField()),
        migrations.AlterField("revision", "format", models.PositiveSmallIntegerField(default=2)),
        migrations.AlterField(
            "revision",
            "hero",
            models.ForeignKey(
                db_index=False, on_delete=models.CASCADE, related_name="revisions", to="characters.hero"
            ),
        ),
    ]
