"""Any file or paste: telling what it is by its contents, and reading it."""

import re
from pathlib import PurePath
from typing import TypeVar

from msgspec.structs import replace

from characters.importers.blocks import d6, megs
from characters.importers.hdc import read_hdc
from characters.importers.hero_files import read_hero_file
from characters.importers.imported import Imported
from characters.pictures import re_encoded
from rules.engine.conversion.report import Line
from rules.engine.megs.block import MAX_NAME, Block
from rules.engine.refusal import Unreadable
from rules.engine.sheet.catalogue import Catalogue
from rules.engine.sheet.hero import Hero
from rules.engine.sheet.options import Options
from rules.text import text_of

MAX_FILE_BYTES = 20_000_000
MAX_BLOCK_CHARACTERS = 300_000

_XML = re.compile(rb"<(\?xml|!|character[\s>])", re.IGNORECASE)
_HERO_FILE = re.compile(rb'\{\s*"format":')
_KINDS = "a Hero Designer file, a hero file or a stat block in plain text"
_OTHER_KINDS = {
    b"\x1f\x8b": "compressed. If it is a campaign file, import it on the Campaigns page",
    b"%PDF": "a PDF. Copy its text, and paste that",
    b"PK\x03\x04": "a Word document, a workbook or a zip file. Unpack it, or copy its text and paste that",
    b"{\\rtf": "rich text. Copy its text, and paste that",
    b"<!doctype html": "a web page. Copy its text, and paste that",
    b"<html": "a web page. Copy its text, and paste that",
}
_Document = TypeVar("_Document", Hero, Block)


def read_character(
    data: bytes, file_name: str, catalogue: Catalogue, options: Options | None = None
) -> Imported:
    """Or `Unreadable` with the cause. `options` are those of the campaign that it is for."""
    if len(data) > MAX_FILE_BYTES:
        raise Unreadable(f"The file is too large. The most is {MAX_FILE_BYTES // 1_000_000} MB.")
    # Enough to tell its kind in any encoding, even if it is cut in the middle of a character.
    start = data[:2_000].translate(None, b"\x00\xef\xbb\xbf\xfe\xff").lstrip()
    if not start and not data.strip(b" \t\r\n\x00\xef\xbb\xbf\xfe\xff"):
        raise Unreadable("The file is empty.")
    for mark, kind in _OTHER_KINDS.items():
        if start.lower().startswith(mark.lower()):
            raise Unreadable(f"This is not {_KINDS}. It is {kind}.")
    name = " ".join(re.sub(r"[^\w'’.-]|_", " ", PurePath(file_name).stem).split())[:MAX_NAME] or "Unnamed"
    if _XML.match(start):
        imported = read_hdc(data, catalogue, name)
    elif not (text := text_of(data)):
        raise Unreadable(f"This is not {_KINDS}, or it is damaged.")
    elif start.startswith(b"{") or _HERO_FILE.search(start):
        imported = read_hero_file(re.sub(r"\A\s*```\w*|```\s*\Z", "", text), catalogue)  # as pasted from chat
    else:
        imported = _stat_block(text, name, catalogue, options)
    report = list(imported.report)
    if isinstance(imported.hero, Block):
        return Imported(imported.kind, _pictured(imported.hero, report), report)
    sheets = {key: _pictured(other, report) for key, other in imported.hero.sheets.items()}
    return Imported(imported.kind, replace(_pictured(imported.hero, report), sheets=sheets), report)


def _stat_block(text: str, name: str, catalogue: Catalogue, options: Options | None) -> Imported:
    if len(text) > MAX_BLOCK_CHARACTERS:
        raise Unreadable(
            f"The text is too long. A stat block has at most {MAX_BLOCK_CHARACTERS:,} characters."
        )
    if d6.looks_like(text):
        return d6.read(text, name, catalogue, options)
    if megs.looks_like(text):
        return megs.read(text, name)
    raise Unreadable(
        "No stat block was found. It needs stats with dice, such as “STR 3D+1, DEX 2D”, or MEGS attributes, "
        "such as “DEX 7, STR 4, BODY 5, WILL 6”. For a HERO character, import its .hdc file."
    )


def _pictured(document: _Document, report: list[Line]) -> _Document:
    """A bad portrait does not stop the character."""
    try:
        return replace(document, portrait=document.portrait and re_encoded(document.portrait))
    except Unreadable as problem:
        entry = f"Portrait of {document.name}"
        report.append(Line(id="", section="Story", entry=entry, outcome="dropped", reason=str(problem)))
        return replace(document, portrait=b"")
