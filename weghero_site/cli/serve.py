"""Serve WEG HERO from this computer."""

import argparse
import errno
import os
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import nullcontext
from typing import Any

from weghero_site.cli import set_up_django
from weghero_site.memory import manage_memory
from weghero_site.online.addresses import public_url

DEFAULT_PORT = 8000
MAX_REQUEST_BYTES = 64 * 1024 * 1024
MAX_CONNECTIONS = 500  # a browser keeps up to six open; Windows can watch 512
THREADS = 8
FUNNEL = "Tailscale Funnel"  # what `--online` holds when it is given no address
OPEN_FILES = 4 * MAX_CONNECTIONS  # a connection takes up to three, with a large request and reply


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=DEFAULT_PORT, metavar="N", help="default: %(default)s")
    parser.add_argument("--lan", action="store_true", help="let other devices on this network connect")
    parser.add_argument(
        "--online",
        nargs="?",
        const=FUNNEL,
        metavar="URL",
        help="let friends join over the internet: through Tailscale Funnel, or your own tunnel at URL",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(args: argparse.Namespace) -> int:
    online = None if args.online is None else _checked_online(args.online)
    with _listen("" if args.lan else "127.0.0.1", args.port) as listener:
        os.environ["WEGHERO_LAN"] = "1" if args.lan else ""
        set_up_django()
        from weghero_site.backups.upkeep import data_in_use

        with data_in_use():
            _serve(listener, online, browser=not args.no_browser)
    return 0


def _checked_online(address: str) -> str:
    if os.environ.get("WEGHERO_URL"):
        sys.exit("WEGHERO_URL already gives this site a public address, so unset it or leave out --online.")
    if os.environ.get("WEGHERO_DEBUG") == "1":
        sys.exit("WEGHERO_DEBUG would show the server's insides to everyone, so unset it to use --online.")
    try:
        return FUNNEL if address == FUNNEL else public_url(address)
    except ValueError as why:
        sys.exit(f"--online cannot use {address!r}: {why}. Give an address such as https://game.example.")


def _serve(listener: socket.socket, online: str | None, *, browser: bool) -> None:
    from waitress.server import create_server

    from weghero_site.online.watching import going_online
    from weghero_site.wsgi import application

    _allow_open_files()
    server = create_server(application, sockets=[listener], **_waitress_options(online))
    port = listener.getsockname()[1]
    start_page = _announce(port, online)
    if browser:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[start_page], daemon=True).start()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    manage_memory()
    with nullcontext() if online is None else going_online(port, "" if online == FUNNEL else online):
        server.run()


def _allow_open_files() -> None:
    """macOS starts a program with room for 256, and lets it ask for more."""
    if sys.platform != "win32":
        import resource

        limits = resource.getrlimit(resource.RLIMIT_NOFILE)
        now, most = (OPEN_FILES if each == resource.RLIM_INFINITY else each for each in limits)
        if now < OPEN_FILES:
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(OPEN_FILES, most), limits[1]))


def _listen(host: str, port: int) -> socket.socket:
    """Bound here, before any data is touched: on Windows, waitress itself would share a busy port."""
    if not 0 <= port <= 65535:
        sys.exit(f"There is no port {port}: choose one up to 65535, such as --port {DEFAULT_PORT}.")
    try:
        return socket.create_server((host, port))
    except OSError as error:
        why = "is already in use" if error.errno == errno.EADDRINUSE else "is not open to this program"
        other = DEFAULT_PORT + 1 if port == DEFAULT_PORT else DEFAULT_PORT
        sys.exit(f"Port {port} {why}, so choose another, such as --port {other}.")


def _waitress_options(online: str | None) -> dict[str, Any]:
    from django.conf import settings

    options: dict[str, Any] = {
        "threads": THREADS,
        "connection_limit": MAX_CONNECTIONS,
        "max_request_body_size": MAX_REQUEST_BYTES,
        "asyncore_use_poll": True,
        "ident": "WEG HERO",
    }
    if settings.PUBLIC_URL or online is not None:
        # Waitress drops these headers from anyone else, and reads only the last X-Forwarded-For.
        named = None if online == FUNNEL else os.environ.get("WEGHERO_PROXY")
        options["trusted_proxy"] = named or "127.0.0.1"
        options["trusted_proxy_headers"] = "x-forwarded-proto x-forwarded-for"
    return options


def _announce(port: int, online: str | None) -> str:
    """Print where to go, and return the page to open."""
    from django.conf import settings

    from weghero_site.accounts import first_run
    from weghero_site.common.lan import lan_addresses

    local = f"http://127.0.0.1:{port}"
    site = settings.PUBLIC_URL or local
    start_page = f"{site}/"
    lines = [f"WEG HERO is running at {start_page}"]
    if site != local:
        lines.append(f"It listens on {local}/")
    if settings.SERVES_LAN:
        others = [f"Others on this network: http://{address}:{port}/" for address in lan_addresses()]
        lines += others or ["This computer is on no network yet, so nobody else can connect."]
    if online is not None:
        lines.append(f"Going online through {online}, which may take a moment.")
    if first_run.needs_set_up():
        start_page = site + first_run.set_up_path()
        lines.append(f"Create the first account with this one-time link: {start_page}")
    lines += [f"Data folder: {settings.DATA_DIR}", "Press Ctrl+C to stop."]
    print("\n".join(lines), flush=True)
    return start_page
