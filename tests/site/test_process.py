"""The `weghero` process, among other programs and under a system's limits."""

import os
import subprocess
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from tests.journeys.server import ROOT, Server
from weghero_site import cli

pytestmark = pytest.mark.skipif(os.name != "posix", reason="about POSIX pipes and limits")


@pytest.mark.parametrize("words", ["cost tests/cases/arc-lamp.json", "import tests/cases/kiln-warden.hdc"])
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_reader_that_stops_early_gets_no_traceback(words, unbuffered):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing) as pipe:
        command = [sys.executable, "-m", "weghero_site", *words.split()]
        environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
        ran = subprocess.run(command, cwd=ROOT, env=environment, stdout=pipe, stderr=subprocess.PIPE)
    assert (ran.returncode, ran.stderr) == (141, b"")


def test_nor_does_ctrl_c(monkeypatch):
    def interrupted(args):
        raise KeyboardInterrupt

    monkeypatch.setattr("weghero_site.cli.cost.run", interrupted)
    assert cli.main(["cost", "hero.json"]) == 130


def test_a_server_started_with_macos_256_open_files_holds_more_connections_than_that(tmp_path):
    import resource

    server, (before, most) = Server(tmp_path, tmp_path / "log"), resource.getrlimit(resource.RLIMIT_NOFILE)
    with ExitStack() as held:
        held.callback(resource.setrlimit, resource.RLIMIT_NOFILE, (before, most))
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, most))
        server.start()
        held.callback(server.stop)
        resource.setrlimit(resource.RLIMIT_NOFILE, (1024, most))
        for _ in range(300):
            browser = held.enter_context(closing(HTTPConnection("127.0.0.1", server.port, timeout=20)))
            browser.request("GET", "/healthz")
            reply = browser.getresponse()
            assert (reply.status, reply.will_close) == (200, False)
            reply.read()
