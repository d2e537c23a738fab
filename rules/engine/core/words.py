"""Small helps for reading and writing words."""

from collections.abc import Iterable
from difflib import get_close_matches

from rules.engine.core.limits import MAX_NAME

DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\uff0d"


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The nearest of `known`, as a sentence to follow a complaint."""
    nearest = get_close_matches(word.lower()[:80], list(known), n=1, cutoff=0.3)
    return f' Did you mean "{nearest[0]}"?' if nearest else ""


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def short(words: str, most: int = MAX_NAME) -> str:
    return words if len(words) <= most else f"{words[: most - 1]}…"
