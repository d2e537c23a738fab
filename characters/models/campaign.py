import secrets
from datetime import datetime, timedelta
from typing import Self

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

DEFAULT_SYSTEM = "weghero"  # the columns' default, which the first migration fixed
INVITATION_LIFE = timedelta(days=14)
MAX_CAMPAIGN_NAME = 100


class Campaign(models.Model):
    name = models.CharField(max_length=MAX_CAMPAIGN_NAME)
    system = models.CharField(max_length=20, default=DEFAULT_SYSTEM)
    # As the `campaign` object of the system's character files. A key that is absent has its default.
    options = models.JSONField(default=dict, blank=True)
    archived = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("characters:campaign", args=[self.pk])

    @property
    def stored_options(self) -> object:
        return self.options

    def set_options(self, options: msgspec.Struct) -> None:
        self.options = msgspec.json.decode(msgspec.json.encode(options))


class Membership(models.Model):
    class Role(models.TextChoices):
        GM = "gm", "GM"
        PLAYER = "player", "Player"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    joined = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_per_campaign")]

    def __str__(self) -> str:
        return f"{self.user} in {self.campaign}"

    @property
    def is_gm(self) -> bool:
        return self.role == self.Role.GM


class Succession(models.Model):
    """A GM's offer of their campaign to one of its players, until it is accepted."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="succession")
    to = models.OneToOneField(Membership, models.CASCADE, related_name="succession")
    gm_stays = models.BooleanField()
    gm_keeps_copies = models.BooleanField()

    def __str__(self) -> str:
        return f"Offer to {self.to}"


def new_token() -> str:
    return secrets.token_urlsafe(16)


def new_expiry() -> datetime:
    return timezone.now() + INVITATION_LIFE


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> Self:
        return self.filter(revoked=False, expires__gt=timezone.now()).exclude(campaign__archived=True)


class Invitation(models.Model):
    """A link that lets anyone who holds it make an account, and join the campaign if it has one."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, blank=True, related_name="invitations")
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    expires = models.DateTimeField(default=new_expiry)
    revoked = models.BooleanField(default=False)

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Invitation to {self.campaign or 'WEG HERO'}"

    def get_absolute_url(self) -> str:
        return reverse("characters:join", args=[self.token])
