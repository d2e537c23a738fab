import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0003_open_the_ledger"),
        ("encounters", "0004_fill_growing_journal"),
    ]

    operations = [
        migrations.CreateModel(
            name="Payment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("spent", models.BigIntegerField(default=0)),
                ("paid", models.BigIntegerField(default=0)),
                ("optional", models.BooleanField(default=False)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="carried",
            name="one_carried_condition",
        ),
        migrations.AddField(
            model_name="carried",
            name="encounter",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="carried",
                to="encounters.encounter",
            ),
        ),
        migrations.AlterField(
            model_name="carried",
            name="condition",
            field=models.TextField(blank=True),
        ),
        migrations.AlterField(
            model_name="carried",
            name="words",
            field=models.TextField(blank=True),
        ),
        migrations.AddConstraint(
            model_name="carried",
            constraint=models.UniqueConstraint(fields=("encounter", "hero"), name="one_choice_per_fight"),
        ),
        migrations.AddField(
            model_name="payment",
            name="encounter",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="payments",
                to="encounters.encounter",
            ),
        ),
        migrations.AddField(
            model_name="payment",
            name="hero",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="characters.hero"
            ),
        ),
        migrations.AddConstraint(
            model_name="payment",
            constraint=models.UniqueConstraint(fields=("encounter", "hero"), name="one_payment_per_fight"),
        ),
    ]
