"""Notes and handouts into the file, and out of it. The shapes are stored data."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct, structs

from characters.models import Campaign
from characters.packing.shapes import Number
from characters.packing.streams import ROWS_AT_ONCE, Pieces, array_of, object_of
from characters.pictures import re_encoded
from encounters.campaign_file.log import announced
from encounters.campaign_log.kinds.handout import HandedOut, HandoutKey
from encounters.models import Encounter, Handout, Note, NotePicture
from encounters.models.notebook import MAX_TEXT, MAX_TITLE
from encounters.notebook.handouts import MAX_HANDOUTS
from encounters.notebook.notes import MAX_NOTES
from encounters.notebook.pictures import AS_STORED, MAX_CAMPAIGN_PICTURES
from encounters.tracker.import_checks import require

PictureKey = Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]


class PackedWriting(Struct, frozen=True, kw_only=True, omit_defaults=True):
    title: Annotated[str, Meta(max_length=MAX_TITLE)] = ""
    text: Annotated[str, Meta(max_length=MAX_TEXT)] = ""
    picture: str = ""


class PackedGmNote(PackedWriting, frozen=True, kw_only=True):
    encounter: Number | None = None  # its place among the file's, from 0
    deleted: bool = False


class PackedHandout(PackedWriting, frozen=True, kw_only=True):
    key: HandoutKey  # by which an entry of the log names it
    note: Number | None = None  # its place among the notes, from 0
    on_screen: bool = False


class PackedNotebook(Struct, frozen=True, kw_only=True, omit_defaults=True):
    notes: Annotated[tuple[PackedGmNote, ...], Meta(max_length=MAX_NOTES)] = ()
    handouts: Annotated[tuple[PackedHandout, ...], Meta(max_length=MAX_HANDOUTS)] = ()  # the latest is last
    pictures: Annotated[dict[PictureKey, bytes], Meta(max_length=MAX_CAMPAIGN_PICTURES)] = {}


def _written(source: Note | Handout | PackedWriting) -> dict[str, Any]:
    return {"title": source.title, "text": source.text, "picture": source.picture}


def pack_notebook(campaign: Campaign, encounter_ids: Sequence[int]) -> Pieces:
    encounters: dict[int | None, int] = {pk: place for place, pk in enumerate(encounter_ids)}
    places = {pk: place for place, pk in enumerate(campaign.notes.values_list("pk", flat=True))}
    notes = (
        PackedGmNote(**_written(each), encounter=encounters.get(each.encounter_id), deleted=each.deleted)
        for each in campaign.notes.iterator(ROWS_AT_ONCE)
    )
    handouts = (
        PackedHandout(
            **_written(each), key=each.key, note=places.get(each.note_id or 0), on_screen=each.on_screen
        )
        for each in campaign.handouts.reverse().iterator(ROWS_AT_ONCE)
    )
    pictures = {each.key: bytes(each.image) for each in campaign.note_pictures.order_by("key")}
    yield from object_of(
        PackedNotebook(pictures=pictures), notes=array_of(notes), handouts=array_of(handouts)
    )


def checked_notebook(packed: PackedNotebook, encounters: int, shown: Counter[str]) -> PackedNotebook:
    """With its pictures written afresh. `shown` counts each handout's log entries. Raises Unreadable."""
    require(all(shown[each.key] == 1 for each in packed.handouts), "A handout must be in the log once.")
    used = {each.picture for each in (*packed.notes, *packed.handouts)} - {""}
    require(used <= packed.pictures.keys(), "A picture is missing.")
    require(
        all(each.encounter is None or each.encounter < encounters for each in packed.notes),
        "A note belongs to an encounter that is not there.",
    )
    sources = [each.note for each in packed.handouts if each.note is not None]
    require(all(place < len(packed.notes) for place in sources), "A handout’s note is not there.")
    require(len(set(sources)) == len(sources), "A note has two handouts.")
    require(len({each.key for each in packed.handouts}) == len(packed.handouts), "Two handouts have one key.")
    require(sum(each.on_screen for each in packed.handouts) <= 1, "Two handouts are on the TV.")
    return structs.replace(
        packed, pictures={key: re_encoded(packed.pictures[key], AS_STORED) for key in used}
    )


def store_notebook(packed: PackedNotebook, campaign: Campaign, encounters: Sequence[Encounter]) -> None:
    """The log must be stored already."""
    NotePicture.objects.bulk_create(
        NotePicture(campaign=campaign, key=key, image=image) for key, image in packed.pictures.items()
    )
    notes = Note.objects.bulk_create(
        Note(
            **_written(each),
            campaign=campaign,
            encounter=None if each.encounter is None else encounters[each.encounter],
            position=position,
            deleted=each.deleted,
        )
        for position, each in enumerate(packed.notes)
    )
    entries = dict(announced(campaign.log_entries.filter(kind=HandedOut.kind)))
    Handout.objects.bulk_create(
        Handout(
            **_written(each),
            campaign=campaign,
            note=None if each.note is None else notes[each.note],
            key=each.key,
            entry=entries[each.key],
            showing=showing,
            on_screen=each.on_screen,
        )
        for showing, each in enumerate(packed.handouts, 1)
    )
