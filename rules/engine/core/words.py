"""Small helps for reading and writing words."""

from collections.abc import Callable, Iterable
from difflib import SequenceMatcher

from rules.engine.core.limits import MAX_NAME

DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\uff0d"
_LEAST_LIKENESS = 0.3


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The nearest of `known`, as a sentence to follow a complaint."""
    word = word.lower()[:80]
    matcher = SequenceMatcher(b=word)

    def likeness(other: str, measure: Callable[[], float]) -> tuple[float, str]:
        matcher.set_seq1(other)
        return measure(), other

    # `get_close_matches` gives the same, but measures in full those that can no longer be the nearest.
    nearest = _LEAST_LIKENESS, ""
    for at_most, other in sorted((likeness(each, matcher.quick_ratio) for each in known), reverse=True):
        if at_most < nearest[0]:
            break
        nearest = max(nearest, likeness(other, matcher.ratio))
    return f' Did you mean "{nearest[1]}"?' if nearest[1] else ""


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def short(words: str, most: int = MAX_NAME) -> str:
    return words if len(words) <= most else f"{words[: most - 1]}…"
