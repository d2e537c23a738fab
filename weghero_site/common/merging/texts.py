"""A three-way merge of prose: by line, then by word. Where two rewrite the same words, both lines stay."""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import takewhile
from operator import eq
from typing import NamedTuple

ON_ONE_LINE = " / "  # between two versions of a text that has room for only one line

# Matching is quadratic or worse, so a longer passage counts as replaced whole.
_MOST_MATCHED = 250_000
_MOST_DRAFTS = 4


class Edit(NamedTuple):
    """Puts `new` in place of the old pieces from `start` up to `end`."""

    start: int
    end: int
    new: tuple[str, ...]


_Settle = Callable[[list[str], list[str], list[str]], list[str] | None]


def words_of(text: str) -> list[str]:
    """Each takes the space before it, so that adding to a sentence alters none of its words."""
    return re.findall(r"\s*+(?:\w+|\S)|\s+", text)


def edits(old: Sequence[str], new: Sequence[str]) -> Iterator[Edit]:
    head = _alike(old, new)
    tail = _alike(old[head:][::-1], new[head:][::-1])
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if len(old) * len(new) > _MOST_MATCHED:
        yield Edit(head, head + len(old), tuple(new))
        return
    for action, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes():
        if action != "equal":
            yield Edit(head + start, head + end, tuple(new[first:last]))


def _alike(one: Sequence[str], other: Sequence[str]) -> int:
    """How many pieces they begin with in common."""
    return sum(takewhile(bool, map(eq, one, other)))


def overtaken(was: Sequence[str], mine: str, theirs: str) -> bool:
    """Whether someone else has changed the text. The arguments are those of `merged`."""
    return bool(was) and _plain(theirs) not in map(_plain, (*was, mine))


def merged(was: Sequence[str], mine: str, theirs: str, between: str = "\n") -> str:
    """`mine`, with whatever else has been done to the text since. `theirs` is the text as it is stored.

    `was` is the text that the typing began from, and then any drafts that were sent on the way. The sender
    may not know which of them were saved, so the one most like `theirs` is taken.
    """
    if not overtaken(was, mine, theirs):
        return mine
    mine, theirs = _plain(mine), _plain(theirs)
    base = min(map(_plain, was[:_MOST_DRAFTS]), key=lambda draft: _distance(draft, theirs))
    return between.join(_merge(_lines(base), _lines(mine), _lines(theirs), _settle_lines) or ())


def _lines(text: str) -> list[str]:
    return text.split("\n") if text else []


def _plain(text: str) -> str:
    return text.replace("\r\n", "\n").strip()


def _distance(one: str, other: str) -> int:
    return sum(edit.end - edit.start + len(edit.new) for edit in edits(words_of(one), words_of(other)))


def _merge(base: list[str], mine: list[str], theirs: list[str], settle: _Settle) -> list[str] | None:
    """`settle` is given each passage that both have changed. If it gives nothing, so does this."""
    my_edits, their_edits = set(edits(base, mine)), set(edits(base, theirs))
    result: list[str] = []
    done = 0
    for start, end, clash in _overlapping(sorted(my_edits | their_edits)):
        my_own, their_own = (_applied(base, start, end, own & set(clash)) for own in (my_edits, their_edits))
        settled = settle(base[start:end], my_own, their_own) if len(clash) > 1 else list(clash[0].new)
        if settled is None:
            return None
        result += [*base[done:start], *settled]
        done = end
    return result + base[done:]


def _overlapping(ordered: list[Edit]) -> list[tuple[int, int, list[Edit]]]:
    """Groups the edits that touch the same pieces, or that insert at the same place."""
    groups: list[tuple[int, int, list[Edit]]] = []
    for edit in ordered:
        if groups and (edit.start < groups[-1][1] or edit[:2] == groups[-1][:2]):
            start, end, group = groups.pop()
            groups.append((start, max(end, edit.end), [*group, edit]))
        else:
            groups.append((edit.start, edit.end, [edit]))
    return groups


def _applied(base: list[str], start: int, end: int, changes: set[Edit]) -> list[str]:
    result: list[str] = []
    for edit in sorted(changes):
        result += [*base[start : edit.start], *edit.new]
        start = edit.end
    return result + base[start:end]


def _settle_lines(base: list[str], mine: list[str], theirs: list[str]) -> list[str]:
    if base and mine and theirs:
        old, my_words, their_words = (words_of("\n" + "\n".join(lines)) for lines in (base, mine, theirs))
        if (words := _merge(old, my_words, their_words, _settle_words)) is not None:
            return "".join(words).removeprefix("\n").split("\n")
    kept = {line for line in theirs if line.strip()}
    return [*theirs, *(line for line in mine if line not in kept)]


def _settle_words(base: list[str], mine: list[str], theirs: list[str]) -> list[str] | None:
    """Two additions at one place both go in, and the one that stays on its line goes first."""
    if base:
        return None
    first, second = sorted((theirs, mine), key=lambda words: words[0].startswith("\n"))
    return first + second
