"""Fits the records to what each sheet says, so that nobody's experience or waivers move."""

from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def open_the_ledger(apps: Any, schema_editor: Any) -> None:
    heroes, awards, shares, waived = (
        apps.get_model("characters", name).objects.using(schema_editor.connection.alias)
        for name in ("Hero", "Award", "Share", "WaivedCap")
    )
    shares.update(points=Subquery(awards.filter(pk=OuterRef("award_id")).values("points")))
    for hero in heroes.filter(system="weghero").exclude(campaign=None).iterator():
        here = {"campaign_id": hero.campaign_id}
        # A move could lose a hero's experience and keep its awards. The oldest are the ones that it lost.
        left = hero.document.get("experience", 0)
        held = shares.filter(hero=hero, award__campaign=hero.campaign_id, award__taken_back=False)
        for share in held.order_by("-award_id"):
            share.points = min(share.points, left)
            share.save()
            left -= share.points
        if left:
            made = hero.revisions.earliest("number").made
            brought = awards.create(
                points=left,
                note="Brought to the campaign",
                request_id=f"brought/{hero.pk}",
                made=made,
                **here,
            )
            shares.create(award=brought, hero=hero, points=left)
        for waiver in set(hero.document.get("waivers", ())):
            waived.create(hero=hero, waiver=waiver, **here)


class Migration(migrations.Migration):
    dependencies = [("characters", "0002_shares_and_waivers")]

    operations = [migrations.RunPython(open_the_ledger, migrations.RunPython.noop)]
