#!/usr/bin/env python3
"""Set up what the tests need, then run them all, browser journeys included. Arguments go to pytest."""

import os
import shutil
import sys

from environment import PYTHON, ROOT, hand_over, prepare, step

if __name__ == "__main__":
    prepare("test", *(["postgres"] if os.environ.get("DATABASE_URL") else []))
    if not (os.environ.get("WEGHERO_CHROMIUM") or shutil.which("chromium")):
        advice = "No browser could be downloaded; install Chromium, or give its path in WEGHERO_CHROMIUM."
        step([PYTHON, "-m", "playwright", "install", "--only-shell", "chromium"], advice)
    os.chdir(ROOT)
    hand_over("-m", "pytest", *(sys.argv[1:] or ["--numprocesses=auto", "--maxprocesses=4"]))
