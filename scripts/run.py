#!/usr/bin/env python3
"""Set everything up on first use, then run `weghero` with the arguments given."""

import os
import sys

from environment import hand_over, prepare

if __name__ == "__main__":
    prepare(*(["postgres"] if os.environ.get("DATABASE_URL") else []))
    hand_over("-P", "-m", "weghero_site", *sys.argv[1:])
