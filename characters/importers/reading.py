"""Any file or paste: telling what it is by its contents, and reading it."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from pathlib import PurePath
from typing import TypeVar

from msgspec.structs import replace

from characters.importers.hero_files import read_hero_file
from characters.importers.imported import Imported
from characters.pictures import re_encoded
from rules.engine.core.refusal import Unreadable
from rules.engine.core.report import ReportLine
from rules.engine.megs import text as megs
from rules.engine.megs.sheet.block import MAX_NAME, StatBlock
from rules.engine.weghero.conversion.hdc import read_hdc
from rules.engine.weghero.sheet.catalogue import Catalogue
from rules.engine.weghero.sheet.hero import Hero
from rules.engine.weghero.sheet.options import Options
from rules.engine.weghero.text import reading as d6
from rules.text import text_of

MAX_FILE_BYTES = 20_000_000
MAX_BLOCK_CHARACTERS = 300_000

_XML = re.compile(r"\s*<(\?xml|!|character[\s>])", re.IGNORECASE)
_HERO_FILE = re.compile(r'\A\s*\{|\{\s*"format":')
_KINDS = "a Hero Designer file, a hero file or a stat block in plain text"
_OTHER_KINDS = {
    b"\x1f\x8b": "compressed. If it is a campaign file, import it on the Campaigns page",
    b"%PDF": "a PDF. Copy its text, and paste that",
    b"PK\x03\x04": "a Word document, a workbook or a zip file. Unpack it, or copy its text and paste that",
    b"{\\rtf": "rich text. Copy its text, and paste that",
}
_WEB_PAGE = re.compile(r"\s*<(!doctype )?html", re.IGNORECASE)
_Document = TypeVar("_Document", Hero, StatBlock)


def read_character(
    data: bytes, file_name: str, catalogue: Catalogue, options: Options | None = None
) -> Imported:
    """Or `Unreadable` with the cause. `options` are those of the campaign that it is for."""
    text = _text(data)
    name = " ".join(re.sub(r"[^\w'’.-]|_", " ", PurePath(file_name).stem).split())[:MAX_NAME] or "Unnamed"
    if _XML.match(text):
        imported = read_hdc(text, catalogue, name)
    elif _HERO_FILE.search(text[:2_000]):
        imported = read_hero_file(re.sub(r"\A\s*```\w*|```\s*\Z", "", text), catalogue)  # as pasted from chat
    else:
        imported = _stat_block(text, name, catalogue, options)
    report = list(imported.report)
    if isinstance(imported.hero, StatBlock):
        return Imported(imported.kind, _pictured(imported.hero, report), report)
    sheets = {key: _pictured(other, report) for key, other in imported.hero.sheets.items()}
    return Imported(imported.kind, replace(_pictured(imported.hero, report), sheets=sheets), report)


def _text(data: bytes) -> str:
    """Or what the file is instead."""
    if len(data) > MAX_FILE_BYTES:
        raise Unreadable(f"The file is too large. The most is {MAX_FILE_BYTES // 1_000_000} MB.")
    for mark, kind in _OTHER_KINDS.items():
        if data.startswith(mark):
            raise Unreadable(f"This is not {_KINDS}. It is {kind}.")
    if len(data) % 2 and data.startswith((BOM_UTF16_BE, BOM_UTF16_LE)):  # it stops inside a character
        raise Unreadable("The file is cut short. Save or download it again.")
    text = text_of(data)
    if not text and len(data) > 4:  # more than a byte order mark
        raise Unreadable(f"This is not {_KINDS}, or it is damaged.")
    if not text.strip():
        raise Unreadable("The file is empty.")
    if _WEB_PAGE.match(text):
        raise Unreadable(f"This is not {_KINDS}. It is a web page. Copy its text, and paste that.")
    return text


def _stat_block(text: str, name: str, catalogue: Catalogue, options: Options | None) -> Imported:
    if len(text) > MAX_BLOCK_CHARACTERS:
        raise Unreadable(
            f"The text is too long. A stat block has at most {MAX_BLOCK_CHARACTERS:,} characters."
        )
    in_dice, in_numbers = d6.stats_given(text)
    is_d6, is_megs = len(in_dice) > 1, megs.looks_like(text)
    # MEGS gives STR, DEX and INT as numbers too, and may have a skill called Con.
    heros_own = len(in_numbers & {"con", "ego", "pre"})
    if len(in_numbers) > max(2, len(in_dice)) and heros_own >= (2 if is_megs else 1):
        raise Unreadable(
            "This is a HERO System write-up: its stats are numbers, such as STR 15, and its dice are on "
            "another scale. To convert it, import its .hdc file from Hero Designer."
        )
    if is_d6 and is_megs:
        raise Unreadable(
            "The text has both stats with dice and MEGS attributes. Import one character at a time."
        )
    if is_d6:
        return d6.read(text, name, catalogue, options)
    if is_megs:
        return megs.read(text, name)
    raise Unreadable(
        "No stat block was found. It needs stats with dice, such as “STR 3D+1, DEX 2D”, or MEGS attributes, "
        "such as “DEX 7, STR 4, BODY 5, WILL 6”."
    )


def _pictured(document: _Document, report: list[ReportLine]) -> _Document:
    """A bad portrait does not stop the character."""
    try:
        return replace(document, portrait=document.portrait and re_encoded(document.portrait))
    except Unreadable as problem:
        entry = f"Portrait of {document.name}"
        report.append(ReportLine(id="", section="Story", entry=entry, outcome="dropped", reason=str(problem)))
        return replace(document, portrait=b"")
