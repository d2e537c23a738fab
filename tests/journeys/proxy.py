"""Real Caddy, which ends TLS in front of a server as a tunnel does. It stays on loopback."""

import os
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from types import SimpleNamespace

from tests.programs import program

# Loopback on Linux, and so needs no look-up, yet to a browser and to the server it is another host.
PUBLIC_HOST = "127.0.0.2"
CADDYFILE = """{{
    admin off
    auto_https off
    servers {{
        protocols h1 h2
    }}
}}
https://:{port} {{
    bind {host}
    tls certificate.pem key.pem
    reverse_proxy 127.0.0.1:{upstream} {{
        {rules}
    }}
}}
"""
MAKE_CERTIFICATE = (
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out certificate.pem "
    f"-subj /CN=test -addext subjectAltName=IP:{PUBLIC_HOST} -addext keyUsage=digitalSignature,keyCertSign"
)
# The system hands out only higher ports, so nothing takes one of these before it is listened on.
_ports = iter(range(20_000 + os.getpid() % 100 * 100, 32_768))


def free_port(host="127.0.0.1"):
    for port in _ports:
        with suppress(OSError), socket.create_server((host, port)):
            return port
    raise AssertionError("No port is free.")


def wait_until(condition, explain=lambda: ""):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, explain()
        time.sleep(0.05)


@contextmanager
def caddy(folder, rules=""):
    """Gives its `url`, its `certificate`, and the `upstream` port that it passes requests to."""
    folder.mkdir()
    port, upstream, log = free_port(PUBLIC_HOST), free_port(), folder / "log"
    subprocess.run(
        [program("openssl"), *MAKE_CERTIFICATE.split()], cwd=folder, check=True, capture_output=True
    )
    config = CADDYFILE.format(host=PUBLIC_HOST, port=port, upstream=upstream, rules=rules)
    (folder / "Caddyfile").write_text(config)
    homes = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
    with log.open("w") as out:
        command = [program("caddy"), "run"]
        process = subprocess.Popen(command, cwd=folder, env=os.environ | homes, stdout=out, stderr=out)
    try:
        wait_until(lambda: "serving initial" in log.read_text() or process.poll() is not None, log.read_text)
        assert process.poll() is None, log.read_text()
        url = f"https://{PUBLIC_HOST}:{port}"
        yield SimpleNamespace(url=url, port=port, upstream=upstream, certificate=folder / "certificate.pem")
    finally:
        process.kill()
        process.wait()
