"""The file itself: gzipped JSON. This is stored data; docs/developers/formats.md describes it."""

import gzip
import re
import zlib
from io import BytesIO
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct

from characters.packing.shapes import (
    MAX_CHARACTERS,
    MAX_RULINGS,
    Moment,
    Number,
    PackedAward,
    PackedCharacter,
)
from encounters.campaign_file.aftermath import PackedPayment, PackedWounds
from encounters.campaign_file.log import PackedLogEntry
from encounters.campaign_file.notebook import PackedNotebook
from encounters.campaign_log.writing import MAX_LOG_ENTRIES
from encounters.models import Encounter
from rules.engine.core.limits import Word
from rules.engine.core.refusal import Unreadable
from rules.engine.fight.changes import FightDiff
from rules.engine.fight.events import LogEntry
from rules.formats.registry import FILE_PLUGINS
from rules.text import text_of

FORMAT = "weghero-campaign/1"
SUFFIX = ".campaign.json.gz"
MAX_FILE_BYTES = 60_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_ENCOUNTERS = 2_000

Title = Annotated[str, Meta(max_length=100, pattern=r"\S")]


class PackedEntry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    made: Moment
    story: LogEntry
    step: FightDiff  # away from the snapshot: what undo restores, or for an undone entry what redo does
    public: bool
    set_aside: tuple[
        "PackedEntry", ...
    ] = ()  # what made way when it was redone, and comes back if it is undone
    by_player: bool = False  # of an undone entry: a player undid it


class PackedNote(Struct, frozen=True):
    made: Moment
    story: LogEntry
    after: Number  # how many of the journal's entries come before it


class PackedPause(Struct, frozen=True):
    command: Raw
    so_far: LogEntry


class PackedEncounter(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: Title
    shelf: Encounter.Shelf = Encounter.Shelf.NONE
    updated: Moment
    played: Moment
    recency: Number = 0  # higher for one played later
    fight: Raw
    journal: tuple[PackedEntry, ...] = ()
    undone: tuple[PackedEntry, ...] = ()  # the next to redo is first
    notes: tuple[PackedNote, ...] = ()
    pause: PackedPause | None = None
    scripted: Annotated[str, Meta(max_length=40)] = ""


class PackedPicture(Struct, frozen=True):
    key: Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]  # by which boards name it
    image: bytes


class CampaignFile(Struct, frozen=True, kw_only=True):
    format: str
    name: Title
    system: Word
    created: Moment
    options: Raw
    characters: Annotated[tuple[PackedCharacter, ...], Meta(max_length=MAX_CHARACTERS)]
    awards: Annotated[tuple[PackedAward, ...], Meta(max_length=MAX_RULINGS)]
    wounds: tuple[PackedWounds, ...]
    payments: tuple[PackedPayment, ...] | None = None
    encounters: Annotated[tuple[PackedEncounter, ...], Meta(max_length=MAX_ENCOUNTERS)]
    entries: tuple[Any, ...] = ()  # the home-made ones that it is offered, which its game checks
    pictures: tuple[PackedPicture, ...] = ()  # under its boards
    log: Annotated[tuple[PackedLogEntry, ...], Meta(max_length=MAX_LOG_ENTRIES)] = ()
    notebook: PackedNotebook = msgspec.field(default_factory=PackedNotebook)


class TooLarge(Exception):
    """The campaign is past what one file may hold."""


class _Head(Struct):
    format: object = None


_WRONG_KIND = f"This is not a campaign file. One of those has a name that ends in {SUFFIX}."
_CUT_SHORT = "The file is cut short. Download or copy it again."


def to_bytes(file: CampaignFile) -> bytes:
    """Raises TooLarge rather than write a file that nobody could import."""
    text = msgspec.json.encode(file)
    data = gzip.compress(text, compresslevel=6)
    for amount, most, what in (
        (len(file.characters), MAX_CHARACTERS, f"{MAX_CHARACTERS:,} characters"),
        (len(file.encounters), MAX_ENCOUNTERS, f"{MAX_ENCOUNTERS:,} encounters"),
        (len(file.awards), MAX_RULINGS, f"{MAX_RULINGS:,} awards"),
        (len(text), MAX_UNPACKED_BYTES, f"{MAX_UNPACKED_BYTES // 1_000_000} MB unpacked"),
        (len(data), MAX_FILE_BYTES, f"{MAX_FILE_BYTES // 1_000_000} MB"),
    ):
        if amount > most:
            raise TooLarge(f"This campaign comes to more than {what}, so its file could not be imported.")
    return data


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise Unreadable(f"The file is too large. The most is {MAX_FILE_BYTES // 1_000_000} MB.")


def from_bytes(data: bytes) -> CampaignFile:
    """Some browsers unpack what they download, so the bare JSON will do too. Raises Unreadable."""
    check_size(len(data))
    if data.startswith(b"\x1f\x8b"):
        data = _gunzipped(data)
    text = text_of(data, _WRONG_KIND).strip()
    if not text.startswith("{"):
        raise Unreadable(_WRONG_KIND if text else "The file is empty.")
    try:
        _check_format(str(msgspec.json.decode(text, type=_Head).format)[:40])
        if r"\u0000" in text.replace("\\\\", ""):
            raise Unreadable("The file has a character that is not text.")
        return msgspec.json.decode(text, type=CampaignFile)
    except RecursionError:
        raise Unreadable(_WRONG_KIND) from None
    except msgspec.DecodeError as problem:
        cut = "truncated" in str(problem)
        raise Unreadable(_CUT_SHORT if cut else f"The file is damaged. {str(problem)[:300]}.") from None


def _gunzipped(data: bytes) -> bytes:
    try:
        unpacked = gzip.GzipFile(fileobj=BytesIO(data)).read(MAX_UNPACKED_BYTES + 1)
    except EOFError:
        raise Unreadable(_CUT_SHORT) from None
    except (OSError, zlib.error):
        raise Unreadable("The file is damaged, and cannot be unpacked. Download or copy it again.") from None
    if len(unpacked) > MAX_UNPACKED_BYTES:
        most = MAX_UNPACKED_BYTES // 1_000_000
        raise Unreadable(f"The file is too large. Unpacked, the most is {most} MB.")
    return unpacked


def _check_format(stated: str) -> None:
    if stated == FORMAT:
        return
    if re.fullmatch(r"weghero-campaign/[1-9]\d*", stated):
        raise Unreadable(f'Its format, "{stated}", is newer than "{FORMAT}". Update WEG HERO to read it.')
    game, _, version = stated.partition("/")
    if game in FILE_PLUGINS and version.isdecimal():
        raise Unreadable("This file is one character, not a campaign. Import it on the Heroes page.")
    raise Unreadable(_WRONG_KIND)
