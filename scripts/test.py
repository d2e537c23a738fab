#!/usr/bin/env python3
"""Set up what the tests need, then run them, browser journeys included. Arguments go to pytest."""

import os
import sys

from chromium import provide_chromium
from environment import ROOT, hand_over, prepare

if __name__ == "__main__":
    prepare("test", *(["postgres"] if os.environ.get("DATABASE_URL") else []))
    if not any("not journey" in argument for argument in sys.argv):
        provide_chromium()
    os.chdir(ROOT)
    hand_over("-m", "pytest", *(sys.argv[1:] or ["--numprocesses=auto", "--maxprocesses=4"]))
