"""Packing characters for a file. No account's id goes, and nothing that the GM could not read here."""

import re
from typing import Any

import msgspec

from characters.heroes.flags import ImportFlag
from characters.heroes.history import revisions_for
from characters.heroes.portraits import portrait_of
from characters.models import Campaign, Hero, Review, Revision
from characters.packing.shapes import (
    MAX_AMOUNT,
    PackedAward,
    PackedCharacter,
    PackedReview,
    PackedRevision,
    Rename,
)
from characters.systems import plugin_of
from rules.engine.core.sheet_changes import SheetChange
from weghero_site.accounts.models import User

_NO_CAMPAIGN = re.compile(r"none( \(\d+ points\))?")


def pack_character(hero: Hero, gm: User, rename: Rename) -> PackedCharacter:
    plugin, history = plugin_of(hero), _history(hero, gm)
    documents, entries = plugin.packed(hero, [plugin.read(each.document) for each in history], rename)
    numbers = {each.pk: each.number for each in history}
    earlier = _earlier_portraits(hero, history)
    places = {tag: place for place, tag in enumerate(earlier, 1)}

    def signature(person: User | None, row: Revision | Review) -> dict[str, Any]:
        return {"made": row.made, "by": str(person or row.signed), "by_gm": person == gm}

    return PackedCharacter(
        key=rename(hero.reference),
        player="" if hero.owner == gm else str(hero.owner),
        gms_own=hero.gms_own,
        archived=hero.archived,
        binned=hero.binned,
        handed_over=hero.handed_over,
        portrait=portrait_of(hero),
        earlier_portraits=tuple(earlier.values()),
        entries=entries,
        repriced=msgspec.convert(hero.repriced, tuple[SheetChange, ...]),
        flags=msgspec.convert(hero.import_flags, tuple[ImportFlag, ...]),
        reviews=tuple(
            PackedReview(
                revision=numbers[each.revision_id],
                step=Review.Step(each.step),
                note=each.note,
                **signature(each.by, each),
            )
            for each in hero.reviews.filter(campaign=hero.campaign).select_related("by")
            if each.revision_id in numbers
        ),
        history=tuple(
            PackedRevision(
                number=each.number,
                kind=Revision.Kind(each.kind),
                document=document,
                changes=tuple(each.read_changes()),
                total=max(-MAX_AMOUNT, min(each.total, MAX_AMOUNT)),
                prices=each.content().prices,
                portrait=places.get(each.portrait_tag, 0),
                **signature(each.author, each),
            )
            for each, document in zip(history, documents, strict=True)
        ),
    )


def _history(hero: Hero, gm: User) -> list[Revision]:
    """The revisions that travel. They start when the hero last left another campaign."""
    history = list(revisions_for(hero, gm).select_related("author").with_bases().order_by("number"))
    for at, revision in reversed(list(enumerate(history))):
        moves = revision.read_changes() if revision.kind == Revision.Kind.MOVED else []
        left = [detail.was for change in moves if change.name == "Campaign" for detail in change.details]
        if any(was != str(hero.campaign) and not _NO_CAMPAIGN.fullmatch(was) for was in left):
            revision.kind, revision.changes = Revision.Kind.CREATED, []
            return history[at:]
    return history


def _earlier_portraits(hero: Hero, history: list[Revision]) -> dict[str, bytes]:
    """The former portraits of the versions that travel, by tag."""
    tags = dict.fromkeys(each.portrait_tag for each in history if each.portrait_tag != hero.portrait_tag)
    images = dict(hero.former_portraits.filter(tag__in=tags).values_list("tag", "image"))
    return {tag: bytes(images.get(tag, b"")) for tag in tags}


def pack_awards(campaign: Campaign, rename: Rename) -> tuple[PackedAward, ...]:
    return tuple(
        PackedAward(
            made=award.made,
            points=award.points,
            to=tuple(
                rename(hero.reference) for hero in award.heroes.all() if hero.campaign_id == campaign.pk
            ),
            note=award.note,
            taken_back=award.taken_back,
        )
        for award in campaign.awards.prefetch_related("heroes").order_by("pk")
    )
