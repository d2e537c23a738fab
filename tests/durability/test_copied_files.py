"""The database and the backups, as people copy and name them by hand."""

import os
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest
from django.db import connection

from characters.models import Campaign
from weghero_site import cli
from weghero_site.backups.restoring import restore
from weghero_site.backups.taking import back_up

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="about SQLite's files")
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs signals or links")


@pytest.fixture
def backup(transactional_db, campaign, tmp_path):
    back_up(path := tmp_path / "backup")
    return path


@pytest.fixture
def edited(scene, new_server):
    """A running server, the only program with the database open, and 30 edits made through it."""
    connection.close()
    (server := new_server()).start()
    edits = [scene.edit() for _ in range(30)]
    assert {scene.send(server, edit) for edit in edits} == {200}
    return server, edits


@on_sqlite
@on_posix
def test_a_stopped_database_is_whole_in_one_file(scene, edited, tmp_path):
    server, edits = edited
    server.process.terminate()  # which it takes as Ctrl+C
    assert server.process.wait(60) == 0
    assert not any(log.stat().st_size for log in server.data.glob("*-wal"))
    restore(shutil.copyfile(server.data / "weghero.sqlite3", tmp_path / "copy"))
    scene.check(edits)


@on_sqlite
def test_so_is_one_whose_window_is_closed_after_the_game(scene, edited, tmp_path):
    (server, edits), deadline = edited, time.monotonic() + 30

    def revision_in_a_copy():
        copy = shutil.copyfile(server.data / "weghero.sqlite3", tmp_path / "copy")
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(copy)) as file:  # it may be mid-write
            return file.execute("SELECT revision FROM characters_hero").fetchone()[0]

    while revision_in_a_copy() != 1 + len(edits):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    server.stop()
    restore(tmp_path / "copy")
    scene.check(edits)


@pytest.mark.parametrize("through_a_link", [False, pytest.param(True, marks=on_posix)])
def test_a_copy_with_its_log_beside_it_loses_nothing(backup, tmp_path, through_a_link):
    """It began as a backup that was put in a data folder by hand, so it has an outdated checksum too."""
    with closing(sqlite3.connect(backup)) as in_use:
        in_use.executescript("PRAGMA journal_mode=WAL; UPDATE characters_campaign SET name = 'Latest'")
        for ending in ("", "-wal"):
            shutil.copyfile(f"{backup}{ending}", tmp_path / f"copy{ending}")
    path = tmp_path / "copy"
    assert b"Latest" not in path.read_bytes()
    if through_a_link:
        (path := tmp_path / "link").symlink_to(tmp_path / "copy")
    restore(path)
    assert Campaign.objects.get().name == "Latest"


def test_a_backup_on_a_network_drive_can_be_replaced(backup, monkeypatch):
    monkeypatch.setattr(Path, "as_uri", lambda _: "file://nas/games/backup")  # of \\nas\games\backup
    Campaign.objects.update(name="Latest")
    back_up(backup)
    assert b"Latest" in backup.read_bytes()


def test_a_name_that_ends_in_a_slash_is_a_folder(backup, tmp_path, capsys):
    assert cli.main(["backup", f"{tmp_path}/new/er/"]) == 0
    assert len(list(tmp_path.glob("new/er/weghero-*.sqlite3"))) == 1
    assert cli.main(["backup", f"{backup}/"]) == 2
    assert "could not be made" in capsys.readouterr().err
