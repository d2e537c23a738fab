"""Put a backup in place of all the data. Stop the server first. What it replaces is kept."""

import argparse
from pathlib import Path

from weghero_site.cli import set_up_django


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")


def run(args: argparse.Namespace) -> int:
    set_up_django()
    from weghero_site.backups.restoring import restore

    kept = restore(args.file.expanduser())
    print(f"Restored {args.file}. Start WEG HERO, and sign in again.")
    if kept:
        print(f"The data that it replaced is kept in {kept}")
    return 0
