"""Storing a file's characters, in two steps: all the checking comes first, and holds no lock."""

import dataclasses
import secrets
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec
from django.utils import timezone
from msgspec import Raw
from msgspec.structs import replace

from characters import deltas
from characters.heroes.portraits import replace_portrait, store_portrait
from characters.heroes.revisions import moves
from characters.models import Campaign, Hero, Review, Revision
from characters.models.revision import RevisionContent
from characters.packing.shapes import (
    NO_DOCUMENT,
    PackedAuthorship,
    PackedAward,
    PackedCharacter,
    PackedRevision,
    Rename,
    TooLarge,
    check_text,
    in_the_past,
    limit_passed,
)
from characters.packing.streams import Rows
from characters.pictures import PORTRAIT, SIDE, re_encoded
from characters.systems import plugin_of
from characters.systems.base import AnyCharacterPlugin
from rules.engine.core.refusal import Unreadable
from weghero_site.accounts.models import User
from weghero_site.common.spool import Spool


@dataclass(frozen=True, slots=True)
class CheckedCharacter:
    """A character with its portraits written afresh. Its versions wait in a spool, under these keys."""

    packed: PackedCharacter
    revisions: Sequence[int]  # each a PackedRevision with no document, its base's number, and what to store
    latest: int  # a whole PackedRevision


def check_sizes(characters: Iterable[PackedCharacter]) -> None:
    """Refuses deltas that would expand past the limits, without expanding any."""
    in_all = 0
    for character in characters:
        with suppress(
            msgspec.DecodeError, Unreadable, deltas.BadDelta
        ):  # `checked_character` stops there too
            sizes = (deltas.size_of(each.delta) for each in _history(character) if each.delta)
            for size in sizes:
                if limit := limit_passed(size, in_all := in_all + size):
                    raise TooLarge(limit)


def _history(packed: PackedCharacter) -> Rows[PackedRevision]:
    return Rows(packed.history, PackedRevision, "history")


def checked_character(
    packed: PackedCharacter,
    plugin: AnyCharacterPlugin,
    options: object,
    rename: Rename,
    gm: User,
    spool: Spool,
) -> CheckedCharacter:
    """Checks a character, by reading its documents and portraits and writing them afresh.

    It is the GM's until assigned, and its history says whose it was.
    """
    history, unpack = _history(packed), plugin.unpacker(packed.entries, options, rename)
    if not (packed.key and history):
        raise Unreadable("It has no key, or no versions.")
    whole, keys, number = deltas.WholeCopy(), array("q"), 0
    reviewed = {review.revision for review in packed.reviews}

    def keep(version: PackedRevision) -> None:
        stored = whole.store(
            version.number, msgspec.json.encode(RevisionContent(version.document, version.prices))
        )
        keys.append(spool.put((replace(version, document=NO_DOCUMENT, prices={}), whole.number, stored)))

    for place, version in enumerate(_expanded(history), 1):
        if version.number <= number:
            raise Unreadable("Its versions are out of order.")
        if version.portrait > len(packed.earlier_portraits):
            raise Unreadable("It has a version whose portrait is not there.")
        reviewed.discard(number := version.number)
        document = unpack(version.document, place == len(history))
        keep(latest := replace(version, document=Raw(msgspec.json.encode(document))))
    if reviewed:
        raise Unreadable("It has an approval of a version that is not there.")
    if packed.player and packed.player != str(gm):
        changes, kind = tuple(moves({"Owner": packed.player}, {"Owner": str(gm)})), Revision.Kind.MOVED
        keep(
            latest := replace(
                latest, number=number + 1, kind=kind, changes=changes, by_gm=True, made=timezone.now()
            )
        )
    checked = replace(
        packed,
        key=rename(packed.key),
        handed_over=min(packed.handed_over, number),
        portrait=_checked_picture(packed.portrait),
        earlier_portraits=tuple(map(_checked_picture, packed.earlier_portraits)),
    )
    return CheckedCharacter(checked, keys, spool.put(latest))


def _expanded(history: Iterable[PackedRevision]) -> Iterator[PackedRevision]:
    before = b""
    for version in history:
        if bool(version.delta) == bool(version.document):
            raise Unreadable(f"Version {version.number} must have either a document or a delta.")
        if version.delta:
            try:
                before = deltas.expanded(version.delta, before)
            except deltas.BadDelta:
                raise Unreadable(
                    f"Version {version.number} does not follow from the one before it."
                ) from None
            check_text(before)
            content = msgspec.json.decode(before, type=RevisionContent)
            version = replace(version, document=content.document, prices=content.prices, delta=b"")
        yield version


def _checked_picture(image: bytes) -> bytes:
    return image and re_encoded(image, dataclasses.replace(PORTRAIT, most_pixels=4 * SIDE * SIDE))


def store_character(checked: CheckedCharacter, campaign: Campaign, gm: User, spool: Spool) -> Hero:
    packed, latest = checked.packed, spool.get(checked.latest)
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
    for batch in spool.batches(checked.revisions):
        Revision.objects.bulk_create(
            Revision(
                hero=hero,
                number=each.number,
                kind=each.kind,
                portrait_tag=tags[each.portrait],
                changes=msgspec.to_builtins(each.changes),
                total=each.total,
                base=base,
                stored=stored,
                **_signature(each, "author", gm),
            )
            for each, base, stored in batch
        )
    reviewed = hero.revisions.filter(number__in={each.revision for each in packed.reviews})
    ids = dict(reviewed.values_list("number", "pk"))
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
