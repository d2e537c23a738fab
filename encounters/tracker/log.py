"""The log as the tracker lays it out: newest first, with a rule between rounds."""

from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from characters.faces import Face
from encounters.models.encounter import NOTE
from encounters.tracker.by_target import by_target
from rules.engine.fight.events import LogEntry, Phrase
from rules.engine.fight.telling import LogLine, ToldEntry

_APART = {"round": "round", "said": "said"}  # the styles of line that are a block of their own


class LogBlock(Struct, frozen=True):
    kind: str  # deed, note, round or said
    lines: tuple[LogLine, ...]
    struck: bool = False
    strike: int | None = None  # its entry's number, if the GM can strike it out
    part: int | None = None  # which member's deed it is, if a group acted in one step
    face: Face | None = None  # of whoever did the deed
    # If it has been shortened: by how many lines, and what finds it whole.
    left_out: int = 0
    key: str = ""


def without_second_thoughts(entries: Sequence[LogEntry], phrases: Mapping[str, Phrase]) -> list[LogEntry]:
    """Of a run of lone notes, such as "declares 2" and then "declares 3", keep each one's last word."""
    kept: list[LogEntry] = []
    said: set[tuple[str, str]] = set()
    for entry in reversed(entries):
        event = entry.events[0]
        phrase = phrases.get(event.kind)
        if len(entry.events) > 1 or entry.number == NOTE or not phrase or phrase.style != "note":
            said.clear()
        elif (event.kind, event.who) in said:
            continue
        else:
            said.add((event.kind, event.who))
        kept.append(entry)
    return kept[::-1]


def blocks(
    log: Iterable[ToldEntry], strikable: Container[int | None] = (), faces: Mapping[str, Face] | None = None
) -> list[LogBlock]:
    found = []
    for told in log:
        for place, (apart, run) in enumerate(groupby(told.lines, lambda line: _APART.get(line.style))):
            lines = tuple(run)
            if apart:
                found.append(LogBlock(apart, lines[-1:]))
                continue
            # A new round's initiative must not pass for the latest deed.
            quiet = ("note", "rolls") if place else ("note",)
            kind = "note" if all(line.style in quiet for line in lines) else "deed"
            strike = told.number if not (place or told.struck) and told.number in strikable else None
            struck = told.struck and not place
            face = faces.get(lead_of(lines).who) if faces and kind == "deed" else None
            lines = _without_obvious_subject(by_target(lines))
            found.append(LogBlock(kind, lines, struck, strike, told.part, face))
    return found[::-1]


def lead_of(lines: Sequence[LogLine]) -> LogLine:
    """The line that says what a deed was. A step that it began with does not."""
    titles = [line for line in lines if line.style == "title"]
    return next((line for line in titles if line.other), titles[0] if titles else lines[0])


def deeds_in(log: Iterable[LogBlock]) -> list[LogBlock]:
    """The deeds that have not been struck out."""
    return [block for block in log if block.kind == "deed" and not block.struck]


def _without_obvious_subject(lines: tuple[LogLine, ...]) -> tuple[LogLine, ...]:
    """Under "A punches B", the results need not say that they are B's."""
    subjects = {line.subject for line in lines if line.subject}
    if len(subjects) != 1 or lines[0].style != "title" or f" {subjects.pop()} " not in f"{lines[0].text} ":
        return lines
    return tuple(replace(line, subject="") if line.subject else line for line in lines)
