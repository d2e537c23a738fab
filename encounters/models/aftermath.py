"""What a fight leaves on the heroes who were in it."""

from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q

from characters.models import Campaign, Hero
from encounters.models.encounter import Encounter
from encounters.stored import FORMAT


class CarriedQuerySet(models.QuerySet["Carried"]):
    def standing(self) -> Self:
        """A choice lapses while its fight's end is undone."""
        return self.filter(Q(encounter=None) | Q(encounter__phase=Encounter.Phase.OVER))

    def deciding(self) -> Self:
        """Each hero's latest of these, unless it leaves them unhurt."""
        later = self.filter(campaign=OuterRef("campaign"), hero=OuterRef("hero"), pk__gt=OuterRef("pk"))
        return self.exclude(Exists(later)).exclude(words="")

    def in_force(self) -> Self:
        return self.standing().deciding()


class Carried(models.Model):
    """The GM's choice after a fight: that a hero keeps the condition in which they left it, or heals."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    hero = models.ForeignKey(Hero, models.CASCADE, related_name="+")
    # Release 0.1.0 did not record it.
    encounter = models.ForeignKey(Encounter, models.CASCADE, null=True, blank=True, related_name="carried")
    format = models.PositiveSmallIntegerField(default=FORMAT)
    condition = models.TextField(blank=True)  # copied at each end of the fight; blank if they heal
    words = models.TextField(blank=True)  # what it comes to, such as "Wounded twice"

    objects = CarriedQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "hero"], name="one_choice_per_fight")]

    def __str__(self) -> str:
        return self.words


class Payment(models.Model):
    """The Hero Points that a hero spent in one fight, and how many of them are off the sheet."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="payments")
    hero = models.ForeignKey(Hero, models.CASCADE, related_name="+")
    # Either is below 0 if they gained more than they spent.
    spent = models.BigIntegerField(default=0)  # copied from the snapshot at each write, for sums
    paid = models.BigIntegerField(default=0)
    # What the sheet really lost, which is less if it ran out. An earlier release did not record it.
    taken = models.BigIntegerField(null=True)
    # Under release 0.1.0 it may have been settled by hand, so until it is paid the hero has no less for it.
    optional = models.BooleanField(default=False)
    # The GM charges nothing for what it owes. Like a carried wound, that lapses while the end is undone.
    waived = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "hero"], name="one_payment_per_fight")]

    def __str__(self) -> str:
        return f"{self.paid} of {self.spent} Hero Points"

    @property
    def owed(self) -> int:
        return self.spent - self.paid
