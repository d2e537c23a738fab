"""Hero and catalogue files named on the command line, for the sub-commands that need no database."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from rules.engine.core.json_files import MAX_FILE_BYTES, read_json
from rules.engine.core.refusal import Unreadable
from rules.formats.plugin import AnyFilePlugin
from rules.formats.registry import FILE_PLUGINS
from rules.text import text_of

MAX_CATALOGUE_BYTES = 5_000_000

_T = TypeVar("_T")


def add_catalogue_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--catalogue", metavar="FILE", help="entries that add to or replace the built-in ones"
    )


def catalogue_from(file: str | None, plugin: AnyFilePlugin) -> Any:
    return plugin.catalogue() if file is None else _read_text(file, MAX_CATALOGUE_BYTES, plugin.catalogue)


def catalogues_from(file: str | None) -> dict[str, Any]:
    """Each game's catalogue, by its key. The file is read once, since it may be a pipe."""

    def of_each(additions: str | None) -> dict[str, Any]:
        return {key: plugin.catalogue(additions) for key, plugin in FILE_PLUGINS.items()}

    return of_each(None) if file is None else _read_text(file, MAX_CATALOGUE_BYTES, of_each)


def read_character_file(file: str, reader: Callable[[object], _T]) -> _T:
    """`reader` is given the file's parsed JSON."""
    return _read_text(file, MAX_FILE_BYTES, lambda text: reader(read_json(text)))


def _read_text(file: str, limit: int, reader: Callable[[str], _T]) -> _T:
    def decoded(saved: bytes) -> _T:
        if len(saved) > limit:
            raise Unreadable(f"The file is too large. The most is {limit // 1_000_000} MB.")
        return reader(text_of(saved))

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
