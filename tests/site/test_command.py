import os
import socket
import subprocess
import sys

import pytest

from tests.journeys.server import ROOT


def python(*arguments, data):
    environment = {**os.environ, "WEGHERO_DATA": str(data)}
    environment.pop("DATABASE_URL", None)
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=120)


def weghero(*arguments, data):
    return python("-m", "weghero_site", *arguments, data=data)


def assert_one_sentence(result, words):
    assert result.returncode != 0
    assert len(result.stderr.splitlines()) == 1
    assert words in result.stderr


def test_a_busy_port_gets_one_sentence_and_touches_no_data(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = weghero("--no-browser", "--port", str(port), data=tmp_path / "data")
    assert_one_sentence(result, f"Port {port} is already in use")
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(("arguments", "words"), [(["--port", "70000"], "no port 70000"), (["cots"], "cost")])
def test_a_mistake_gets_one_sentence(tmp_path, arguments, words):
    assert_one_sentence(weghero(*arguments, data=tmp_path), words)


def test_a_data_folder_that_cannot_be_made_gets_one_sentence(tmp_path):
    (tmp_path / "file").touch()
    assert_one_sentence(weghero("--no-browser", "--port", "0", data=tmp_path / "file"), "WEGHERO_DATA")


def test_a_damaged_database_gets_one_sentence_and_is_left_alone(tmp_path):
    database = tmp_path / "weghero.sqlite3"
    database.write_text("not a database" * 100)
    assert_one_sentence(weghero("--no-browser", "--port", "0", data=tmp_path), "not a database")
    assert database.read_text() == "not a database" * 100


def test_too_old_a_python_gets_one_sentence(tmp_path):
    script = "import sys, scripts.environment as e; sys.version_info = (3, 9, 1); e.prepare()"
    assert_one_sentence(python("-c", script, data=tmp_path), "needs Python 3.11 or newer, and this is 3.9")
