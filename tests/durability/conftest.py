import os
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from django.conf import settings as django_settings
from django.db import connection

from tests.durability.players import Scene
from tests.journeys.server import Server


@pytest.fixture
def database_url(transactional_db):
    """What gives another process the test's own database. On SQLite the data folder does."""
    if connection.vendor == "sqlite":
        return ""
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=connection.settings_dict["NAME"]).geturl()


@pytest.fixture
def new_server(database_url, tmp_path):
    """A `weghero` on the test's own data, not yet started."""
    made = []

    def new_server(kind=Server):
        made.append(kind(django_settings.DATA_DIR, tmp_path / f"server-{len(made)}.log", database_url))
        return made[-1]

    yield new_server
    for server in made:
        if server.process:
            server.stop()
            print(server.output)


@pytest.fixture
def scene(transactional_db, campaign, gm, player):
    return Scene(campaign, gm, player)


@pytest.fixture
def at_once():
    """Runs each job in a thread with its own connection, and returns their results."""

    def run(job):
        try:
            return job()
        finally:
            connection.close()

    def at_once(jobs):
        with ThreadPoolExecutor(len(jobs)) as pool:
            return list(pool.map(run, jobs))

    return at_once
