"""Packing characters for a file. No account's id goes, and nothing that the GM could not read here."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import msgspec
from django.db.models import F
from msgspec import Raw
from msgspec.structs import replace

from characters import deltas
from characters.heroes.flags import ImportFlag
from characters.models import Campaign, FormerPortrait, Hero, Portrait, Review, Revision, Share
from characters.models.revision import RevisionContent
from characters.packing import shapes
from characters.packing.shapes import (
    MAX_AMOUNT,
    NO_DOCUMENT,
    PackedAward,
    PackedCharacter,
    PackedReview,
    PackedRevision,
    Rename,
    TooLarge,
)
from characters.packing.streams import ROWS_AT_ONCE, Pieces, array_of, by_parent, object_of
from characters.systems import plugin_of
from rules.engine.core.sheet_changes import SheetChange
from weghero_site.accounts.models import User

_NO_CAMPAIGN = re.compile(r"none( \(\d+ points\))?")


@dataclass
class _Needs:
    """What a hero's versions need beside them. It is known once they have been written."""

    entries: dict[str, Any] = field(default_factory=dict)  # by key
    portraits: dict[str, int] = field(default_factory=dict)  # each earlier one's place, by tag


class CharacterPacker:
    """Writes a campaign's characters, in as many queries as one would take. Use it within a `snapshot`."""

    def __init__(self, campaign: Campaign, gm: User, rename: Rename) -> None:
        self.campaign, self.gm, self.rename, self.plugin = campaign, gm, rename, plugin_of(campaign)
        self._theirs = {"hero__in": campaign.heroes.values("pk")}
        heroes = campaign.heroes.select_related("owner").defer("document", "prices", "undo_stacks")
        self.heroes = {hero.pk: hero for hero in heroes.order_by("pk")}
        self._arrivals = dict(self._from_other_campaigns())
        self.whole_bytes = 0  # about what the documents come to, if each is written whole
        self._delta_bytes = 0
        links: dict[Hero, set[str]] = {hero: set() for hero in self.heroes.values()}
        for revision in Revision.objects.filter(**self._theirs).defer("changes").in_order():
            if self._travels(revision.hero_id, revision.number, revision.author_id):
                document = bytes(revision.content().document)
                self.whole_bytes += len(document)
                links[self.heroes[revision.hero_id]] |= self.plugin.links_in(document)
        self._pack = self.plugin.packer(campaign, links, rename)

    def _from_other_campaigns(self) -> Iterator[tuple[int, int]]:
        """Each hero and revision that left another campaign, oldest first. A history starts at the last."""
        moves = Revision.objects.filter(**self._theirs, kind=Revision.Kind.MOVED).defer("stored")
        for move in moves.order_by("hero_id", "number").iterator(ROWS_AT_ONCE):
            left = [
                each.was
                for change in move.read_changes()
                if change.name == "Campaign"
                for each in change.details
            ]
            if any(was != str(self.campaign) and not _NO_CAMPAIGN.fullmatch(was) for was in left):
                yield move.hero_id, move.number

    def _travels(self, hero_id: int, number: int, author_id: int | None) -> bool:
        readable = number >= self.heroes[hero_id].handed_over or author_id == self.gm.pk
        return readable and number >= self._arrivals.get(hero_id, 0)

    def characters(self, *, as_deltas: bool) -> Pieces:
        history = Revision.objects.filter(**self._theirs).select_related("author")
        rulings = Review.objects.filter(**self._theirs, campaign=self.campaign).select_related("by")
        rulings = rulings.annotate(number=F("revision__number"), author_id=F("revision__author"))
        with (
            by_parent(history.in_order(), "hero_id") as revisions,
            by_parent(rulings.order_by("hero_id", "pk"), "hero_id") as reviews,
            by_parent(Portrait.objects.filter(**self._theirs).order_by("hero_id"), "hero_id") as portraits,
            by_parent(FormerPortrait.objects.filter(**self._theirs).order_by("hero_id"), "hero_id") as former,
        ):

            def character(hero: Hero) -> Pieces:
                needs = _Needs()
                versions = self._versions(hero, revisions.of(hero.pk), needs)
                return object_of(
                    self._character(hero, next(portraits.of(hero.pk), None)),
                    history=array_of(self._as_deltas(hero, versions) if as_deltas else versions),
                    reviews=array_of(self._reviews(reviews.of(hero.pk))),
                    entries=array_of(needs.entries.values()),
                    earlier_portraits=array_of(_earlier_portraits(former.of(hero.pk), needs)),
                )

            yield from array_of(map(character, self.heroes.values()))

    def _character(self, hero: Hero, portrait: Portrait | None) -> PackedCharacter:
        return PackedCharacter(
            key=self.rename(hero.reference),
            player="" if hero.owner == self.gm else str(hero.owner),
            gms_own=hero.gms_own,
            archived=hero.archived,
            binned=hero.binned,
            handed_over=hero.handed_over,
            portrait=bytes(portrait.image) if portrait else b"",
            repriced=msgspec.convert(hero.repriced, tuple[SheetChange, ...]),
            flags=msgspec.convert(hero.import_flags, tuple[ImportFlag, ...]),
        )

    def _versions(self, hero: Hero, revisions: Iterable[Revision], needs: _Needs) -> Iterator[PackedRevision]:
        for revision in revisions:
            if not self._travels(hero.pk, revision.number, revision.author_id):
                continue
            content, tag = revision.content(), revision.portrait_tag
            document, entries = self._pack(hero, self.plugin.read(content.document))
            needs.entries.update((entry.key, entry) for entry in entries)
            if tag != hero.portrait_tag:
                needs.portraits.setdefault(tag, len(needs.portraits) + 1)
            arrives = revision.number == self._arrivals.get(hero.pk)
            yield PackedRevision(
                number=revision.number,
                kind=Revision.Kind.CREATED if arrives else Revision.Kind(revision.kind),
                document=Raw(msgspec.json.encode(document)),
                changes=() if arrives else tuple(revision.read_changes()),
                total=max(-MAX_AMOUNT, min(revision.total, MAX_AMOUNT)),
                prices=content.prices,
                portrait=needs.portraits.get(tag, 0),
                **self._signature(revision.author, revision),
            )

    def _as_deltas(self, hero: Hero, versions: Iterable[PackedRevision]) -> Iterator[PackedRevision]:
        """The sheet as it stands stays whole, for any program that wants no more."""
        before = b""
        for version in versions:
            if version.number != hero.revision:
                content = msgspec.json.encode(RevisionContent(version.document, version.prices))
                self._delta_bytes += len(content)
                if limit := shapes.limit_passed(len(content), self._delta_bytes):
                    raise TooLarge(limit)
                version = replace(
                    version, document=NO_DOCUMENT, prices={}, delta=deltas.compressed(content, before)
                )
                before = content
            yield version

    def _reviews(self, reviews: Iterable[Any]) -> Iterator[PackedReview]:
        for each in reviews:
            if self._travels(each.hero_id, each.number, each.author_id):
                signature = self._signature(each.by, each)
                yield PackedReview(
                    revision=each.number, step=Review.Step(each.step), note=each.note, **signature
                )

    def _signature(self, person: User | None, row: Revision | Review) -> dict[str, Any]:
        return {"made": row.made, "by": str(person or row.signed), "by_gm": person == self.gm}


def _earlier_portraits(former: Iterable[FormerPortrait], needs: _Needs) -> Iterator[bytes]:
    images = {each.tag: bytes(each.image) for each in former if each.tag in needs.portraits}
    yield from (images.get(tag, b"") for tag in needs.portraits)


def pack_awards(campaign: Campaign, rename: Rename) -> Iterator[PackedAward]:
    held = Share.objects.filter(award__campaign=campaign, hero__campaign=campaign)
    rows = held.order_by("award_id", "hero__name", "hero_id").values_list(
        "award_id", "hero__reference", named=True
    )
    with by_parent(rows, "award_id") as shares:
        for award in campaign.awards.order_by("pk").iterator(ROWS_AT_ONCE):
            yield PackedAward(
                made=award.made,
                points=award.points,
                to=tuple(rename(reference) for _, reference in shares.of(award.pk)),
                note=award.note,
                taken_back=award.taken_back,
            )
