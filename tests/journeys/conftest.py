"""Journeys drive a real server in a real browser. docs/developers/tests.md shows how to write one."""

import re
from pathlib import Path

import pytest
from django.conf import settings
from django.db import connection, connections
from playwright.sync_api import expect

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
    # Last, because Playwright's event loop stays in this thread once it has started.
    items.sort(key=lambda item: item in journeys)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    item.stash[FAILED] = True
    yield
    problems = [problem for site in item.stash.get(SITES, []) for problem in site.problems()]
    assert not problems, "The browser logged errors"
    item.stash[FAILED] = False


@pytest.fixture(scope="session")
def browser(django_db_setup):
    with chromium() as launched:
        yield launched
        connections.close_all()


@pytest.fixture
def visit(browser, request):
    """Turns anything with a `url` into a Site whose console errors fail the test."""
    sites = request.node.stash[SITES] = []

    def visit(server):
        sites.append(Site(browser, server))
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


@pytest.fixture
def site(transactional_db, serve, visit):
    """A server on the test's own database, so that factories can set the scene."""
    if connection.vendor != "sqlite":
        pytest.skip("journeys run on SQLite")
    return visit(serve(settings.DATA_DIR))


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
