"""A file's bytes as text, however its editor saved it."""

import logging

from bs4 import UnicodeDammit

from rules.engine.core.refusal import Unreadable

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns of an empty file, and each reader says so


def text_of(data: bytes, refusal: str = "This is not a text file.") -> str:
    """Reads UTF-8, Windows-1252, or what a byte order mark names. Raises `Unreadable` for anything else."""
    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = read.unicode_markup or ""
    if text and (read.contains_replacement_characters or "\x00" in text):
        raise Unreadable(refusal)
    return text
