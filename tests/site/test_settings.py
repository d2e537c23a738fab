import os
import subprocess
import sys

import pytest
from django.db import connection

from weghero_site.data_folder import secret_key


def test_healthz_needs_no_account(client, db):
    assert client.get("/healthz").status_code == 200


@pytest.mark.parametrize("path", ["/healthz", "/admin/login/", "/sign-in/", "/no-such-page/"])
def test_every_page_forbids_inline_script_and_eval(client, db, path):
    policy = dict(part.split(" ", 1) for part in client.get(path)["Content-Security-Policy"].split("; "))
    assert policy.get("script-src", policy["default-src"]) == "'self'"


def test_a_foreign_host_name_is_refused(client, db):
    assert client.get("/healthz", headers={"host": "elsewhere.test"}).status_code == 400


def test_the_secret_is_made_once_for_each_folder(tmp_path_factory):
    here, there = tmp_path_factory.mktemp("here"), tmp_path_factory.mktemp("there")
    assert secret_key(here) == secret_key(here) != secret_key(there)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="about SQLite")
def test_sqlite_is_a_file_with_a_write_ahead_log(db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA journal_mode").fetchone() == ("wal",)


@pytest.mark.parametrize(("url", "clean"), [("https://club.test", True), ("http://club.test", False)])
def test_djangos_deployment_checks_pass_behind_https(settings, tmp_path, url, clean):
    environment = os.environ | {"WEGHERO_URL": url, "WEGHERO_DATA": str(tmp_path)}
    command = ["manage.py", "check", "--deploy", "--fail-level=WARNING", "--settings=weghero_site.settings"]
    run = subprocess.run(
        [sys.executable, *command], cwd=settings.ASSETS_DIR, env=environment, capture_output=True
    )
    assert (run.returncode == 0) == clean, run.stderr
