"""Storing a file's characters, in two steps: all the checking comes first, and holds no lock."""

import dataclasses
import secrets
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any

import msgspec
from django.utils import timezone
from msgspec import Raw
from msgspec.structs import replace

from characters.deltas import WholeCopy
from characters.heroes.portraits import replace_portrait, store_portrait
from characters.heroes.revisions import moves
from characters.models import Campaign, Hero, Review, Revision
from characters.models.revision import RevisionContent
from characters.packing.shapes import (
    PackedAuthorship,
    PackedAward,
    PackedCharacter,
    PackedRevision,
    Rename,
    in_the_past,
)
from characters.pictures import PORTRAIT, SIDE, re_encoded
from characters.systems import plugin_of
from characters.systems.base import AnyCharacterPlugin
from rules.engine.core.refusal import Unreadable
from weghero_site.accounts.models import User

_BATCH = 200


def checked_character(
    packed: PackedCharacter, plugin: AnyCharacterPlugin, options: object, rename: Rename
) -> PackedCharacter:
    """Checks a character, by reading its documents and portraits and writing them afresh."""
    numbers = [each.number for each in packed.history]
    if not packed.key or any(later <= earlier for earlier, later in pairwise([0, *numbers])):
        raise Unreadable("Its versions are out of order, or it has no key.")
    if not {review.revision for review in packed.reviews} <= set(numbers):
        raise Unreadable("It has an approval of a version that is not there.")
    if any(each.portrait > len(packed.earlier_portraits) for each in packed.history):
        raise Unreadable("It has a version whose portrait is not there.")
    documents = plugin.unpacked((each.document for each in packed.history), packed.entries, options, rename)
    versions = [Raw(msgspec.json.encode(document)) for document in documents]
    return replace(
        packed,
        key=rename(packed.key),
        handed_over=min(packed.handed_over, numbers[-1]),
        portrait=_checked_picture(packed.portrait),
        earlier_portraits=tuple(map(_checked_picture, packed.earlier_portraits)),
        history=tuple(
            replace(each, document=new) for each, new in zip(packed.history, versions, strict=True)
        ),
    )


def _checked_picture(image: bytes) -> bytes:
    return image and re_encoded(image, dataclasses.replace(PORTRAIT, most_pixels=4 * SIDE * SIDE))


def store_character(packed: PackedCharacter, campaign: Campaign, gm: User) -> Hero:
    """Stores a checked character. It is the GM's until assigned, and its history says whose it was."""
    history = packed.history
    if packed.player and packed.player != str(gm):
        changes = tuple(moves({"Owner": packed.player}, {"Owner": str(gm)}))
        number, kind = history[-1].number + 1, Revision.Kind.MOVED
        history += (
            replace(history[-1], number=number, kind=kind, changes=changes, by_gm=True, made=timezone.now()),
        )
    latest = history[-1]
    document = msgspec.json.decode(latest.document)
    hero = Hero.objects.create(
        owner=gm,
        campaign=campaign,
        system=campaign.system,
        reference=packed.key,
        name=document["name"],
        document=document,
        preset=campaign.options,
        gms_own=packed.gms_own,
        archived=packed.archived,
        binned=packed.binned,
        revision=latest.number,
        handed_over=packed.handed_over,
        prices=latest.prices,
        repriced=msgspec.to_builtins(packed.repriced),
        import_flags=msgspec.to_builtins(packed.flags),
        updated=in_the_past(latest.made),
    )
    tags = _store_portraits(packed, hero)
    whole = WholeCopy()
    for at in range(0, len(history), _BATCH):
        Revision.objects.bulk_create(
            _revision(each, hero, gm, tags[each.portrait], whole) for each in history[at : at + _BATCH]
        )
    ids = dict(hero.revisions.values_list("number", "pk"))
    Review.objects.bulk_create(
        Review(
            campaign=campaign,
            hero=hero,
            revision_id=ids[each.revision],
            step=each.step,
            note=each.note,
            **_signature(each, "by", gm),
        )
        for each in packed.reviews
    )
    return hero


def _store_portraits(packed: PackedCharacter, hero: Hero) -> list[str]:
    """Returns their tags, in the order that the versions number them."""
    earlier = []
    for image in packed.earlier_portraits:
        replace_portrait(hero, image)
        earlier.append(hero.portrait_tag)
    store_portrait(hero, packed.portrait)
    return [hero.portrait_tag, *earlier]


def _revision(packed: PackedRevision, hero: Hero, gm: User, portrait_tag: str, whole: WholeCopy) -> Revision:
    stored = whole.store(packed.number, msgspec.json.encode(RevisionContent(packed.document, packed.prices)))
    return Revision(
        hero=hero,
        number=packed.number,
        kind=packed.kind,
        portrait_tag=portrait_tag,
        changes=msgspec.to_builtins(packed.changes),
        total=packed.total,
        base=whole.number,
        stored=stored,
        **_signature(packed, "author", gm),
    )


def _signature(packed: PackedAuthorship, field: str, gm: User) -> dict[str, Any]:
    """A name is only words here: it never stands for an account that happens to share it."""
    return {"made": in_the_past(packed.made), **({field: gm} if packed.by_gm else {"signed": packed.by})}


def store_awards(awards: Iterable[PackedAward], campaign: Campaign, heroes: Mapping[str, Hero]) -> None:
    """`heroes` are by their keys in the file. Their documents already count the points, and say
    which caps are waived.
    """
    for packed in awards:
        award = campaign.awards.create(
            points=packed.points,
            note=packed.note,
            taken_back=packed.taken_back,
            made=in_the_past(packed.made),
            request_id=secrets.token_hex(8),
        )
        award.heroes.set(
            (heroes[key] for key in packed.to if key in heroes), through_defaults={"points": packed.points}
        )
    for hero in heroes.values():
        plugin_of(campaign).campaign_imported(hero)
