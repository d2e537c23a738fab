"""The real `weghero`, started again and again in a fraction of the time.

This module, as a program, loads the code once. For each line of input, a fork of it runs the command.
"""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress

from tests.journeys.server import ROOT, Server


class ForkedServer(Server):
    pid = None

    def start(self):
        if self.process is None:
            with self.log.open("a") as log:
                pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": log}
                command = [sys.executable, "-m", __name__]
                self.process = subprocess.Popen(command, cwd=ROOT, env=self.environment, text=True, **pipes)
        print(file=self.process.stdin, flush=True)
        self.pid = int(self.process.stdout.readline())
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self._read_until("Ctrl+C"))[1])

    def kill(self):
        pid, self.pid = self.pid, None
        os.kill(pid, signal.SIGKILL)
        self._read_until(f"ended by signal {signal.SIGKILL:d}")

    def stop(self):
        if self.pid:
            self.kill()
        self.process.communicate()

    def _read_until(self, words):
        said = ""
        while words not in said:
            line = self.process.stdout.readline()
            said += line
            if not line or (line.startswith("ended") and words not in line):
                self.pid = None
                raise AssertionError(f"The server stopped by itself:\n{said}{self.output}")
        return said


def _warm_up():
    from django.conf import settings
    from django.db import connections
    from django.template.loader import get_template
    from django.urls import reverse

    from rules.store import current_catalogue
    from weghero_site import wsgi  # noqa: F401

    reverse("encounters:list")
    current_catalogue(None)
    connections.close_all()
    for template in settings.ASSETS_DIR.glob("templates/*/*/*.html"):
        get_template(template.relative_to(settings.ASSETS_DIR / "templates").as_posix())


if __name__ == "__main__":
    from weghero_site import cli

    cli.set_up_django()
    _warm_up()
    for _ in sys.stdin:
        if (child := os.fork()) == 0:
            print(os.getpid(), flush=True)
            with suppress(SystemExit):
                cli.main(["--no-browser", "--port", "0"])
            os._exit(1)
        print(f"ended by signal {os.waitpid(child, 0)[1] & 0x7F}", flush=True)
