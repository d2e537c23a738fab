"""The characters' part of a campaign file. It is stored data; see docs/developers/formats.md."""

import re
from collections import defaultdict
from collections.abc import Callable
from datetime import UTC, datetime
from itertools import count
from mmap import mmap
from typing import Annotated, Any

from django.utils import timezone
from msgspec import Meta, Raw, Struct

from characters.heroes.flags import ImportFlag
from characters.models import Review, Revision
from rules.engine.core.limits import Notes, Points, Word
from rules.engine.core.refusal import Unreadable
from rules.engine.core.sheet_changes import SheetChange

MAX_CHARACTERS = 2_000
MAX_RULINGS = 10_000
# What a file's deltas may expand to: each, and all together.
MAX_VERSION_BYTES = 20_000_000
MAX_HISTORY_BYTES = 5_000_000_000
MAX_AMOUNT = 2_000_000_000  # which fits a whole-number column on PostgreSQL

Moment = Annotated[datetime, Meta(tz=True)]
Person = Annotated[str, Meta(max_length=150)]
Number = Annotated[int, Meta(ge=0, le=1_000_000_000)]
Amount = Annotated[int, Meta(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
Rename = Callable[[str], str]
NO_DOCUMENT = Raw()
NO_ROWS = Raw(b"[]")  # a long array stays as text, for `streams.Rows` to read


class TooLarge(Exception):
    """The campaign is past what one file may hold."""

    def __init__(self, limit: str) -> None:
        super().__init__(f"This campaign comes to more than {limit}, so its file could not be imported.")
        self.limit = limit


class PackedAuthorship(Struct, frozen=True, kw_only=True, omit_defaults=True):
    made: Moment
    by: Person = ""
    by_gm: bool = False  # then it becomes the work of whoever imports it


class PackedRevision(PackedAuthorship, frozen=True, kw_only=True):
    number: Number
    kind: Revision.Kind
    document: Raw = NO_DOCUMENT  # in its system's own format
    delta: bytes = b""  # in place of `document` and `prices`: a RevisionContent, against the last delta's
    changes: tuple[SheetChange, ...] = ()
    total: Amount = 0
    prices: dict[str, int] = {}
    portrait: Number = 0  # which of `earlier_portraits` it had, from 1; or 0 for the present one


class PackedReview(PackedAuthorship, frozen=True, kw_only=True):
    revision: Number
    step: Review.Step
    note: Notes = ""


class PackedCharacter(Struct, frozen=True, kw_only=True, omit_defaults=True):
    key: Word  # how the rest of the file names it
    player: Person = ""  # blank for one that the GM kept
    gms_own: bool = False
    archived: bool = False
    binned: bool = False
    handed_over: Number = 0
    portrait: bytes = b""
    earlier_portraits: tuple[bytes, ...] = ()  # an empty one is for the versions that had none
    entries: tuple[Any, ...] = ()  # home-made catalogue entries, which its game checks
    repriced: tuple[SheetChange, ...] = ()
    flags: tuple[ImportFlag, ...] = ()  # what its own import left to check
    reviews: Annotated[tuple[PackedReview, ...], Meta(max_length=MAX_RULINGS)] = ()
    history: Raw = NO_ROWS  # of PackedRevision. The last is the sheet as it stands


class PackedAward(Struct, frozen=True, kw_only=True, omit_defaults=True):
    made: Moment
    points: Points
    to: tuple[Word, ...] = ()
    note: Notes = ""
    taken_back: bool = False


def megabytes(size: int) -> str:
    return f"{size // 1_000_000:,} MB"


def limit_passed(version_bytes: int, history_bytes: int) -> str:
    """The limit on deltas that these sizes are past, if any."""
    if version_bytes > MAX_VERSION_BYTES:
        return f"{megabytes(MAX_VERSION_BYTES)} for one version of a sheet"
    if history_bytes > MAX_HISTORY_BYTES:
        return f"{megabytes(MAX_HISTORY_BYTES)} of earlier versions, each taken whole"
    return ""


def check_text(json: bytes | mmap) -> None:
    """PostgreSQL cannot store a null character."""
    if json.find(rb"\u0000") >= 0 and re.search(rb"(?<!\\)(?:\\\\)*+\\u0000", json):
        raise Unreadable("The file has a character that is not text.")


def renamer(new_name: Callable[[], str] | None = None) -> Rename:
    """Gives each reference a new one, the same each time. So none leads in or out of a file."""
    numbers = count(1)
    names: dict[str, str] = defaultdict(new_name or (lambda: f"c{next(numbers)}"), {"": ""})
    return names.__getitem__


def in_the_past(moment: datetime) -> datetime:
    """The other computer's clock may have been wrong."""
    return min(max(moment, datetime(1970, 1, 1, tzinfo=UTC)), timezone.now()).astimezone(UTC)
