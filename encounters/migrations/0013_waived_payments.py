from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("encounters", "0012_stopped_hazards"),
    ]

    operations = [
        migrations.AddField(model_name="payment", name="waived", field=models.BooleanField(default=False)),
        migrations.AddField(model_name="payment", name="taken", field=models.BigIntegerField(null=True)),
    ]
