"""What was chosen in the turn panel, kept for when play comes back to that action."""

from django.conf import settings
from django.db import models

from encounters.models.encounter import Encounter


class SentPlan(models.Model):
    """The choices last sent for one action of one combatant. The fight never depends on them."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="+", db_index=False)
    action = models.TextField()  # `TurnChoices.key`
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    choices = models.JSONField()  # the values of each of the panel's fields
    fallen = models.JSONField()  # the targets who were down already

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "action"], name="one_plan_per_action")]

    def __str__(self) -> str:
        return self.action
