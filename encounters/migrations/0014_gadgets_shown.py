from django.db import migrations


class Migration(migrations.Migration):
    """A MEGS condition gains `shown`, and a waiting roll `totals`. An older release must keep out."""

    dependencies = [
        ("encounters", "0013_waived_payments"),
    ]
