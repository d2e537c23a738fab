"""A deed with several targets, laid out so that no line seems to be about the target above it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rules.engine.fight.telling import LogLine


def has_several_targets(lines: Sequence[LogLine]) -> bool:
    return len({line.who for line in lines if line.style == "result"}) > 1


def by_target(lines: tuple[LogLine, ...]) -> tuple[LogLine, ...]:
    """Shared dice are shown once, and a note on a target follows their result. No line passes a title."""
    if not has_several_targets(lines):
        return lines
    starts = [at for at, line in enumerate(lines) if line.style == "title" or not at]
    deeds = (lines[start:end] for start, end in pairwise([*starts, len(lines)]))
    return tuple(line for deed in deeds for line in _gathered(list(_without_repeated_dice(deed))))


def _without_repeated_dice(lines: Sequence[LogLine]) -> Iterator[LogLine]:
    shown = None
    for line in lines:
        if line != shown:
            yield line
        if line.rolls:
            shown = line


def _gathered(lines: Sequence[LogLine]) -> Iterator[LogLine]:
    actor = lines[0].who if lines[0].style == "title" else ""
    under: defaultdict[int, list[LogLine]] = defaultdict(list)  # by the place of the line that they follow
    result_at: dict[str, int] = {}
    notes: list[int] = []
    for at, line in enumerate([*lines, LogLine("title")]):
        if line.style == "note":
            notes.append(at)
            continue
        if line.style == "result" and line.who and line.who != actor:
            result_at[line.who] = at
        under[at].append(line)
        for place in notes:
            note = lines[place]
            explains_dice = line.rolls and place == at - 1
            under[place if explains_dice else result_at.get(note.other or note.who, place)].append(note)
        notes.clear()
    return (line for at in range(len(lines)) for line in under[at])
