"""Prepares .venv for run.py and test.py. Standard library only, in words that an old Python can read."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
OLDEST_PYTHON = (3, 11)


def prepare(*extras):
    """Install the project and these extras, unless that was done since the dependencies last changed."""
    if sys.version_info < OLDEST_PYTHON:
        needed, found = (".".join(map(str, version[:2])) for version in (OLDEST_PYTHON, sys.version_info))
        sys.exit(f"WEG HERO needs Python {needed} or newer, and this is {found}.")

    stamp = VENV / "weghero-installed.txt"
    wanted = {"base", *extras}
    fingerprint = _fingerprint()
    made_for, *installed = stamp.read_text().split("\n") if stamp.exists() else [""]
    if made_for != fingerprint or not Path(PYTHON).exists():
        installed = []
    if wanted <= set(installed):
        return

    print("Setting up .venv, which needs the internet and about a minute...", file=sys.stderr, flush=True)
    if not _has_pip():
        advice = "Python could not make .venv; on Debian or Ubuntu, install python3-venv first."
        step([sys.executable, "-m", "venv", "--clear", str(VENV)], advice)
    project = f".[{','.join(extras)}]" if extras else "."
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    advice = "The libraries could not be installed; check the internet connection and try again."
    step([*pip, "--constraint", "constraints.txt", "--editable", project], advice)
    stamp.write_text("\n".join([fingerprint, *sorted(wanted.union(installed))]))


def step(command, advice):
    """Set-up talks on standard error, so that a command's own output can be piped."""
    if subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(advice)


def hand_over(*arguments):
    """Become .venv's Python, so that signals and the exit code are the program's own."""
    command = [PYTHON, *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    with subprocess.Popen(command) as program:  # Windows has no true exec
        try:
            program.wait()
        except KeyboardInterrupt:  # the program got it too
            program.wait()
    sys.exit(program.returncode)


def _has_pip():
    """False of a .venv that is missing, half made, or made by a Python that has since been replaced."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return Path(PYTHON).exists() and subprocess.call([PYTHON, "-m", "pip", "--version"], **quiet) == 0


def _fingerprint():
    """Includes where the checkout is, since an editable install points at it, and which Python this is."""
    lists = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes()
    return hashlib.sha256(os.fsencode(f"{ROOT} {sys.version_info[:2]}") + lists).hexdigest()
