from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse

from characters.models.campaign import new_token
from characters.models.hero import Hero


class ShareLinkQuerySet(models.QuerySet["ShareLink"]):
    def in_force(self) -> Self:
        """A link is its maker's word alone, so it lapses when the hero becomes someone else's."""
        return self.filter(made_by=models.F("hero__owner"))


class ShareLink(models.Model):
    """A link that shows one sheet, read-only, to anyone who holds it."""

    hero = models.OneToOneField(Hero, models.CASCADE, related_name="+")
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)

    objects = ShareLinkQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Link to {self.hero}"

    def get_absolute_url(self) -> str:
        return reverse("characters:shared_sheet", args=[self.token])
