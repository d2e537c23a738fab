"""Where Windows keeps the data, on a stand-in for its folders."""

import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from weghero_site import data_folder as module

USUAL = "AppData/Local/weghero"
STORE = "AppData/Local/Packages/PythonSoftwareFoundation.Python.3.{}_qbz5n2kfra8p0/LocalCache/Local/weghero"


@pytest.fixture
def home(monkeypatch, tmp_path):
    monkeypatch.delenv("WEGHERO_DATA")
    monkeypatch.setattr(module, "sys", SimpleNamespace(platform="win32"), raising=False)
    monkeypatch.setattr(module, "user_data_path", lambda *_, **__: tmp_path / USUAL)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    return tmp_path


def used(folder, when):
    (folder / "backups").mkdir(parents=True)
    (folder / "weghero.sqlite3").write_text(f"saved at {when}")
    os.utime(folder / "weghero.sqlite3", (when, when))


def test_a_new_installation_keeps_out_of_app_data(home):
    assert module.data_folder() == home / "weghero-data"


def test_data_that_the_stores_python_would_delete_is_moved_to_safety(home):
    used(home / STORE.format(11), 100)
    used(home / STORE.format(12), 200)
    used(home / USUAL, 200)  # the same files, as the Store's Python sees them
    for _ in range(2):
        assert (folder := module.data_folder()) == home / "weghero-data"
        assert ((folder / "weghero.sqlite3").read_text(), (folder / "backups").is_dir()) == (
            "saved at 200",
            True,
        )
    assert [(home / STORE.format(minor)).exists() for minor in (11, 12)] == [True, False]


def test_data_that_really_is_in_app_data_stays(home):
    used(home / STORE.format(12), 100)
    used(home / USUAL, 200)
    assert module.data_folder() == home / USUAL


def test_data_that_cannot_be_moved_is_used_where_it_is(home, monkeypatch):
    def in_use(*_):
        raise PermissionError

    used(home / STORE.format(12), 100)
    monkeypatch.setattr(Path, "rename", in_use)
    assert module.data_folder() == home / STORE.format(12)
