"""Every library is pinned, and has a wheel for each Python and system that WEG HERO is said to run on."""

import re
import subprocess
import sys
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "scripts"))
from environment import NEWEST_PYTHON, OLDEST_PYTHON  # noqa: E402

# The first release of each, since a library may ask for a later one.
PYTHONS = [f"3.{minor}.0" for minor in range(OLDEST_PYTHON[1], NEWEST_PYTHON[1] + 1)]
SYSTEMS = [
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
]


def pins(text):
    return {re.sub(r"[-_]", "-", pin.lower()) for pin in re.findall(r"^[\w-]+==[^\s;]+", text, re.MULTILINE)}


def problem(python, system):
    """Asks uv, because pip reads a requirement's markers for the running Python, whatever the target."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "pyproject.toml", "--all-extras"]
    command += ["--constraint", "constraints.txt", "--only-binary", ":all:", "--python", sys.executable]
    command += ["--python-version", python, "--python-platform", system]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if result.returncode:
        return result.stderr
    loose = pins(result.stdout) - pins((ROOT / "constraints.txt").read_text())
    return loose and f"constraints.txt does not pin {', '.join(sorted(loose))}"


targets = list(product(PYTHONS, SYSTEMS))
problems = [f"Python {' on '.join(target)}: {found}" for target in targets if (found := problem(*target))]
print("\n".join(problems) or f"Every pin has a wheel for all {len(targets)} pairs of Python and system")
sys.exit(bool(problems))
