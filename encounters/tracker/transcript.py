"""The log as plain text."""

from collections.abc import Iterable, Iterator

from rules.engine.fight.plain import plain
from rules.engine.fight.telling import ToldEntry


def transcript(name: str, log: Iterable[ToldEntry]) -> str:
    lines = [name, "=" * len(name)]
    for entry in log:
        lines += _entry(entry)
    return "\n".join(lines) + "\n"


def _entry(entry: ToldEntry) -> Iterator[str]:
    indent = ""
    for line in entry.lines:
        if line.style == "round":
            yield f"\n-- {line.text} --"
            indent = ""
        elif line.style == "title":
            yield f"{line.text}{' [struck out]' if entry.struck else ''}"
            indent = "    "
        else:
            yield indent + plain(line)
