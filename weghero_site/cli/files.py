"""Hero and catalogue files named on the command line, for the sub-commands that need no database."""

import argparse
from codecs import BOM_UTF32
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from rules import data
from rules.engine.core.refusal import Unreadable
from rules.engine.weghero.sheet import herofile
from rules.engine.weghero.sheet.catalogue import Catalogue
from rules.engine.weghero.sheet.hero import Hero
from rules.text import text_of

_T = TypeVar("_T")


def add_catalogue_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--catalogue", metavar="FILE", help="entries that add to or replace the built-in ones"
    )


def catalogue_from(file: str | None) -> Catalogue:
    built_in = data.built_in_catalogue()
    if file is None:
        return built_in
    return read_text(file, data.MAX_FILE_BYTES, lambda text: Catalogue([*built_in, *data.read_entries(text)]))


def hero_from(file: str, catalogue: Catalogue) -> Hero:
    return read_text(file, herofile.MAX_FILE_BYTES, lambda text: herofile.read_hero(text, catalogue))


def read_text(file: str, limit: int, reader: Callable[[str], _T]) -> _T:
    def decoded(saved: bytes) -> _T:
        if len(saved) > limit:
            raise Unreadable(f"The file is too large. The most is {limit // 1_000_000} MB.")
        text = text_of(saved)
        if not text and len(saved) > len(BOM_UTF32):
            raise Unreadable("This is not a text file.")
        return reader(text)

    return read_file(file, limit, decoded)


def read_file(file: str, limit: int, reader: Callable[[bytes], _T]) -> _T:
    """Reads a byte past the limit, so that `reader` can refuse it. A complaint names the file."""
    try:
        with Path(file).open("rb") as opened:
            return reader(opened.read(limit + 1))
    except OSError as problem:
        raise Unreadable(f"{file}: {problem.strerror}.") from None
    except Unreadable as problem:
        raise Unreadable(f"{file}: {problem}") from None
