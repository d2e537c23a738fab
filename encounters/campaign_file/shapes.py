"""The file itself: gzipped JSON. This is stored data; docs/developers/formats.md describes it."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct

from characters.packing.shapes import (
    MAX_CHARACTERS,
    MAX_RULINGS,
    NO_ROWS,
    Moment,
    Number,
    PackedAward,
    PackedCharacter,
)
from encounters.campaign_file.aftermath import PackedPayment, PackedWounds
from encounters.campaign_file.notebook import PackedNotebook
from encounters.models import Encounter
from rules.engine.core.limits import Word
from rules.engine.fight.changes import FightDiff
from rules.engine.fight.events import LogEntry

FIRST_FORMAT = "weghero-campaign/1"
FORMAT = "weghero-campaign/2"  # in which a hero's earlier versions are deltas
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
    journal: Raw = NO_ROWS  # of PackedEntry
    undone: Raw = NO_ROWS  # of PackedEntry, with the next to redo first
    notes: Raw = NO_ROWS  # of PackedNote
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
    log: Raw = NO_ROWS  # of PackedLogEntry
    notebook: PackedNotebook = msgspec.field(default_factory=PackedNotebook)
