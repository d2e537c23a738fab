import gzip
import shutil
import sqlite3
import stat
from contextlib import closing
from functools import partial
from threading import Event

import msgspec
import pytest
from django.apps import apps
from django.db import connection

from characters.models import Campaign
from tests.factories.campaigns import CampaignFactory
from tests.frozen.scene import check_everything, set_the_scene
from tests.site.test_command import assert_one_sentence, weghero
from weghero_site import cli
from weghero_site.backups import Unsafe, files
from weghero_site.backups.restoring import restore
from weghero_site.backups.taking import back_up


def every_row():
    models = [model for model in apps.get_models(include_auto_created=True) if model.__name__ != "Session"]
    return {model: list(map(parsed, model._base_manager.order_by("pk").values())) for model in models}


def parsed(row):
    """A hero's document is read as text, whose spacing and order of keys PostgreSQL does not keep."""
    return {name: msgspec.json.decode(it) if isinstance(it, msgspec.Raw) else it for name, it in row.items()}


def altered(path, script):
    with closing(sqlite3.connect(path)) as file:
        file.executescript(script)


@pytest.fixture
def backup(transactional_db, campaign, tmp_path):
    back_up(path := tmp_path / "Kopie für Montag #1 100%20.sqlite3")
    return path


def test_everything_comes_back_and_what_was_replaced_is_kept(transactional_db, tmp_path):
    set_the_scene()
    before = every_row()
    back_up(path := tmp_path / "backup")
    assert [each.name for each in tmp_path.iterdir()] == ["backup"]
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    Campaign.objects.all().delete()
    CampaignFactory(name="Made since")
    since, file = every_row(), path.read_bytes()

    kept = restore(path)
    assert (every_row(), path.read_bytes()) == (before, file)
    check_everything()
    restore(kept)
    assert every_row() == since


def test_the_data_moves_to_a_laptop_and_back_with_no_id_used_twice(backup, tmp_path):
    """Under PostgreSQL, this crosses between the two databases both ways."""
    deleted = CampaignFactory().pk
    Campaign.objects.filter(pk=deleted).delete()
    before, laptop = every_row(), tmp_path / "laptop"
    there, back = tmp_path / "there", tmp_path / "back"
    back_up(there)
    assert weghero("restore", there, data=laptop).returncode == 0
    assert weghero("backup", back, data=laptop).returncode == 0
    restore(backup)
    restore(back)
    assert every_row() == before
    assert CampaignFactory().pk == deleted + 1


def test_a_backup_holds_nobodys_sign_in(scene, tmp_path):
    back_up(tmp_path / "backup")
    assert scene.desk.client.session.session_key.encode() not in (tmp_path / "backup").read_bytes()


def test_a_backup_taken_while_the_server_writes_is_of_one_moment(scene, new_server, at_once, tmp_path):
    server, flowing, done = new_server(), Event(), Event()
    server.start()
    made, taken = [], {}

    def stream(next_change):
        try:
            while not done.is_set():
                change = next_change()
                assert scene.send(server, change) == 200
                made.append(change)
                flowing.set()
        finally:
            flowing.set()

    def take_backups():
        try:
            for number in range(3):
                flowing.clear()
                flowing.wait(60)
                taken[path := tmp_path / f"backup-{number}"] = len(made)
                back_up(path)
        finally:
            done.set()

    at_once([partial(stream, scene.edit), partial(stream, partial(scene.attack, server)), take_backups])
    with pytest.raises(Unsafe, match="is running on this data"):
        restore(tmp_path / "backup-0")
    scene.check(made)
    server.stop()
    for path, count in taken.items():
        restore(path)
        scene.check(made[:count], made[count:])


def _flip_a_letter(path):
    path.write_bytes(path.read_bytes().replace(b"Harbor Watch", b"Harbor Witch"))


