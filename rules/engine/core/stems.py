"""Words without their endings, so that “grabbing” finds “grab”."""

import re
from functools import lru_cache

import snowballstemmer  # type: ignore[import-untyped]


@lru_cache(maxsize=10_000)
def _stem(word: str) -> str:
    # A stemmer keeps the word that it is working on, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))


def stems(text: str) -> list[str]:
    return [_stem(word) for word in re.findall(r"\w+", text.casefold())]


MAX_QUERY = 80
MAX_WORDS = 6
