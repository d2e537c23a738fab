"""What a GM decides about heroes: approval and experience."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from characters.models.campaign import Campaign
from characters.models.hero import Hero, Revision
from weghero_site.live import REQUEST_ID_LENGTH


class Review(models.Model):
    """One step between a player and the GM, about the hero as it was at one revision. Never altered."""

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
    """Experience given to some heroes at once. Each hero's running total is in its own document."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="awards")
    heroes = models.ManyToManyField(Hero, related_name="awards")
    points = models.PositiveSmallIntegerField()
    note = models.TextField(blank=True)
    taken_back = models.BooleanField(default=False)
    request_id = models.CharField(max_length=REQUEST_ID_LENGTH)
    made = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "request_id"], name="one_award_per_request")
        ]

    def __str__(self) -> str:
        return f"{self.points} experience"
