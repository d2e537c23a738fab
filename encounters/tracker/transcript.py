"""The log as plain text."""

from collections.abc import Iterable, Iterator

from rules.engine.fight.telling import Line, SeenRoll, Told


def transcript(name: str, log: Iterable[Told]) -> str:
    lines = [name, "=" * len(name)]
    for entry in log:
        lines += _entry(entry)
    return "\n".join(lines) + "\n"


def _entry(entry: Told) -> Iterator[str]:
    indent = ""
    for line in entry.lines:
        if line.style == "round":
            yield f"\n-- {line.text} --"
            indent = ""
        elif line.style == "title":
            yield f"{line.text}{' [struck out]' if entry.struck else ''}"
            indent = "    "
        else:
            yield indent + _detail(line)


def _detail(line: Line) -> str:
    if line.style == "rolls":
        return " against ".join([*map(_roll, line.rolls), *([str(line.needs)] if line.needs else [])])
    return line.words


def _roll(seen: SeenRoll) -> str:
    """Such as: Arc Lamp's OCV 3d6+2 (5 2 6 +2) = 15."""
    roll, throw = seen.roll, seen.roll.throw
    words = f"{seen.roller}'s {roll.label} {roll.code}"
    if throw is None:
        return words
    faces = [f"[{face}]" if place in throw.dropped else str(face) for place, face in enumerate(throw.faces)]
    how = " ".join([*faces, *([f"{throw.plus:+d}"] if throw.plus else [])]) or "no dice"
    if throw.typed:
        how = "typed, and not a total that these dice can make" if roll.impossible else "typed"
    return f"{words} ({how}) = {throw.total}"
