"""Keeping the log short. One attack can land thousands of blows, so a long block shows only an excerpt.

Lengths are roughly the bytes of markup that the lines will take.
"""

from collections.abc import Iterable, Sequence
from hashlib import blake2s

import msgspec
from django.utils.text import Truncator
from msgspec.structs import replace

from encounters.tracker.log import LogBlock
from rules.engine.fight.events import LogEntry
from rules.engine.fight.telling import LogLine

LONGEST_BLOCK = 20_000
EXCERPT = 1_200
LONGEST_LINE = 300  # characters, in an excerpt
ROOM_FOR_AN_ENTRY = 6_000  # on average. A group's turn is one entry, with a block for each member

EVENTS_FOR_AN_ENTRY = 150  # on average, likewise
_BLOCK, _LINE, _THROW, _DIE = 400, 50, 130, 28


def worth_telling(entries: Sequence[LogEntry], depth: int) -> Sequence[LogEntry]:
    """The last so many, or fewer if they are huge. Counting the hidden would tell of them."""
    room = depth * EVENTS_FOR_AN_ENTRY
    for count, entry in enumerate(reversed(entries[-depth:]), 1):
        room -= sum(bool(each.who) and each.who not in entry.unseen for each in entry.events)
        if room < 0:
            return entries[-count:]
    return entries[-depth:]


def shortened(block: LogBlock) -> LogBlock:
    """The block itself, unless it is long."""
    if _length(block.lines) <= LONGEST_BLOCK:
        return block
    lines = excerpt(block.lines)
    return replace(block, lines=lines, left_out=len(block.lines) - len(lines), key=key_of(block))


def excerpt(lines: Sequence[LogLine]) -> tuple[LogLine, ...]:
    """If they are long, as many as fit. The first comes first, then the big moments, and dice last."""
    if _length(lines) <= LONGEST_BLOCK:
        return tuple(lines)
    ranked = sorted(enumerate(lines), key=lambda each: (each[0] > 0, not each[1].moment, bool(each[1].rolls)))
    kept, room = {}, EXCERPT
    for place, line in ranked:
        kept[place] = replace(line, text=Truncator(line.text).chars(LONGEST_LINE))
        if (room := room - _length([kept[place]])) < 0:
            break
    return tuple(kept[place] for place in sorted(kept))


def fitted(blocks: Iterable[LogBlock], entries: int) -> list[LogBlock]:
    """The first of the blocks, each shortened, that fit in a log of so many entries."""
    kept, room = [], entries * ROOM_FOR_AN_ENTRY
    for block in blocks:
        kept.append(shortened(block))
        if (room := room - _BLOCK - _length(kept[-1].lines)) < 0:
            break
    return kept


def key_of(block: LogBlock) -> str:
    """It is made of what the seat was told, since an entry's number could betray a hidden turn."""
    return blake2s(msgspec.json.encode(block.lines), digest_size=8).hexdigest()


def _length(lines: Iterable[LogLine]) -> int:
    length = 0
    for line in lines:
        length += _LINE + len(line.text)
        for seen in line.rolls:
            roll = seen.roll
            length += _THROW + len(roll.working) + (_DIE * len(roll.throw.faces) if roll.throw else 0)
    return length
