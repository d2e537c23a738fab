from django.db import migrations


class Migration(migrations.Migration):
    """A place's stored state gains `stopped`. No table changes, but an older release must keep out."""

    dependencies = [
        ("encounters", "0011_scripted_scenes"),
    ]
