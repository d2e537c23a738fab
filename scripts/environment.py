"""Prepares .venv for run.py and test.py. Standard library only, in words that an old Python can read."""

import hashlib
import os
import platform
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
OLDEST_PYTHON = (3, 11)
NEWEST_PYTHON = (3, 15)  # the newest that every pinned library has wheels for


def prepare(*extras):
    """Install the project and these extras, unless that was done since the dependencies last changed."""
    if sys.version_info < OLDEST_PYTHON:
        needed, found = _dotted(OLDEST_PYTHON), _dotted(sys.version_info)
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
    install("--constraint", "constraints.txt", "--editable", f".[{','.join(extras)}]" if extras else ".")
    point_at_checkout()
    stamp.write_text("\n".join([fingerprint, *sorted(wanted.union(installed))]))


def install(*arguments):
    """Wheels only, since compiling a library takes tools that few have, and hides the cause when it fails."""
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--only-binary", ":all:"]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    result = subprocess.run([*pip, *arguments], cwd=ROOT, errors="replace", **pipes)
    if result.returncode:
        sys.exit(f"{result.stdout}\nThe libraries could not be installed. {_cause(result.stdout)}")


def _cause(complaint):
    """The connection comes first, because pip also calls a library missing when it could not ask for it."""
    if any(sign in complaint for sign in ("connection broken", "Could not fetch URL", "ConnectionPool")):
        return "The package index could not be reached; check the internet connection and try again."
    if any(sign in complaint for sign in ("No matching distribution", "ResolutionImpossible")):
        here = f"Python {_dotted(sys.version_info)} on {platform.system()} ({platform.machine()})"
        return (
            f"The one named above has no ready-made build for {here}. They all have one for 64-bit Python "
            f"{_dotted(OLDEST_PYTHON)} to {_dotted(NEWEST_PYTHON)} on Linux, macOS and x64 Windows."
        )
    return "The reason is above."


def point_at_checkout():
    """Respell the editable install's path from inside .venv, so that it holds no folder's name.

    It is written in UTF-8, but Python up to 3.12.3 reads it in the system's code page.
    """
    for pointer in VENV.glob("[Ll]ib/**/site-packages/*weghero.pth"):
        pointer.write_text(os.path.relpath(ROOT, pointer.parent))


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


def _dotted(version):
    return f"{version[0]}.{version[1]}"


def _has_pip():
    """False of a .venv that is missing, half made, or made by a Python that has since been replaced."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return Path(PYTHON).exists() and subprocess.call([PYTHON, "-m", "pip", "--version"], **quiet) == 0


def _fingerprint():
    """Includes where the checkout is, since the commands in .venv point at it, and which Python this is."""
    lists = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes()
    return hashlib.sha256(os.fsencode(f"{ROOT} {sys.version_info[:2]}") + lists).hexdigest()
