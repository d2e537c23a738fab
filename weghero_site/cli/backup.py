"""Write all the data to one file. The server may be running."""

import argparse
import os
from pathlib import Path

from weghero_site.cli import set_up_django


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="or a folder, to put a dated file in")


def run(args: argparse.Namespace) -> int:
    set_up_django()
    from django.conf import settings
    from django.db import connection

    from weghero_site.backups import Unsafe, folder, releases
    from weghero_site.backups.taking import back_up, explained

    with explained("The database could not be opened"):
        # Or a mistyped WEGHERO_DATA would put an empty backup in the place of a good one.
        if not releases.applied(connection):
            where = settings.DATA_DIR if connection.vendor == "sqlite" else "that database"
            raise Unsafe(f"There is no data in {where} to back up.")
    path = Path(args.file).expanduser()
    if args.file.endswith(("/", os.sep)):
        with explained(f"The folder {path} could not be made"):
            path.mkdir(parents=True, exist_ok=True)
    if path.is_dir():
        path = folder.new_name("weghero", path)
    back_up(path)
    print(f"Backed up to {path}")
    return 0
