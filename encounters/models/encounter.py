"""A fight, its journal, and the link that shows it on a TV."""

import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from characters.models import Campaign
from characters.models.campaign import new_token
from encounters.storage.stored import FORMAT
from weghero_site.live import REQUEST_ID_LENGTH


def new_turn_token() -> str:
    return secrets.token_hex(8)


class Encounter(models.Model):
    """A fight's snapshot. Only `encounters.storage.journal` changes it."""

    class Phase(models.TextChoices):
        PREPARED = "prepared"
        RUNNING = "running"
        OVER = "over"

    class Shelf(models.TextChoices):
        NONE = ""
        PAUSED = "paused"
        ARCHIVE = "archive"
        BIN = "bin"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=100)
    shelf = models.CharField(max_length=10, choices=Shelf, blank=True)
    system = models.CharField(max_length=20)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    snapshot = models.TextField()
    pause = models.TextField(blank=True)  # a command that waits for real dice

    head = models.PositiveIntegerField(default=0)  # the last entry in force; later ones are undone
    tip = models.PositiveIntegerField(default=0)  # the last entry that redo can reach
    turn = models.CharField(max_length=16, default=new_turn_token)
    revision = models.PositiveIntegerField(default=0)
    views = models.TextField(blank=True)  # each other seat's own revision and turn: see `storage.seats`

    # Copied from the snapshot, for lists.
    phase = models.CharField(max_length=10, choices=Phase, default=Phase.PREPARED)
    round = models.PositiveIntegerField(default=0)  # as players know it
    updated = models.DateTimeField(default=timezone.now)
    played = models.DateTimeField(default=timezone.now)  # the GM's last change that players saw

    class Meta:
        ordering = ["-updated", "-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("encounters:tracker", args=[self.pk])


class JournalEntry(models.Model):
    """One command: what it rolled and caused, and the parts of the fight before and after it."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="entries")
    number = models.PositiveIntegerField()
    format = models.PositiveSmallIntegerField(default=FORMAT)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    made = models.DateTimeField(default=timezone.now)
    story = models.TextField()
    before = models.TextField()
    after = models.TextField()
    public = models.BooleanField()  # whether the whole table saw any of it
    seen_by = models.TextField(blank=True)  # if not, the players who did: " 4 17 "

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "number"], name="one_entry_per_number")]
        verbose_name_plural = "journal entries"

    def __str__(self) -> str:
        return f"Entry {self.number}"


class Receipt(models.Model):
    """A request that has been applied, so that its retry is not."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="+", db_index=False)
    request_id = models.CharField(max_length=REQUEST_ID_LENGTH)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "request_id"], name="one_receipt")]

    def __str__(self) -> str:
        return self.request_id


class Screen(models.Model):
    """A link that shows a campaign's fight on a TV, to anyone who holds it."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)

    def __str__(self) -> str:
        return f"Screen for {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("encounters:screen", args=[self.token])
