"""The real `weghero`, started again and again in a fraction of the time.

This module, as a program, loads the code once. For each line of input, a fork of it runs the command.
"""

import gc
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from itertools import count

from tests.journeys.server import ROOT, Server


class ForkedServer(Server):
    pid = None

    def start(self, fatal_write=0):
        """With `fatal_write`, it kills itself just after that many INSERTs and UPDATEs."""
        if self.process is None:
            with self.log.open("a") as log:
                pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": log}
                command = [sys.executable, "-m", __name__]
                self.process = subprocess.Popen(command, cwd=ROOT, env=self.environment, text=True, **pipes)
        print(fatal_write, file=self.process.stdin, flush=True)
        self.pid = int(self.process.stdout.readline())
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self._read_until("Ctrl+C"))[1])

    def kill(self):
        os.kill(self.pid, signal.SIGKILL)
        self.wait_until_killed()

    def wait_until_killed(self):
        self.pid = None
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
    """Drawing each page once fills the caches that every fork would otherwise fill for itself."""
    from django.db import connections
    from django.test import Client

    from characters.models import Hero, Membership
    from encounters.models import Encounter
    from weghero_site import wsgi  # noqa: F401

    client = Client(headers={"host": "localhost"})
    client.force_login(Membership.objects.get(role="gm").user)
    for model in (Hero, Encounter):
        client.get(model.objects.get().get_absolute_url())
    connections.close_all()
    gc.freeze()


def _die_after(fatal_write):
    from django.db.backends.signals import connection_created

    writes = count(1)

    def watch(execute, sql, *others):
        result = execute(sql, *others)
        if sql.startswith(("INSERT", "UPDATE")) and next(writes) == fatal_write:
            os.kill(os.getpid(), signal.SIGKILL)
        return result

    def on_connection(connection, **_):
        if connection.alias == "default":
            connection.execute_wrappers[:] = [watch]

    connection_created.connect(on_connection, weak=False)


if __name__ == "__main__":
    from weghero_site import cli

    cli.set_up_django()
    _warm_up()
    for line in sys.stdin:
        if (child := os.fork()) == 0:
            print(os.getpid(), flush=True)
            _die_after(int(line))
            with suppress(SystemExit):
                cli.main(["--no-browser", "--port", "0"])
            os._exit(1)
        print(f"ended by signal {os.waitpid(child, 0)[1] & 0x7F}", flush=True)
