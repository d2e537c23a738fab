"""What fights have left on heroes, in a campaign file. These shapes are stored data.

A fight is named by its place among the file's encounters, from 0.
"""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import Annotated

import msgspec
from django.db.models import F
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from characters.models import Campaign, Hero
from characters.packing.shapes import Amount, Rename
from encounters import stored
from encounters.access import Visitor
from encounters.models import Carried, Encounter, Payment
from encounters.systems import TRACKER_PLUGINS
from encounters.tracker.import_checks import require
from rules.engine.core.limits import Notes, Word

FightIndex = Annotated[int, Meta(ge=0)]


class PackedWounds(Struct, frozen=True, omit_defaults=True):
    character: Word
    condition: Raw  # null if the GM chose that they heal
    words: Notes
    encounter: FightIndex | None = None


class PackedPayment(Struct, frozen=True, omit_defaults=True):
    character: Word
    encounter: FightIndex
    paid: Amount
    optional: bool = False
    waived: bool = False
    taken: Amount | None = None


def pack_wounds(campaign: Campaign, rename: Rename, encounter_ids: Sequence[int]) -> Iterator[PackedWounds]:
    shape, places = TRACKER_PLUGINS[campaign.system].engine.condition_type | None, _places(encounter_ids)
    rows = Carried.objects.filter(campaign=campaign, hero__campaign=campaign)
    for row in rows.annotate(reference=F("hero__reference")).order_by("pk").iterator():
        condition = Raw(stored.dump(stored.load(row.condition or "null", shape, row.format)))
        yield PackedWounds(rename(row.reference), condition, row.words, places.get(row.encounter_id))


def pack_payments(
    campaign: Campaign, rename: Rename, encounter_ids: Sequence[int]
) -> Iterator[PackedPayment]:
    rows = Payment.objects.filter(encounter__campaign=campaign, hero__campaign=campaign)
    made, places = rows.exclude(paid=0, optional=False, waived=False), _places(encounter_ids)
    for row in made.annotate(reference=F("hero__reference")).order_by("encounter_id", "hero_id").iterator():
        yield PackedPayment(
            rename(row.reference), places[row.encounter_id], row.paid, row.optional, row.waived, row.taken
        )


def _places(encounter_ids: Sequence[int]) -> dict[int | None, int]:
    return {pk: place for place, pk in enumerate(encounter_ids)}


def check_names(
    records: Sequence[PackedWounds | PackedPayment], characters: Container[str], encounters: int
) -> None:
    """Raises Unreadable unless each names a character, and one of the file's `encounters` fights."""
    for each in records:
        require(each.character in characters, "They are nobody’s.")
        require(each.encounter is None or each.encounter < encounters, "Their fight is not there.")
    named = {(each.character, each.encounter) for each in records}
    require(len(named) == len(records), "One hero has two from the same fight.")


def checked_wounds(packed: PackedWounds, system: str) -> PackedWounds:
    """The wounds, with their condition read through the engine's type and written afresh."""
    condition = msgspec.json.decode(
        packed.condition, type=TRACKER_PLUGINS[system].engine.condition_type | None
    )
    if condition is None:
        return replace(packed, condition=Raw(), words="")
    TRACKER_PLUGINS[system].checks.condition(condition)
    return replace(packed, condition=Raw(stored.dump(condition)))


def store_wounds(
    wounds: Iterable[PackedWounds],
    campaign: Campaign,
    heroes: Mapping[str, Hero],
    encounters: Sequence[Encounter],
) -> None:
    """Stores wounds that have been checked. The file's prepared fights have them already."""
    Carried.objects.bulk_create(
        Carried(
            campaign=campaign,
            hero=heroes[each.character],
            encounter=None if each.encounter is None else encounters[each.encounter],
            condition=bytes(each.condition).decode(),
            words=each.words,
        )
        for each in wounds
    )


def store_payments(
    payments: Iterable[PackedPayment] | None,
    campaign: Campaign,
    heroes: Mapping[str, Hero],
    encounters: Sequence[Encounter],
    gm: Visitor,
) -> None:
    rows = [
        Payment(
            encounter=encounters[each.encounter],
            hero=heroes[each.character],
            paid=each.paid,
            optional=each.optional,
            waived=each.waived,
            taken=each.taken,
        )
        for each in payments or ()
    ]
    TRACKER_PLUGINS[campaign.system].import_payments(campaign, None if payments is None else rows, gm)
