"""A file's bytes as text, however its editor saved it."""

import math

import charset_normalizer

_ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252"]


def text_of(data: bytes) -> str:
    """Empty if it is not text."""
    readings = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    # Not its own best guess, which now and then takes good UTF-8 for Windows text.
    text = str(min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default=""))
    return "" if "\x00" in text else text.removeprefix("\ufeff")
