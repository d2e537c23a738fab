"""A campaign's log into the file, and out of it. Authors travel by name, and belong to no account there."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

import msgspec
from msgspec import Raw, Struct

from characters.models import Campaign
from characters.packing.shapes import Moment, Number, Person, Rename, in_the_past
from characters.packing.streams import ROWS_AT_ONCE
from encounters import stored
from encounters.campaign_log.fights import mark_of
from encounters.campaign_log.kinds import KINDS
from encounters.campaign_log.kinds.fight_mark import FightMark
from encounters.campaign_log.kinds.handout import HandedOut
from encounters.campaign_log.readers import TV
from encounters.campaign_log.reading import data_of
from encounters.campaign_log.speakers import renamed, speakers_in
from encounters.campaign_log.writing import fill
from encounters.models import CampaignEntry, CampaignLog, Encounter
from encounters.tracker.import_checks import check_figures, require
from rules.engine.core.emblems import EMBLEMS
from rules.engine.core.limits import Word
from weghero_site.common.spool import Spool


class PackedLogEntry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    kind: Word
    made: Moment
    author: Person = ""
    data: Raw
    secret: bool = False
    removed: bool = False
    encounter: Number | None = None  # its place among the file's encounters


def pack_log(campaign: Campaign, rename: Rename, encounters: Sequence[int]) -> Iterator[PackedLogEntry]:
    """`encounters` are the ids of those in the file, in its order."""
    places: dict[int | None, int] = {pk: place for place, pk in enumerate(encounters)}
    for row in campaign.log_entries.order_by("number").iterator(ROWS_AT_ONCE):
        yield PackedLogEntry(
            kind=row.kind,
            made=row.made,
            author=row.signed,
            data=Raw(stored.dump(renamed(data_of(row), rename))),
            secret=row.secret,
            removed=row.removed,
            encounter=places.get(row.encounter_id),
        )


def checked_log_entry(
    packed: PackedLogEntry, rename: Rename, encounters: Sequence[Encounter]
) -> CampaignEntry | None:
    """The unsaved row, or None for a mark that its fight has not reached. Raises Unreadable."""
    require(packed.kind in KINDS, f'This release has no entry of the kind "{packed.kind}".')
    data = renamed(msgspec.json.decode(packed.data, type=KINDS[packed.kind]), rename)
    check_figures(data)
    require(all(each.emblem in ("", *EMBLEMS) for each in speakers_in(data)), "It has an unknown emblem.")
    data.check()
    for view in filter(None, (data, data.seen_by(TV))):
        view.words()
    if isinstance(data, FightMark):
        place = len(encounters) if packed.encounter is None else packed.encounter
        require(place < len(encounters), "It marks a fight that is not in the file.")
        if (data := mark_of(encounters[place], data.ended)) is None:
            return None
    entry = CampaignEntry(
        signed=packed.author,
        made=in_the_past(packed.made),
        secret=packed.secret,
        removed=packed.removed,
        removed_by_gm=packed.removed,
    )
    fill(entry, data)
    return entry


class CheckedLog:
    """An imported log's unsaved rows, which wait in a spool."""

    def __init__(self, encounters: Sequence[Encounter], spool: Spool) -> None:
        self.encounters, self.spool, self.keys = encounters, spool, array("q")
        self.handouts: Counter[str] = Counter()  # how many entries name each
        self.has_news = False

    def add(self, packed: PackedLogEntry, rename: Rename) -> None:
        """Raises Unreadable."""
        if entry := checked_log_entry(packed, rename, self.encounters):
            place = packed.encounter if entry.kind == FightMark.kind else None
            self.keys.append(self.spool.put((entry, place)))
            self.handouts.update(key for key, _ in announced([entry]))
            if not (entry.secret or entry.removed):
                self.has_news = entry.kind != FightMark.kind

    def store(self, campaign: Campaign) -> None:
        """The encounters must be stored already."""
        if not self.keys:
            return
        numbers = count(1)
        for batch in self.spool.batches(self.keys):
            for entry, place in batch:
                entry.campaign, entry.number = campaign, next(numbers)
                entry.encounter = None if place is None else self.encounters[place]
            CampaignEntry.objects.bulk_create(entry for entry, _ in batch)
        counts = {"length": len(self.keys), "revision": 1, "open_revision": 1, "has_news": self.has_news}
        CampaignLog.objects.update_or_create(campaign=campaign, defaults=counts)


def announced(log: Iterable[CampaignEntry]) -> list[tuple[str, CampaignEntry]]:
    """The entries that name a handout, each with its key."""
    rows = ((data_of(row), row) for row in log if row.kind == HandedOut.kind)
    return [(data.handout, row) for data, row in rows if isinstance(data, HandedOut) and data.handout]
