import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from characters.models import Campaign
from rules.models import CatalogueState
from weghero_site.backups import Unsafe, folder, locks, releases, upkeep
from weghero_site.backups.restoring import restore


@pytest.fixture
def backups(transactional_db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return lambda pattern="*": sorted(path.name for path in folder.backups_folder().glob(pattern))


@pytest.fixture
def set_date(monkeypatch):
    return lambda *date: monkeypatch.setattr("django.utils.timezone.now", lambda: datetime(*date, tzinfo=UTC))


@pytest.fixture
def older_release(campaign):
    """One migration behind, by one of Django's own."""
    call_command("migrate", "sessions", "zero", verbosity=0)
    yield
    call_command("migrate", verbosity=0)


def test_a_migration_is_preceded_by_a_backup_that_restores(backups, older_release):
    for path in folder.backups_folder().iterdir():
        path.unlink()
    for _ in range(2):  # the second start has nothing to migrate
        with upkeep.data_in_use():
            assert not releases.is_older(connection)
    (name,) = backups("before-upgrade-*")
    with closing(sqlite3.connect(path := folder.backups_folder() / name)) as file:
        assert not file.execute("SELECT * FROM django_migrations WHERE app = 'sessions'").fetchall()
    Campaign.objects.all().delete()
    restore(path)
    assert (Campaign.objects.get().name, releases.is_older(connection)) == ("Harbor Watch", False)


def test_nothing_is_migrated_without_its_backup(backups, older_release, monkeypatch):
    def no_space(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", no_space)
        with pytest.raises(Unsafe, match="No space left"), upkeep.data_in_use():
            pass
    assert (releases.is_older(connection), backups(".*")) == (True, [])


def test_nothing_is_migrated_under_a_running_server(backups, older_release):
    with locks.serving(), pytest.raises(Unsafe, match="is running"), upkeep.data_in_use():
        pass
    assert releases.is_older(connection)


def test_the_server_refuses_a_newer_releases_data_untouched(campaign, new_server):
    recorder, server = MigrationRecorder(connection), new_server()
    CatalogueState.objects.update(seeded_from="a later catalogue")
    recorder.record_applied("characters", "9999_later")
    try:
        with pytest.raises(AssertionError, match="did not start"):
            server.start()
    finally:
        recorder.record_unapplied("characters", "9999_later")
    assert (server.process.returncode, len(server.output.splitlines())) == (2, 1)
    assert "newer release" in server.output
    assert CatalogueState.objects.get().seeded_from == "a later catalogue"


def test_several_servers_take_one_backup_a_day(backups, campaign, at_once, set_date, monkeypatch):
    taken, back_up = [], upkeep.back_up
    monkeypatch.setattr(upkeep, "back_up", lambda path: (taken.append(path.name), back_up(path)))
    for hour in (1, 23):
        set_date(2030, 5, 6, hour)
        at_once([upkeep.back_up_if_due] * 3)
    assert taken == backups() == ["daily-2030-05-06.sqlite3"]


def test_a_laptop_that_wakes_on_another_day_takes_its_backup(backups, campaign, set_date, monkeypatch):
    def wait_for(name):
        deadline = time.monotonic() + 60
        while name not in backups():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    monkeypatch.setattr(upkeep, "LOOK_EVERY_SECONDS", 0.02)
    set_date(2030, 5, 6)
    with upkeep.data_in_use():
        wait_for("daily-2030-05-06.sqlite3")
        set_date(2030, 5, 13)
        wait_for("daily-2030-05-13.sqlite3")


def test_a_week_of_days_and_a_year_of_months_are_kept(backups):
    others = ["daily-notes.sqlite3", "replaced-2020-01-01-000000.sqlite3"]
    upgrades = [f"before-upgrade-202{year}-01-01-000000.sqlite3" for year in range(8)]
    for name in others + upgrades:
        (folder.backups_folder() / name).touch()
    for days in range(500):  # until 15 May 2031
        path = folder.backups_folder() / f"daily-{datetime(2030, 1, 1) + timedelta(days):%Y-%m-%d}.sqlite3"
        path.touch()
        folder.prune(path)
    months = [f"2030-{month:02}-01" for month in range(6, 13)] + [
        f"2031-0{month}-01" for month in range(1, 6)
    ]
    week = [f"2031-05-{day:02}" for day in range(9, 16)]
    assert backups() == sorted([*(f"daily-{day}.sqlite3" for day in months + week), *others, *upgrades[3:]])


def test_backups_from_a_clock_that_was_ahead_displace_nothing_and_are_kept(backups, campaign, set_date):
    ahead = [f"daily-2030-05-{day}" for day in range(13, 21)]
    ahead += [f"before-upgrade-2040-01-0{day}-000000" for day in range(1, 6)]
    past = [*(f"daily-2030-05-{day:02}" for day in range(6, 12)), "before-upgrade-2030-01-01-000000"]
    for name in ahead + past:
        (folder.backups_folder() / f"{name}.sqlite3").touch()
    set_date(2030, 5, 12)
    upkeep.back_up_if_due()
    kept = [*past, "daily-2030-05-12", *(f"misdated-{name}" for name in ahead)]
    assert backups() == sorted(f"{name}.sqlite3" for name in kept)
    set_date(2030, 5, 13)
    upkeep.back_up_if_due()
    assert b"Harbor Watch" in folder.todays().read_bytes()
