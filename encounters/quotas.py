"""How many encounters and journal entries can be made. See `characters.quotas`."""

from typing import Any

from django.db.models.signals import pre_save
from django.dispatch import receiver

from characters.quotas import is_new, require_room
from encounters.campaign_file.shapes import MAX_ENCOUNTERS
from encounters.models import Encounter, JournalEntry
from weghero_site.common.errors import QuotaReached

MAX_ENTRIES = 100_000


@receiver(pre_save, sender=Encounter)
def _encounter(instance: Encounter, raw: bool, **_: Any) -> None:
    if is_new(instance, raw):
        words = "A campaign holds {} encounters, counting its archive and bin. Start another campaign."
        require_room(instance.campaign.encounters.all(), MAX_ENCOUNTERS, words)


@receiver(pre_save, sender=JournalEntry)
def _entry(instance: JournalEntry, raw: bool, **_: Any) -> None:
    if is_new(instance, raw) and instance.number > MAX_ENTRIES:
        raise QuotaReached(f"A fight’s log holds {MAX_ENTRIES:,} entries. Carry on in a new encounter.")
