"""A laptop's data moves to a club's PostgreSQL and back, by the commands that docs/admin/hosting.md gives."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from django.conf import global_settings

from tests.durability.test_backups import every_row
from tests.frozen.scene import set_the_scene
from tests.journeys.server import ROOT, Server
from tests.programs import program
from weghero_site import cli
from weghero_site.accounts.models import User

pytestmark = pytest.mark.integration
MANUAL = (ROOT / "docs/admin/hosting.md").read_text(encoding="utf-8")
CHECK_EVERYTHING = """
import django, django.db, django.test.utils
django.setup()
django.test.utils.setup_test_environment()
django.test.override_settings(SECURE_SSL_REDIRECT=False).enable()
assert django.db.connection.vendor == "postgresql"
from tests.frozen.scene import check_everything
check_everything()
"""


@pytest.fixture
def socket_folder():
    """Of a new cluster that listens on no port, with the manual's role and database."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda folder: float(folder.parent.name))
    tools = Path(program("initdb", path=debian[-1] if debian else None)).parent
    owner = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    with TemporaryDirectory() as folder:
        if owner:
            shutil.chown(folder, owner)

        def run(line):
            name, *arguments = shlex.split(line)
            environment = {"PGHOST": folder, "PGUSER": "postgres"}
            subprocess.run([tools / name, *arguments], cwd=folder, env=environment, user=owner, check=True)

        run("initdb -D data --username=postgres --auth=trust --no-sync")
        run(f"pg_ctl -s -w -D data -l log -o '-k {folder} -c listen_addresses= -c fsync=off' start")
        try:
            for line in re.findall(r"^runuser -u postgres -- (.+)$", MANUAL, re.MULTILINE):
                run(line)
            yield folder
        finally:
            run("pg_ctl -s -D data -m immediate stop")


@pytest.fixture
def club(socket_folder, tmp_path, monkeypatch):
    """Its server, not yet started, with the manual's variables."""
    variables = dict(re.findall(r"^([A-Z_]+)=(\S+)$", MANUAL, re.MULTILINE))
    for name, value in {"WEGHERO_URL": variables["WEGHERO_URL"], "PGHOST": socket_folder}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("PGUSER", "weghero")  # in place of the system's account of that name
    return Server(tmp_path / "club", tmp_path / "club.log", variables["DATABASE_URL"])


def python_at(server, *arguments):
    subprocess.run([sys.executable, *arguments], cwd=ROOT, env=server.environment, check=True, timeout=300)


def test_everything_arrives_plays_on_and_comes_back(transactional_db, club, tmp_path, settings):
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS  # as the club's server has
    set_the_scene()
    before, there, back = every_row(), tmp_path / "club.sqlite3", tmp_path / "laptop.sqlite3"
    assert cli.main(["backup", str(there)]) == 0
    python_at(club, "-m", "weghero_site", "restore", there)

    club.start()
    try:
        (proxy := HTTPConnection("127.0.0.1", club.port, timeout=60)).request("GET", "/healthz")
        assert (proxy.getresponse().status, "/set-up/" in club.output) == (200, False)
        proxy.close()
        python_at(club, "-m", "weghero_site", "backup", back)
        python_at(club, "-c", CHECK_EVERYTHING)
    finally:
        club.stop()
    assert not (club.data / "weghero.sqlite3").exists()

    User.objects.update(is_active=False)
    assert cli.main(["restore", str(back)]) == 0
    assert every_row() == before
