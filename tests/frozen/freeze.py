"""Freezes this release's stored files, in a folder named for its version: `python -m tests.frozen.freeze`.

Run it once for each release, just before it goes out. A released folder is never made again.
"""

import gzip
import os
import tomllib
from pathlib import Path
from unittest.mock import patch

import django

HERE = Path(__file__).parent


def freeze(folder):
    from django.conf import settings
    from django.core.management import call_command
    from django.db import connection
    from django.test.utils import setup_test_environment

    from characters.models import Campaign, Hero
    from characters.systems import plugin_of
    from encounters.campaign_file import shapes
    from tests.factories.campaign_files import export_campaign
    from tests.frozen import evening, scene
    from weghero_site.backups.taking import back_up

    setup_test_environment()
    call_command("migrate", verbosity=0)
    scene.set_the_scene()
    folder.mkdir(exist_ok=True)
    for name in ("Arc Lamp", "Kite"):
        hero = Hero.objects.get(name=name, campaign__name__in=[scene.WEG_HERO, scene.MEGS])
        (folder / f"hero-{hero.system}.json").write_bytes(plugin_of(hero).exported(hero))
    for kind, names, room in (
        ("campaign", [scene.WEG_HERO, scene.MEGS], shapes.MAX_UNPACKED_BYTES),
        ("evening", evening.NAMES.values(), 400_000),  # too little for whole versions, so the second format
    ):
        for campaign in Campaign.objects.filter(name__in=names):
            with patch.object(shapes, "MAX_UNPACKED_BYTES", room):
                file = export_campaign(campaign, campaign.memberships.get(role="gm").user)
            (folder / f"{kind}-{campaign.system}.json.gz").write_bytes(file)
    back_up(settings.DATA_DIR / "backup.sqlite3")
    connection.cursor().executescript("DELETE FROM django_session; VACUUM")
    connection.close()
    for name in ("weghero.sqlite3", "backup.sqlite3"):
        (folder / f"{name}.gz").write_bytes(gzip.compress((settings.DATA_DIR / name).read_bytes(), mtime=0))


if __name__ == "__main__":
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", DATABASE_URL="")
    django.setup()
    project = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    freeze(HERE / project["version"])
    print(f"Frozen in tests/frozen/{project['version']}")
