"""Every change to a campaign's log: lock its row, change entries, and count what each seat saw change."""

import json
from collections.abc import Callable
from copy import copy
from functools import cached_property
from typing import TypeVar

from django.db import transaction

from characters.models import Campaign, Membership
from encounters import stored
from encounters.campaign_log.kind import Kind
from encounters.campaign_log.readers import TV, Reader, players_in, reader_of
from encounters.campaign_log.reading import data_of, seen
from encounters.models import CampaignEntry, CampaignLog, Encounter, LogReceipt
from rules.engine.core.refusal import Refused
from weghero_site.accounts.models import User
from weghero_site.common.errors import QuotaReached

K = TypeVar("K", bound=Kind)

MAX_LOG_ENTRIES = 100_000
GONE = "That is no longer in the log."
ARCHIVED = "This campaign is in the archive, so its log can only be read."


class LockedLog:
    """A hold on a campaign's log, inside a transaction. `write` makes one for a member."""

    def __init__(self, campaign: Campaign, author: User | None, reader: Reader) -> None:
        self.campaign, self.author, self.reader = campaign, author, reader
        self.row, _ = CampaignLog.objects.select_for_update(no_key=True).get_or_create(campaign=campaign)

    @property
    def is_full(self) -> bool:
        return self.row.length >= MAX_LOG_ENTRIES

    def add(self, data: Kind, *, secret: bool = False, encounter: Encounter | None = None) -> CampaignEntry:
        if secret:
            self.require_gm()
        if self.is_full:
            words = f"A campaign’s log holds {MAX_LOG_ENTRIES:,} entries. Carry on in a new campaign."
            raise QuotaReached(words)
        self.row.length += 1
        entry = CampaignEntry(
            campaign=self.campaign,
            number=self.row.length,
            author=self.author,
            signed=self.author.username if self.author else "",
            secret=secret,
            encounter=encounter,
        )
        fill(entry, data)
        entry.save()
        self._count(None, entry)
        return entry

    def find(self, key: str, kind: type[K]) -> tuple[CampaignEntry, K]:
        """An entry that the writer sees and that is in force, with the whole of its data."""
        entry = self._seen(key)
        data = data_of(entry)
        if entry.removed or not isinstance(data, kind):
            raise Refused(GONE)
        return entry, data

    def change(self, entry: CampaignEntry, data: Kind | None = None, **columns: bool) -> None:
        """Gives an entry new data, or sets `secret` or `removed`. The caller has checked who may."""
        before = copy(entry)
        if data is not None:
            fill(entry, data)
        for name, value in columns.items():
            setattr(entry, name, value)
        entry.save()
        self._count(before, entry)

    def remove(self, key: str) -> None:
        entry = self._own(key)
        if not entry.removed:
            self.change(entry, removed=True, removed_by_gm=self.reader.gm)

    def restore(self, key: str) -> None:
        self.change(self._own(key), removed=False, removed_by_gm=False)

    def reveal(self, key: str) -> None:
        self.require_gm()
        self.change(self._seen(key), secret=False)

    def stop_waiting(self) -> None:
        """Closes whatever is still unanswered, for when the story moves on."""
        for entry in self.campaign.log_entries.filter(waiting=True):
            self.change(entry, data_of(entry).lapsed())

    def erase(self, entry: CampaignEntry) -> None:
        """Deletes an entry for good, as when what it tells of has been undone."""
        self._count(entry, None)
        entry.delete()

    def touch(self, *, everyone: bool = False) -> None:
        """Redraws the GM's Table page, or everyone's and the TV, for a change that is in no entry."""
        self.row.revision += 1
        self.row.open_revision += everyone
        self.row.save()

    def require_gm(self) -> None:
        if not self.reader.gm:
            raise Refused("Only the GM can do that.")

    def _seen(self, key: str) -> CampaignEntry:
        entry = self.campaign.log_entries.filter(key=key).first() if key.isalnum() else None
        if entry is None or seen(entry, self.reader) is None:
            raise Refused(GONE)
        return entry

    def _own(self, key: str) -> CampaignEntry:
        entry = self._seen(key)
        if entry.author_id != self.reader.user:
            self.require_gm()
        return entry

    @cached_property
    def _players(self) -> list[Reader]:
        return players_in(self.campaign.pk)

    def _count(self, before: CampaignEntry | None, after: CampaignEntry | None) -> None:
        """A seat's revision moves only if what it sees does, so that polling betrays no secret."""

        def differs(reader: Reader) -> bool:
            return (seen(before, reader) if before else None) != (seen(after, reader) if after else None)

        if everyone := differs(TV):
            self.row.has_news |= bool(after and seen(after, TV))
        else:
            own = json.loads(self.row.own_revisions)
            for player in filter(differs, self._players):
                own[str(player.user)] = own.get(str(player.user), 0) + 1
            self.row.own_revisions = json.dumps(own)
        self.touch(everyone=everyone)


def fill(entry: CampaignEntry, data: Kind) -> None:
    entry.kind, entry.format, entry.data = data.kind, stored.FORMAT, stored.dump(data)
    entry.waiting = data.waiting()


@transaction.atomic
def write(member: Membership, change: Callable[[LockedLog], object], *, request_id: str = "") -> None:
    """Makes a change whole or not at all. Raises Refused. A `request_id` seen before changes nothing."""
    log = LockedLog(member.campaign, member.user, reader_of(member))
    if request_id:
        _, new = LogReceipt.objects.get_or_create(campaign=member.campaign, request_id=request_id)
        if not new:
            return
    if member.campaign.archived:
        raise Refused(ARCHIVED)
    change(log)


@transaction.atomic
def touch(campaign: Campaign, *, everyone: bool = False) -> None:
    """See `LockedLog.touch`."""
    LockedLog(campaign, None, TV).touch(everyone=everyone)
