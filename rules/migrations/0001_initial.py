import rules.models
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="CatalogueState",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.CharField(default=rules.models.new_version, max_length=32)),
                ("seeded_from", models.CharField(blank=True, max_length=64)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="StoredEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(editable=False, max_length=80, unique=True)),
                ("format", models.PositiveSmallIntegerField(default=1, editable=False)),
                ("document", models.JSONField(editable=False)),
                ("campaigns", models.JSONField(default=list, editable=False)),
                ("position", models.PositiveIntegerField(editable=False, null=True)),
                ("edited", models.JSONField(default=list, editable=False)),
                ("name", models.CharField(editable=False, max_length=200)),
                ("section", models.CharField(editable=False, max_length=20)),
            ],
            options={
                "verbose_name": "entry",
                "verbose_name_plural": "entries",
            },
        ),
    ]
