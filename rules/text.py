"""A file's bytes as text, however its editor saved it."""

from json import detect_encoding

from bs4 import UnicodeDammit


def text_of(data: bytes) -> str:
    """Empty if it is not text."""
    text = UnicodeDammit(data, user_encodings=[detect_encoding(data), "windows-1252"]).unicode_markup or ""
    return "" if "\x00" in text else text