def _cut_short(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def _blank_a_page(path):
    whole = path.read_bytes()
    path.write_bytes(whole[: 4096 * 9] + bytes(4096) + whole[4096 * 10 :])


def _another_programs(path):
    path.unlink()
    altered(path, "CREATE TABLE bookmarks (url TEXT)")


def _resealed(script):
    def change(path):
        files.unseal(path)
        altered(path, script)
        files.seal(path)

    return change


SPOILED = [
    (_flip_a_letter, "is damaged"),
    (_cut_short, "is damaged"),
    (_blank_a_page, "is damaged"),
    (partial(altered, script="DELETE FROM characters_membership"), "is damaged"),
    (lambda path: path.write_bytes(b""), "not a WEG HERO backup"),
    (lambda path: path.write_bytes(gzip.compress(b'{"format": "weghero/1"}')), "not a WEG HERO backup"),
    (_another_programs, "not a WEG HERO backup"),
    (lambda path: path.unlink(), "No such file"),
    (partial(altered, script=f"UPDATE {files.SEAL} SET format = 2"), "newer release"),
    (_resealed("INSERT INTO django_migrations VALUES (999, 'rules', '9999_later', '2040-01-01')"), "newer"),
    (_resealed("UPDATE rules_storedentry SET format = 99 WHERE key = 'flight'"), "newer release"),
    (_resealed("DELETE FROM accounts_user"), "invalid foreign key"),
]


def test_a_spoiled_or_foreign_or_newer_file_is_refused_and_nothing_changes(backup, tmp_path, capsys):
    CampaignFactory(name="Made since")
    before = every_row()
    for spoil, words in SPOILED:
        spoil(path := shutil.copyfile(backup, tmp_path / "spoiled"))
        assert cli.main(["restore", str(path)]) == 2
        (message,) = capsys.readouterr().err.splitlines()
        assert words in message
    assert every_row() == before


@pytest.mark.skipif(connection.vendor != "postgresql", reason="about PostgreSQL")
def test_a_restore_that_fails_half_way_changes_nothing(backup):
    _resealed("UPDATE characters_campaign SET name = printf('%.999c', 'x')")(backup)
    last, before = CampaignFactory().pk, every_row()
    with pytest.raises(Unsafe, match="too long"):
        restore(backup)
    assert (every_row(), CampaignFactory().pk) == (before, last + 1)


def test_a_backup_replaces_only_a_backup(backup, tmp_path, capsys):
    notes = tmp_path / "notes.txt"
    notes.write_text("Dredger did it")
    refusals = {notes: "is not a backup", tmp_path / "nowhere" / "backup": "No such file"}
    if connection.vendor == "sqlite":
        refusals[connection.settings_dict["NAME"]] = "is not a backup"
    for path, words in refusals.items():
        assert (cli.main(["backup", str(path)]), words in capsys.readouterr().err) == (2, True)
    assert notes.read_text() == "Dredger did it"
    assert cli.main(["backup", str(backup)]) == cli.main(["backup", str(tmp_path)]) == 0
    assert len(list(tmp_path.glob("weghero-*.sqlite3"))) == 1


def test_an_empty_data_folder_is_not_backed_up(tmp_path):
    assert_one_sentence(weghero("backup", tmp_path / "backup", data=tmp_path / "typo"), "no data in")


def test_a_backup_takes_the_place_of_a_ruined_database_which_is_kept(backup, tmp_path):
    (data := tmp_path / "data").mkdir()
    (data / "weghero.sqlite3").write_text("not a database" * 100)
    assert weghero("restore", backup, data=data).returncode == 0
    assert [each.read_text() for each in data.glob("backups/damaged-*.sqlite3")] == ["not a database" * 100]
    with closing(sqlite3.connect(data / "weghero.sqlite3")) as file:
        assert file.execute("SELECT name FROM characters_campaign").fetchall() == [("Harbor Watch",)]


def test_a_backup_put_in_place_by_hand_can_be_backed_up(backup, tmp_path):
    (data := tmp_path / "data").mkdir()
    database = shutil.copyfile(backup, data / "weghero.sqlite3")
    assert_one_sentence(weghero("backup", database, data=data), "choose another name")
    assert weghero("backup", backup, data=data).returncode == 0
    restore(backup)
    assert Campaign.objects.get().name == "Harbor Watch"
