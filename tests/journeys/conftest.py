"""Journeys drive a real server in a real browser. docs/developers/tests.md shows how to write one."""

import re
from pathlib import Path

import pytest
from django.conf import settings
from django.db import connection, connections
from playwright.sync_api import expect

from tests.journeys import database
from tests.journeys.proxy import caddy
from tests.journeys.server import ROOT, OnlineServer, Server
from tests.journeys.visitors import Site, chromium

SITES = pytest.StashKey[list]()
FAILED = pytest.StashKey[bool]()

expect.set_options(timeout=15_000)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    journeys = {item for item in items if Path(__file__).parent in item.path.parents}
    for item in journeys:
        item.add_marker(pytest.mark.journey)
    yield
    # Last, because Playwright's event loop and the server's hold on the database stay once they have started.
    others = [item for item in items if item not in journeys]
    items[:] = others + _long_ones_early([item for item in items if item in journeys])


def _long_ones_early(journeys):
    """Spaced out over the first half, since workers take tests in runs, and should finish together."""
    long = [item for item in journeys if item.get_closest_marker("long")]
    ordered = [item for item in journeys if item not in long]
    for number, item in enumerate(long):
        ordered.insert(number * len(journeys) // (2 * len(long)), item)
    return ordered


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    item.stash[FAILED] = True
    yield
    problems = [problem for site in item.stash.get(SITES, []) for problem in site.problems()]
    assert not problems, "The browser logged errors"
    item.stash[FAILED] = False


@pytest.fixture(scope="session")
def _unused_database(django_db_setup, tmp_path_factory):
    if connection.vendor != "sqlite":
        pytest.skip("journeys run on SQLite")
    database.copy_to(path := tmp_path_factory.mktemp("database") / "unused.sqlite3")
    return path


@pytest.fixture
def transactional_db(_unused_database, django_db_blocker):
    """In place of pytest-django's, as `db` is."""
    with django_db_blocker.unblock():
        yield
        database.put_back(_unused_database)


@pytest.fixture
def db(transactional_db):
    pass


@pytest.fixture(scope="session")
def browser(django_db_setup):
    # The shell draws pages as the whole browser does, and opens one with a third of the work.
    # No page lives long enough to repay the optimizing compilers.
    with chromium(
        ["chromium-headless-shell", "chromium"], ["--js-flags=--no-turbofan --no-maglev"]
    ) as launched:
        yield launched
        connections.close_all()


@pytest.fixture
def visit(browser, request):
    """Turns anything with a `url` into a Site whose console errors fail the test."""
    sites = request.node.stash[SITES] = []

    def visit(server):
        # Drawing the frames of transitions is costly, so a journey has them only if it asks for `MOTION`.
        sites.append(Site(browser, server, reduced_motion="reduce"))
        return sites[-1]

    yield visit
    name = re.sub(r"\W+", "-", request.node.name)
    for site in sites:
        site.close(ROOT / "test-results" / name if request.node.stash.get(FAILED, False) else None)


@pytest.fixture
def serve(tmp_path):
    """Starts `weghero` on a data folder. What it printed shows if the test fails."""
    servers = []

    def serve(data):
        servers.append(Server(data, tmp_path / f"server-{len(servers)}.log"))
        servers[-1].start()
        return servers[-1]

    yield serve
    for server in servers:
        server.stop()
        print(server.output)


@pytest.fixture
def fresh_site(serve, visit, tmp_path):
    """A first start, on an empty data folder."""
    return visit(serve(tmp_path / "data"))


@pytest.fixture(scope="session")
def _workers_server(_unused_database, tmp_path_factory):
    server = Server(settings.DATA_DIR, tmp_path_factory.mktemp("server") / "server.log")
    yield server
    server.stop()


@pytest.fixture
def server(transactional_db, _workers_server, request):
    """`weghero` on the test's own database. It keeps no state, so one process serves test after test."""
    server = _workers_server
    if not server.is_running:
        server.start()
    earlier = len(server.output)
    yield server
    if request.node.stash.get(FAILED, False):
        server.stop()  # in case it was left in trouble
    print(server.output[earlier:])


@pytest.fixture
def site(server, visit):
    """A server on the test's own database, so that factories can set the scene."""
    return visit(server)


@pytest.fixture
def online_site(transactional_db, visit, tmp_path):
    """Like `site`, and behind Caddy too: `open(..., online=True)`. Mark its test `integration`."""
    with caddy(tmp_path / "caddy") as proxy:
        server = OnlineServer(settings.DATA_DIR, tmp_path / "server.log", proxy)
        try:
            server.start()
            yield visit(server)
        finally:
            server.stop()
            print(server.output)
