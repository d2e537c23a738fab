"""From an upload to a campaign file's parts, whose long lists stay on the disk until they are read."""

import codecs
import gzip
import mmap
import re
import zlib
from collections.abc import Iterator
from itertools import chain
from os import SEEK_END
from tempfile import TemporaryFile
from typing import IO

import msgspec
from msgspec import Struct

from characters.packing.shapes import check_text, megabytes
from encounters.campaign_file import shapes
from encounters.campaign_file.shapes import FIRST_FORMAT, FORMAT, SUFFIX, CampaignFile
from rules.engine.core.refusal import Unreadable
from rules.formats.registry import FILE_PLUGINS
from rules.text import text_of

_CHUNK_BYTES = 1 << 18
_WRONG_KIND = f"This is not a campaign file. One of those has a name that ends in {SUFFIX}."
_CUT_SHORT = "The file is cut short. Download or copy it again."


class _Head(Struct):
    format: object = None


def opened(upload: IO[bytes]) -> CampaignFile:
    """Some browsers unpack what they download, so the bare JSON will do too. Raises Unreadable."""
    if upload.seek(0, SEEK_END) > shapes.MAX_FILE_BYTES:
        raise Unreadable(f"The file is too large. The most is {megabytes(shapes.MAX_FILE_BYTES)}.")
    text = _in_utf_8(upload)
    first = re.search(rb"\S", text)
    if not first or first[0] != b"{":
        raise Unreadable(_WRONG_KIND if first else "The file is empty.")
    try:
        _check_format(str(msgspec.json.decode(text, type=_Head).format)[:40])
        check_text(text)
        return msgspec.json.decode(text, type=CampaignFile)
    except RecursionError:
        raise Unreadable(_WRONG_KIND) from None
    except msgspec.DecodeError as problem:
        cut = "truncated" in str(problem)
        raise Unreadable(_CUT_SHORT if cut else f"The file is damaged. {str(problem)[:300]}.") from None


def _in_utf_8(upload: IO[bytes]) -> mmap.mmap | bytes:
    """Only a file that an editor has saved in another encoding is read into memory."""
    with TemporaryFile() as file:
        file.writelines(_unpacked(upload))
        file.seek(0)
        if _is_plain_utf_8(file):
            return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        file.seek(0)
        return text_of(file.read(), _WRONG_KIND).encode()


def _is_plain_utf_8(file: IO[bytes]) -> bool:
    try:
        texts = codecs.iterdecode(iter(lambda: file.read(_CHUNK_BYTES), b""), "utf-8")
        first = next(texts, "")
        return first[:1] not in ("", "\ufeff") and not any("\0" in text for text in chain([first], texts))
    except UnicodeDecodeError:
        return False


def _unpacked(upload: IO[bytes]) -> Iterator[bytes]:
    upload.seek(0)
    is_gzip, size = upload.read(2) == b"\x1f\x8b", 0
    upload.seek(0)
    source = gzip.GzipFile(fileobj=upload, mode="rb") if is_gzip else upload
    try:
        while chunk := source.read(_CHUNK_BYTES):
            if (size := size + len(chunk)) > shapes.MAX_UNPACKED_BYTES:
                most = megabytes(shapes.MAX_UNPACKED_BYTES)
                raise Unreadable(f"The file is too large. Unpacked, the most is {most}.")
            yield chunk
    except EOFError:
        raise Unreadable(_CUT_SHORT) from None
    except (gzip.BadGzipFile, zlib.error):
        raise Unreadable("The file is damaged, and cannot be unpacked. Download or copy it again.") from None


def _check_format(stated: str) -> None:
    if stated in (FIRST_FORMAT, FORMAT):
        return
    if re.fullmatch(r"weghero-campaign/[1-9]\d*", stated):
        raise Unreadable(f'Its format, "{stated}", is newer than "{FORMAT}". Update WEG HERO to read it.')
    game, _, version = stated.partition("/")
    if game in FILE_PLUGINS and version.isdecimal():
        raise Unreadable("This file is one character, not a campaign. Import it on the Heroes page.")
    raise Unreadable(_WRONG_KIND)
