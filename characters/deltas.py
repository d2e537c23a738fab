"""Bytes compressed against the bytes that they were edited from, as a Zstandard frame with a checksum.

This is stored data, in revisions and in campaign files.
"""

from functools import lru_cache

import zstandard

_FASTEST = 1


class BadDelta(ValueError):
    """It is damaged, or was made against other bytes."""


def compressed(new: bytes, base: bytes = b"") -> bytes:
    # Left to itself, Zstandard forgets the start of a long base, and would store most of a large sheet again.
    bits = max(zstandard.WINDOWLOG_MIN, (len(base) + len(new)).bit_length())
    parameters = zstandard.ZstdCompressionParameters.from_level(
        _FASTEST,
        source_size=len(new),
        dict_size=len(base),
        window_log=bits,
        hash_log=bits - 3,
        write_checksum=True,
    )
    return zstandard.ZstdCompressor(compression_params=parameters, dict_data=_dictionary(base)).compress(new)


def size_of(delta: bytes) -> int:
    """How many bytes it holds, as its header says. `expanded` never gives any other number."""
    try:
        frame = zstandard.get_frame_parameters(delta)
    except zstandard.ZstdError as problem:
        raise BadDelta from problem
    if not frame.has_checksum or frame.content_size in (0, zstandard.CONTENTSIZE_UNKNOWN):
        raise BadDelta
    return frame.content_size


def expanded(delta: bytes, base: bytes = b"") -> bytes:
    size_of(delta)
    try:
        return zstandard.ZstdDecompressor(_dictionary(base)).decompress(delta, allow_extra_data=False)
    except (zstandard.ZstdError, MemoryError) as problem:  # a damaged header can claim any size
        raise BadDelta from problem


@lru_cache(maxsize=2)
def expanded_whole(stored: bytes) -> bytes:
    """A whole copy is read again for each of the versions that follow it."""
    return expanded(stored)


def _dictionary(base: bytes) -> zstandard.ZstdCompressionDict:
    return zstandard.ZstdCompressionDict(base, zstandard.DICT_TYPE_RAWCONTENT)


class WholeCopy:
    """The last version that was stored whole. Each later one is a delta against it, and against no other.

    So any version is read from two rows, and damage to a delta spoils that version alone.
    """

    def __init__(self, number: int = 0, stored: bytes = b"") -> None:
        self.number, self.size, self.content = number, len(stored), stored and expanded_whole(stored)

    def store(self, number: int, content: bytes) -> bytes:
        """What to store for the next version. Afterwards `self.number` is its base, or its own number."""
        if self.content:
            delta = compressed(content, self.content)
            # Deltas grow as the sheet drifts. When they add up to about a whole copy, a new one is cheaper.
            if len(delta) * (number - self.number) <= 2 * self.size:
                return delta
        whole = compressed(content)
        self.number, self.size, self.content = number, len(whole), content
        return whole
