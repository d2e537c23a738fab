#!/usr/bin/env python3
"""Set up what the tests need, then run them, browser journeys included.

`--engine` runs only the rules' tests that need no database or browser. Other arguments go to pytest.
"""

import os
import sys

from chromium import provide_chromium
from environment import ROOT, hand_over, prepare

WHOLE = ["--numprocesses=auto", "--maxprocesses=4"]
ENGINE = ["tests/rules", "-m", "not journey and not database", "--numprocesses=auto", "--dist=worksteal"]

if __name__ == "__main__":
    arguments = [word for each in sys.argv[1:] for word in (ENGINE if each == "--engine" else [each])]
    prepare("test", *(["postgres"] if os.environ.get("DATABASE_URL") else []))
    if not any("not journey" in argument for argument in arguments):
        provide_chromium()
    os.chdir(ROOT)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process that a test starts compiles everything
    hand_over("-m", "pytest", *(arguments or WHOLE))
