"""Gets the journeys a browser. Standard library only, like environment.py."""

import os
import platform
import shutil
import sys

from environment import PYTHON, step

WITHOUT = 'To run only the tests that need no browser, add -m "not journey".'
OWN = "install Chromium or Chrome, and give its path in WEGHERO_CHROMIUM"
SHELL = "chromium-headless-shell"  # Chromium without its window, which halves the journeys' work
PACKAGES = [SHELL, "libatomic1"]  # Playwright's driver needs the second, which a bare Debian lacks
LAUNCH = """
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    playwright.chromium.launch().close()
"""


def provide_chromium():
    if os.environ.get("WEGHERO_CHROMIUM") or shutil.which(SHELL) or shutil.which("chromium"):
        return
    if _is_root_on_debian():
        _install_debians()
    else:
        _download_playwrights()


def _is_root_on_debian():
    """Not on its relatives: Ubuntu's package only points at a snap."""
    try:
        return platform.freedesktop_os_release()["ID"] == "debian" and os.geteuid() == 0
    except OSError:  # only Linux has the file
        return False


def _install_debians():
    print(f"Installing Debian's {SHELL}, for the journeys...", file=sys.stderr, flush=True)
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=600"]
    advice = f"Debian's {SHELL} could not be installed, for the reason above; {OWN}. {WITHOUT}"
    step([*apt, "update"], advice)
    step([*apt, "install", "-y", "--no-install-recommends", *PACKAGES], advice)


def _download_playwrights():
    debians = f"`sudo apt install {' '.join(PACKAGES)}`"
    advice = f"No browser could be downloaded. On Debian, run {debians}; elsewhere, {OWN}."
    step([PYTHON, "-m", "playwright", "install", "--only-shell", "chromium"], f"{advice} {WITHOUT}")
    libraries = f"`sudo {PYTHON} -m playwright install-deps chromium`"
    advice = f"The downloaded browser does not start. On Linux, {libraries} adds its libraries; or {OWN}."
    step([PYTHON, "-c", LAUNCH], f"{advice} {WITHOUT}")
