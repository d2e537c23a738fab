import os
import time
from http.client import HTTPException
from random import Random
from threading import Event

import pytest
from django.db import connection

from tests.durability.forking import ForkedServer

KILLS = 50


@pytest.mark.skipif(not hasattr(os, "fork"), reason="restarts by forking")
def test_fifty_kills_lose_no_acknowledged_change_and_leave_none_half_made(scene, new_server, at_once):
    server, rng = new_server(ForkedServer), Random(1)
    acknowledged, unanswered, interrupted = [], {}, 0

    def stream(kind, next_change, flowing):
        """As a page's outbox does, it first sends again what got no answer."""
        try:
            while True:
                change = unanswered[kind] = unanswered.get(kind) or next_change()
                assert scene.send(server, change) == 200
                acknowledged.append(unanswered.pop(kind))
                flowing.set()
        except (OSError, HTTPException):
            pass
        finally:
            flowing.set()

    def kill_at_random(flowing):
        for each in flowing:
            each.wait()
        time.sleep(rng.uniform(0, 0.04))
        server.kill()

    def play_until_killed(fatal_write):
        edits, attacks = Event(), Event()
        server.start(fatal_write)
        at_once(
            [
                lambda: stream("edit", scene.edit, edits),
                lambda: stream("attack", lambda: scene.attack(server), attacks),
                server.wait_until_killed if fatal_write else lambda: kill_at_random([edits, attacks]),
            ]
        )

    for number in range(KILLS):
        connection.close()  # so that the server is alone with its files, as it is for a user
        # A random moment seldom falls between two writes of one change, so every other kill is put there.
        play_until_killed(fatal_write=number // 2 % 12 + 1 if number % 2 else 0)
        interrupted += len(unanswered)
        edits, attacks, _ = scene.check(acknowledged, unanswered.values())

    assert min(edits, attacks, interrupted) >= KILLS // 2
    scene.check_the_journal_leads_back()
    assert "Traceback" not in server.output


@pytest.mark.skipif(connection.vendor != "sqlite", reason="about SQLite")
def test_sqlite_puts_each_commit_on_the_disk(db):
    """A kill cannot show this. With the usual NORMAL, a power cut takes back the last commits."""
    with connection.cursor() as cursor:
        assert [cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")] == [
            2,
            1,
        ]
