"""The characters' part of a campaign file. It is stored data; see docs/developers/formats.md."""

from collections import defaultdict
from collections.abc import Callable
from datetime import UTC, datetime
from itertools import count
from typing import Annotated, Any

from django.utils import timezone
from msgspec import Meta, Raw, Struct

from characters.heroes.flags import ImportFlag
from characters.models import Review, Revision
from rules.engine.core.limits import Notes, Points, Word
from rules.engine.core.sheet_changes import SheetChange

MAX_CHARACTERS = 2_000
MAX_RULINGS = 10_000
MAX_AMOUNT = 2_000_000_000  # which fits a whole-number column on PostgreSQL

Moment = Annotated[datetime, Meta(tz=True)]
Person = Annotated[str, Meta(max_length=150)]
Number = Annotated[int, Meta(ge=0, le=1_000_000_000)]
Amount = Annotated[int, Meta(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
Rename = Callable[[str], str]


class PackedAuthorship(Struct, frozen=True, kw_only=True, omit_defaults=True):
    made: Moment
    by: Person = ""
    by_gm: bool = False  # then it becomes the work of whoever imports it


class PackedRevision(PackedAuthorship, frozen=True, kw_only=True):
    number: Number
    kind: Revision.Kind
    document: Raw  # in its system's own format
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
    history: Annotated[tuple[PackedRevision, ...], Meta(min_length=1)]  # the last is the sheet as it stands


class PackedAward(Struct, frozen=True, kw_only=True, omit_defaults=True):
    made: Moment
    points: Points
    to: tuple[Word, ...] = ()
    note: Notes = ""
    taken_back: bool = False


def renamer(new_name: Callable[[], str] | None = None) -> Rename:
    """Gives each reference a new one, the same each time. So none leads in or out of a file."""
    numbers = count(1)
    names: dict[str, str] = defaultdict(new_name or (lambda: f"c{next(numbers)}"), {"": ""})
    return names.__getitem__


def in_the_past(moment: datetime) -> datetime:
    """The other computer's clock may have been wrong."""
    return min(max(moment, datetime(1970, 1, 1, tzinfo=UTC)), timezone.now()).astimezone(UTC)
