"""A line of the log as plain text."""

from rules.engine.fight.telling import LogLine, SeenRoll


def plain(line: LogLine) -> str:
    if line.style == "rolls":
        return " against ".join([*map(_roll, line.rolls), *([str(line.needs)] if line.needs else [])])
    return line.words


def _roll(seen: SeenRoll) -> str:
    """A roll in words, such as: Arc Lamp's OCV 3d6+2 (5 2 6 +2) = 15."""
    roll, throw = seen.roll, seen.roll.throw
    words = f"{seen.roller}'s {roll.label} {roll.code}"
    if throw is None:
        return words
    faces = [f"[{face}]" if place in throw.dropped else str(face) for place, face in enumerate(throw.faces)]
    how = " ".join([*faces, *([f"{throw.plus:+d}"] if throw.plus else [])]) or "no dice"
    if throw.typed:
        how = "typed, and not a total that these dice can make" if roll.impossible else "typed"
    return f"{words} ({how}) = {throw.total}"
