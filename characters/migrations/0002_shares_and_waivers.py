import django.db.models.deletion
from django.db import migrations, models


def _id() -> models.BigAutoField:
    return models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")


def _key(to: str, related_name: str) -> models.ForeignKey:
    return models.ForeignKey(to, django.db.models.deletion.CASCADE, related_name=related_name)


class Migration(migrations.Migration):
    dependencies = [("characters", "0001_initial")]

    operations = [
        # The table that already joins awards to heroes becomes a model.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Share",
                    fields=[
                        ("id", _id()),
                        ("award", _key("characters.award", "shares")),
                        ("hero", _key("characters.hero", "shares")),
                    ],
                    options={"db_table": "characters_award_heroes", "unique_together": {("award", "hero")}},
                ),
                migrations.AlterField(
                    model_name="award",
                    name="heroes",
                    field=models.ManyToManyField(
                        related_name="awards", through="characters.Share", to="characters.hero"
                    ),
                ),
            ]
        ),
        migrations.AddField(
            model_name="share",
            name="points",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AlterModelOptions(name="award", options={"ordering": ["-made", "-pk"]}),
        migrations.CreateModel(
            name="WaivedCap",
            fields=[
                ("id", _id()),
                ("waiver", models.CharField(max_length=20)),
                ("campaign", _key("characters.campaign", "+")),
                ("hero", _key("characters.hero", "waived_caps")),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "hero", "waiver"), name="one_waiver")
                ]
            },
        ),
    ]
