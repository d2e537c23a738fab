"""The real `weghero` process, on a free loopback port."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

from tests.journeys.proxy import wait_until

ROOT = Path(__file__).resolve().parents[2]
# Phones reach the server by a name that the browser maps to loopback. Like a LAN, it is not a secure context.
LAN_NAME = "table.test"


class Server:
    module = "weghero_site"

    def __init__(self, data: Path, log: Path, database_url: str = ""):
        self.data = data
        self.log = log
        self.database_url = database_url
        self.port = 0
        self.process = None
        self.arguments = []
        self.variables = {}

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    @property
    def set_up_link(self):
        return re.search(r"http://\S+/set-up/\S+", self.output)[0]

    @property
    def environment(self):
        own = {"WEGHERO_DATA": str(self.data), "WEGHERO_HOSTS": LAN_NAME, "DATABASE_URL": self.database_url}
        return os.environ | own | self.variables

    @property
    def is_running(self):
        return self.process is not None and self.process.poll() is None

    def start(self):
        """On the same port as before, if it has run before."""
        command = [sys.executable, "-m", self.module, "--no-browser", "--port", str(self.port)]
        command += self.arguments
        with self.log.open("a") as log:
            starts = self.output.count("Ctrl+C")
            self.process = subprocess.Popen(command, cwd=ROOT, env=self.environment, stdout=log, stderr=log)
        deadline = time.monotonic() + 120
        while self.output.count("Ctrl+C") == starts:
            if not self.is_running or time.monotonic() > deadline:
                self.stop()
                raise AssertionError(f"The server did not start:\n{self.output}")
            time.sleep(0.05)
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.output)[1])

    def stop(self):
        """Without warning, as a power cut would."""
        if self.is_running:
            self.process.kill()
            self.process.wait()


class OnlineServer(Server):
    """Serves this computer, the LAN, and the public address of a `proxy.caddy`."""

    def __init__(self, data: Path, log: Path, proxy):
        super().__init__(data, log)
        self.proxy = proxy
        self.port = proxy.upstream
        self.arguments = ["--lan", "--online", proxy.url]
        self.variables = {"SSL_CERT_FILE": str(proxy.certificate)}
        log.touch()

    def start(self):
        before = self.output.count("Online at")
        super().start()
        wait_until(lambda: self.output.count("Online at") > before, lambda: self.output)
