"""What a GM decides about heroes: approval, experience and waivers."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from characters.models.campaign import Campaign
from characters.models.hero import Hero
from characters.models.revision import Revision
from weghero_site.common.live import REQUEST_ID_LENGTH


class Review(models.Model):
    """One step between a player and the GM, about the hero as it was at one revision.

    It is never altered, though `referrals.refer` replaces one of its own that is still waiting.
    """

    class Step(models.TextChoices):
        SENT = "sent", "Sent for approval"
        APPROVED = "approved", "Approved"
        RETURNED = "returned", "Sent back"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="reviews")
    hero = models.ForeignKey(Hero, models.CASCADE, related_name="reviews")
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    step = models.CharField(max_length=10, choices=Step)
    note = models.TextField(blank=True)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    signed = models.CharField(max_length=150, blank=True)  # their name, if it came in a campaign file
    made = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.hero}: {self.get_step_display()}"


class Award(models.Model):
    """Experience given to some heroes at once. Its game's ledger adds up each one's."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="awards")
    heroes = models.ManyToManyField(Hero, through="Share", related_name="awards")
    points = models.PositiveSmallIntegerField()
    note = models.TextField(blank=True)
    taken_back = models.BooleanField(default=False)
    request_id = models.CharField(max_length=REQUEST_ID_LENGTH)
    made = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-made", "-pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "request_id"], name="one_award_per_request")
        ]

    def __str__(self) -> str:
        return f"{self.points} experience"


class Share(models.Model):
    """One hero's part in an award. It stays with the campaign while the hero is away."""

    award = models.ForeignKey(Award, models.CASCADE, related_name="shares")
    hero = models.ForeignKey(Hero, models.CASCADE, related_name="shares")
    points = models.PositiveSmallIntegerField(default=0)  # the award's, less any that release 0.1.0 lost

    class Meta:
        db_table = "characters_award_heroes"
        unique_together = [("award", "hero")]

    def __str__(self) -> str:
        return f"{self.hero} +{self.points}"


class WaivedCap(models.Model):
    """A cap that one campaign's GM has lifted for one hero."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    hero = models.ForeignKey(Hero, models.CASCADE, related_name="waived_caps")
    waiver = models.CharField(max_length=20)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "hero", "waiver"], name="one_waiver")]

    def __str__(self) -> str:
        return f"{self.hero}: {self.waiver}"
