"""The scripts that the README starts with: what they install, and what they say when they cannot."""

import os
import platform
import socket
import subprocess
import sys
from importlib import import_module

import pytest

from tests.journeys.server import ROOT


@pytest.fixture
def environment(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    module = import_module("environment")
    monkeypatch.setattr(module, "PYTHON", sys.executable)
    return module


@pytest.fixture
def install(environment, monkeypatch):
    """Gives the last line of a failed install. Pip looks only where its arguments say."""
    for name in [name for name in os.environ if name.startswith("PIP_") or name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)

    def install(*arguments):
        with pytest.raises(SystemExit) as stopped:
            environment.install("--dry-run", *arguments)
        return str(stopped.value).splitlines()[-1]

    return install


def test_a_library_with_no_wheel_is_not_compiled_or_blamed_on_the_connection(install, tmp_path):
    (tmp_path / "cape-1.0.tar.gz").touch()
    (tmp_path / "cape-1.0-cp27-cp27m-win32.whl").touch()
    said = install("--no-index", "--find-links", str(tmp_path), "cape==1.0")
    assert f"no ready-made build for Python 3.{sys.version_info.minor} on {platform.system()}" in said
    assert "connection" not in said


def test_an_index_out_of_reach_is_blamed_on_the_connection(install):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        said = install(
            "--retries", "1", "--index-url", f"http://127.0.0.1:{deaf.getsockname()[1]}", "cape==1.0"
        )
    assert "check the internet connection" in said


def test_any_other_failure_is_left_to_speak_for_itself(install, tmp_path):
    (wheel := tmp_path / "cape-1.0-py3-none-any.whl").write_text("damaged")
    assert install("--no-index", str(wheel)).endswith("The reason is above.")


@pytest.mark.parametrize("packages", ["Lib/site-packages", "lib/python3.11/site-packages"])
def test_the_install_points_at_the_checkout_in_any_code_page(environment, monkeypatch, tmp_path, packages):
    checkout = tmp_path / "José Ávila"
    pointer = checkout / ".venv" / packages / "_editable_impl_weghero.pth"
    pointer.parent.mkdir(parents=True)
    pointer.write_text(str(checkout), encoding="utf-8")
    monkeypatch.setattr(environment, "ROOT", checkout)
    monkeypatch.setattr(environment, "VENV", checkout / ".venv")
    environment.point_at_checkout()
    assert (pointer.parent / pointer.read_text(encoding="cp1252")).samefile(checkout)


class Machine:
    """Has no browser, and only notes the commands that it is given. Any with the word `failing` fails."""

    def __init__(self, monkeypatch):
        self.monkeypatch, self.commands, self.failing = monkeypatch, [], None
        monkeypatch.delenv("WEGHERO_CHROMIUM", raising=False)
        monkeypatch.setenv("PATH", "")
        monkeypatch.setattr(subprocess, "call", self._call)

    def _call(self, command, **_):
        self.commands.append(" ".join(command))
        return self.failing in command

    def provide_chromium(self, system, user_id):
        def release():
            if not system:
                raise FileNotFoundError
            return {"ID": system}

        self.monkeypatch.setattr(platform, "freedesktop_os_release", release)
        self.monkeypatch.setattr(os, "geteuid", lambda: user_id, raising=False)
        import_module("chromium").provide_chromium()
        return "\n".join(self.commands)


@pytest.fixture
def machine(environment, monkeypatch):
    return Machine(monkeypatch)


@pytest.mark.parametrize(
    ("system", "user_id", "debians"),
    [("debian", 0, True), ("debian", 1000, False), ("ubuntu", 0, False), (None, 0, False)],
)
def test_root_on_debian_gets_its_chromium_and_anyone_else_a_download(machine, system, user_id, debians):
    commands = machine.provide_chromium(system, user_id)
    assert ("apt-get" in commands, "playwright install" in commands) == (debians, not debians)


def test_a_browser_that_was_named_needs_no_other(machine, monkeypatch):
    monkeypatch.setenv("WEGHERO_CHROMIUM", "chrome")
    assert machine.provide_chromium("debian", 0) == ""


@pytest.mark.parametrize(
    ("user_id", "failing", "advice"),
    [
        (0, "update", "could not be installed"),
        (1000, "install", "sudo apt install chromium"),
        (1000, "-c", "install-deps"),
    ],
)
def test_with_no_browser_to_be_had_it_says_what_to_install(machine, user_id, failing, advice):
    machine.failing = failing
    with pytest.raises(SystemExit, match=f"{advice}.*WEGHERO_CHROMIUM.*not journey"):
        machine.provide_chromium("debian", user_id)
