"""What each release stored, opened by this one. If one of these fails, mend the code and never the files."""

import gzip
import json
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import pytest
from django.apps import apps
from msgspec.structs import replace

from characters.models import Campaign
from encounters.campaign_file.whole import import_campaign
from rules.data import built_in_catalogue
from rules.engine.megs.sheet.blockfile import check_block
from rules.engine.weghero.sheet.appraise import appraise
from rules.engine.weghero.sheet.catalogue import Catalogue
from rules.engine.weghero.sheet.herofile import read_hero
from rules.systems.weghero.store import current_catalogue
from tests.frozen import evening, scene
from tests.journeys.server import ROOT, Server
from weghero_site.accounts.models import User
from weghero_site.backups.restoring import restore

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))
WITH_AN_EVENING = RELEASES[1:]


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def thawed(release, name, folder):
    (folder / name).write_bytes(gzip.decompress((release / f"{name}.gz").read_bytes()))
    return folder / name


def rows_in(path):
    with closing(sqlite3.connect(path)) as file:
        tables = [name for (name,) in file.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {table: file.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables}


def check_whole(release, frozen_rows):
    for model in apps.get_models(include_auto_created=True):
        assert model._base_manager.count() >= frozen_rows.get(model._meta.db_table, 0), model
    scene.check_everything()
    if release in WITH_AN_EVENING:
        for name in evening.NAMES.values():
            scene.check_evening(Campaign.objects.get(name=name), User.objects.get(username="Morgan"))


def test_this_release_is_frozen():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["version"] in [release.name for release in RELEASES]


def test_its_database_opens_whole(release, tmp_path, transactional_db):
    database = thawed(release, "weghero.sqlite3", tmp_path)
    frozen_rows = rows_in(database)
    server = Server(tmp_path, tmp_path / "server.log")
    server.start()  # which migrates it, as on a user's first start after an upgrade
    server.stop()
    restore(database)
    check_whole(release, frozen_rows)
    shipped = built_in_catalogue()
    upgraded = Catalogue([*shipped, replace(shipped["flight"], name="Soaring")])  # as its admin had named it
    assert [entry for entry in current_catalogue(None) if entry.key in shipped] == list(upgraded)


def test_its_backup_opens_whole(release, tmp_path, transactional_db):
    restore(backup := thawed(release, "backup.sqlite3", tmp_path))
    check_whole(release, rows_in(backup))


@pytest.mark.parametrize(("system", "check"), [("weghero", scene.check_weg_hero), ("megs", scene.check_megs)])
def test_its_campaign_files_open_whole(release, gm, system, check):
    check(import_campaign((release / f"campaign-{system}.json.gz").read_bytes(), gm).campaign, gm)


@pytest.mark.parametrize("system", evening.NAMES)
@pytest.mark.parametrize("release", WITH_AN_EVENING, ids=lambda folder: folder.name)
def test_its_campaign_files_of_the_second_format_open_whole(release, gm, system):
    file = (release / f"evening-{system}.json.gz").read_bytes()
    assert json.loads(gzip.decompress(file))["format"] == "weghero-campaign/2"
    scene.check_evening(import_campaign(file, gm).campaign, gm)


def test_its_hero_files_open_whole(release):
    hero = read_hero((release / "hero-weghero.json").read_text("utf-8"), built_in_catalogue())
    sheet = appraise(hero, built_in_catalogue(), hero.campaign)
    assert (hero.identity, sheet.total, sheet.budget) == (scene.IDENTITY, 219, 255)
    block = check_block(json.loads((release / "hero-megs.json").read_bytes()))
    assert (block.hero_points, [(each.name, each.aps) for each in block.powers]) == (30, [("Bolt", 8)])
