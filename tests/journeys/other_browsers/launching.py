"""Debian's Firefox and WebKit, each with a virtual screen, a new profile, and no way off this machine."""

import json
import os
import socket
import subprocess
from base64 import b64decode
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from tests.journeys.other_browsers.window import HEIGHT, WIDTH, Window, eventually, running, virtual_screen
from tests.programs import program

LETTER_CM = {"width": 21.59, "height": 27.94}
# They look for no message bus, screen reader, settings service or printer.
NO_DESKTOP = {
    "DBUS_SESSION_BUS_ADDRESS": "disabled:",
    "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
    "NO_AT_BRIDGE": "1",
    "GSETTINGS_BACKEND": "memory",
    "GTK_PRINT_BACKENDS": "file",
}


@contextmanager
def _surroundings(folder):
    """The environment, and the port of a proxy that refuses everything, since it never listens."""
    with virtual_screen() as display, socket.socket() as proxy:
        proxy.bind(("127.0.0.1", 0))
        own = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "DISPLAY": display, "HOME": str(folder)}
        yield own | NO_DESKTOP, proxy.getsockname()[1]


@contextmanager
def firefox(folder):
    from marionette_driver.marionette import Marionette  # only .ci/run installs the drivers

    with _surroundings(folder) as (environment, proxy):
        preferences = {
            "marionette.port": 0,
            "network.proxy.type": 1,
            "network.proxy.socks": "127.0.0.1",
            "network.proxy.socks_port": proxy,
            "network.proxy.allow_bypass": False,
            "network.proxy.failover_direct": False,
            "network.dns.disabled": True,
            "network.trr.mode": 5,
            "network.connectivity-service.enabled": False,
            "network.captive-portal-service.enabled": False,
        }
        lines = [
            f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in preferences.items()
        ]
        (folder / "user.js").write_text("\n".join(lines))
        size = ["--width", str(WIDTH), "--height", str(HEIGHT)]
        command = [program("firefox-esr"), "--marionette", "--no-remote", "--profile", folder, *size]
        with running(command, env=environment):
            port = folder / "MarionetteActivePort"
            eventually(lambda: port.exists() and port.read_text().strip().isdigit())
            driver = Marionette("127.0.0.1", int(port.read_text()))
            driver.start_session()

            def pdf():
                return b64decode(driver._send_message("WebDriver:Print", {"page": LETTER_CM}, key="value"))

            script = partial(driver.execute_script, sandbox=None)
            yield Window(environment, script, driver.navigate, pdf)
            driver.delete_session()


@contextmanager
def webkit(folder):
    from selenium import webdriver  # only .ci/run installs the drivers

    with _surroundings(folder) as (environment, proxy):
        environment |= {"all_proxy": f"socks://127.0.0.1:{proxy}", "no_proxy": "127.0.0.1"}
        environment |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}  # a virtual screen has no graphics card
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")))
        options.add_argument("--automation")
        with webdriver.WebKitGTK(options, service) as driver:
            driver.command_executor.client_config.timeout = 120  # or a stuck browser would hold CI for ever
            driver.set_window_size(WIDTH, HEIGHT)

            def pdf():
                cookies = json.dumps(driver.get_cookies())
                printer = Path(__file__).with_name("print_in_webkit.py")
                command = ["/usr/bin/python3", printer, driver.current_url, folder / "printed.pdf", cookies]
                subprocess.run(command, env=environment, check=True, timeout=120)
                return (folder / "printed.pdf").read_bytes()

            yield Window(environment, driver.execute_script, driver.get, pdf)
