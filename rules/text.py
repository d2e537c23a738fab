"""A file's bytes as text, however its editor saved it."""

import logging
from json import detect_encoding

from bs4 import UnicodeDammit

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns of an empty file, and each reader says so


def text_of(data: bytes) -> str:
    """Empty if it is not text."""
    read = UnicodeDammit(data, user_encodings=[detect_encoding(data), "windows-1252"])
    text = read.unicode_markup or ""
    return "" if read.contains_replacement_characters or "\x00" in text else text
