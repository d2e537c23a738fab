import logging
from collections.abc import Iterator
from functools import cached_property
from typing import Any, Self

import msgspec
from django.conf import settings
from django.db import models
from django.utils import timezone

from characters import deltas
from characters.models.hero import Hero
from rules.engine.core.refusal import Refused
from rules.engine.core.sheet_changes import SheetChange
from weghero_site.common.live import REQUEST_ID_LENGTH

REVISION_FORMAT = 2
_ROWS_AT_ONCE = 50
logger = logging.getLogger(__name__)


class DamagedVersion(Refused):
    """What is stored for a revision fails its checksum, or has lost its base."""


class RevisionContent(msgspec.Struct, frozen=True):
    """What a revision stores, as JSON."""

    document: msgspec.Raw
    prices: dict[str, int] = {}  # line → cost, for comparison only


class RevisionQuerySet(models.QuerySet["Revision"]):
    def with_bases(self) -> Self:
        """Brings each one's base along, so that reading its content takes no further query."""
        base = Revision.objects.filter(hero=models.OuterRef("hero"), number=models.OuterRef("base"))
        return self.annotate(stored_base=models.Subquery(base.values("stored")))

    def in_order(self) -> Iterator["Revision"]:
        """Walks whole histories, hero by hero, in one query and in little memory."""
        whole = None
        for revision in self.order_by("hero_id", "number").iterator(_ROWS_AT_ONCE):
            if revision.base == revision.number:
                whole = revision
            elif whole and (whole.hero_id, whole.number) == (revision.hero_id, revision.base):
                revision.stored_base = whole.stored
            yield revision


class Revision(models.Model):
    """A hero as one change left it. Never altered."""

    class Kind(models.TextChoices):
        CREATED = "created"
        EDIT = "edit"
        UNDO = "undo"
        REDO = "redo"
        RESTORE = "restore"
        RULING = "ruling"  # the GM's experience or waivers, which the builder's Undo passes over
        MOVED = "moved"  # to another campaign, preset or owner
        REPRICED = "repriced"

    hero = models.ForeignKey(Hero, models.CASCADE, related_name="revisions", db_index=False)
    number = models.PositiveIntegerField()
    format = models.PositiveSmallIntegerField(default=REVISION_FORMAT)
    kind = models.CharField(max_length=10, choices=Kind)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    signed = models.CharField(max_length=150, blank=True)  # the author's name, if it came in a campaign file
    request_id = models.CharField(max_length=REQUEST_ID_LENGTH, blank=True)
    made = models.DateTimeField(default=timezone.now)
    portrait_tag = models.CharField(max_length=16, blank=True)
    changes = models.JSONField(default=list)
    total = models.IntegerField(default=0)
    base = models.PositiveIntegerField()  # the number of the whole copy that it is stored against, or its own
    stored = models.BinaryField()  # its RevisionContent, from `deltas.WholeCopy`

    objects = RevisionQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["hero", "number"], name="one_revision_per_number")]
        indexes = [models.Index(fields=["hero", "request_id"])]

    def __str__(self) -> str:
        return f"Revision {self.number}"

    def read_changes(self) -> list[SheetChange]:
        return msgspec.convert(self.changes, list[SheetChange])

    @cached_property
    def stored_base(self) -> bytes | memoryview | None:
        rows = Revision.objects.filter(hero=self.hero_id, number=self.base)
        return rows.values_list("stored", flat=True).first()

    def content(self) -> RevisionContent:
        """Raises DamagedVersion rather than give anything but what was stored."""
        try:
            base = b"" if self.base == self.number else deltas.expanded_whole(bytes(self.stored_base or b""))
            return msgspec.json.decode(deltas.expanded(bytes(self.stored), base), type=RevisionContent)
        except deltas.BadDelta:
            logger.error("Version %s of hero %s is damaged in the database.", self.number, self.hero_id)
            raise DamagedVersion(
                f"Version {self.number} of {self.hero} is damaged in the database. "
                "Tell the admin, whose backups may have it whole."
            ) from None

    @property
    def document_json(self) -> msgspec.Raw:
        return self.content().document

    @property
    def document(self) -> dict[str, Any]:
        document: dict[str, Any] = msgspec.json.decode(self.document_json)
        return document
