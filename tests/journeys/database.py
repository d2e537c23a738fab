"""Putting the database back between journeys, under a server that goes on running.

Django's own flush would give the content types new ids, while the server remembers the old ones.
"""

import sqlite3
from contextlib import closing

from django.db import connection


def copy_to(path):
    with closing(_connect()) as live:
        live.execute("VACUUM INTO ?", [str(path)])


def put_back(path):
    """Only the rows. The counters of ids run on, so that nothing is taken for an earlier test's."""
    with closing(_connect()) as live, live:
        live.execute("ATTACH ? AS copy", [str(path)])
        for table in connection.introspection.table_names():
            live.execute(f"DELETE FROM main.{table}")
            live.execute(f"INSERT INTO main.{table} SELECT * FROM copy.{table}")


def _connect():
    return sqlite3.connect(connection.settings_dict["NAME"], timeout=20)
