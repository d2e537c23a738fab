import secrets
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from msgspec import Raw

from characters.models.campaign import DEFAULT_SYSTEM, Campaign, Membership
from weghero_site.accounts.models import User
from weghero_site.common.fast_json import FastJSONField, LazyJSONField, text_of


def new_reference() -> str:
    return secrets.token_hex(12)


class HeroQuerySet(models.QuerySet["Hero"]):
    def visible_to(self, user: User | int) -> Self:
        """The user's own heroes, and all in the campaigns that they run. Whoever sees a sheet may edit it."""
        runs = Membership.objects.filter(user=user, role=Membership.Role.GM).values("campaign_id")
        return self.filter(models.Q(owner=user) | models.Q(campaign_id__in=runs))

    def in_play(self) -> Self:
        return self.filter(archived=False, binned=False)


class Hero(models.Model):
    """Any character. Only `characters.heroes.writing` stores a change to one."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="heroes")
    campaign = models.ForeignKey(Campaign, models.SET_NULL, null=True, blank=True, related_name="heroes")
    system = models.CharField(max_length=20, default=DEFAULT_SYSTEM)
    # What another hero's power names to link to this sheet. Unlike the row's id, it can travel in a file.
    reference = models.CharField(max_length=32, unique=True, default=new_reference, editable=False)
    name = models.CharField(max_length=200)  # the document's, for sorting
    document = LazyJSONField()
    preset = models.JSONField(default=dict, blank=True)  # the options that count while it has no campaign
    gms_own = models.BooleanField("the GM’s own", default=False)  # no budget, and hidden from players
    archived = models.BooleanField(default=False)
    binned = models.BooleanField(default=False)
    portrait_tag = models.CharField(max_length=16, blank=True)  # changes with the picture; blank for none

    revision = models.PositiveIntegerField(default=0)
    handed_over = models.PositiveIntegerField(default=0)  # revisions before this one were the GM's secret
    prices = FastJSONField(default=dict, blank=True)  # those of the latest revision
    repriced = models.JSONField(default=list, blank=True)  # price changes that nobody has yet dismissed
    import_flags = models.JSONField(default=list, blank=True)  # what its import left to check
    undo_stacks = FastJSONField(default=dict, blank=True)  # user's id → {"undo": [revision…], "redo": […]}
    updated = models.DateTimeField(default=timezone.now)

    objects = HeroQuerySet.as_manager()

    class Meta:
        ordering = ["name", "pk"]
        verbose_name_plural = "heroes"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("characters:hero", args=[self.pk])

    def portrait_url(self) -> str:
        if not self.portrait_tag:
            return ""
        return reverse("characters:portrait", args=[self.pk], query={"v": self.portrait_tag})

    @property
    def document_json(self) -> Raw:
        return text_of(self, "document")

    @property
    def flags_left(self) -> int:
        return sum(not flag.get("done") for flag in self.import_flags)

    @property
    def stored_options(self) -> object:
        return self.campaign.options if self.campaign else self.preset


class Portrait(models.Model):
    hero = models.OneToOneField(Hero, models.CASCADE, primary_key=True, related_name="portrait")
    image = models.BinaryField()
    content_type = models.CharField(max_length=40)

    def __str__(self) -> str:
        return f"Portrait of {self.hero}"


class FormerPortrait(models.Model):
    """A portrait that was replaced or removed, kept for Undo and Restore. It is never served."""

    hero = models.ForeignKey(Hero, models.CASCADE, related_name="former_portraits")
    tag = models.CharField(max_length=16)
    image = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["hero", "tag"], name="one_former_portrait_per_tag")]

    def __str__(self) -> str:
        return f"Former portrait of {self.hero}"
