"""What a fight leaves on the heroes who were in it."""

from django.db import models

from characters.models import Campaign, Hero
from encounters.storage.stored import FORMAT


class Carried(models.Model):
    """The condition in which a hero left a fight, kept for the next by the GM's choice."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    hero = models.ForeignKey(Hero, models.CASCADE, related_name="+")
    format = models.PositiveSmallIntegerField(default=FORMAT)
    condition = models.TextField()
    words = models.TextField()  # what it comes to, such as "Wounded twice"

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "hero"], name="one_carried_condition")]

    def __str__(self) -> str:
        return self.words
