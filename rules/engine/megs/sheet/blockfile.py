"""Stat blocks as JSON. `check_block` is for documents from outside; `load_block` for our own store."""

import re
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.engine.core.catalogue_keys import require_shown
from rules.engine.core.documents import Stored, convert, load
from rules.engine.core.refusal import NewerFormat, Unreadable
from rules.engine.core.words import did_you_mean
from rules.engine.megs.sheet.block import FORMAT, STAND_INS, Ability, Listed, StatBlock, with_ids
from rules.engine.megs.sheet.catalogue import Catalogue
from rules.engine.megs.sheet.legality import not_found
from rules.engine.megs.sheet.resolving import completed, entry_of, sections_of, unresolved


def check_block(document: object, catalogue: Catalogue | None = None) -> StatBlock:
    """Returns a checked block with ids, or raises `Unreadable` with the cause.

    With a catalogue, its keys must be known there, and its names and linked APs are filled in.
    """
    _check_format(document)
    block = convert(document, StatBlock)
    if catalogue is not None:
        require_shown((entry.of for entry in block.entries), catalogue.carrying(block.entries).withheld)
        catalogue = catalogue.shown
    if block.in_play:
        start = block.in_play.start
        if start.in_play or not start.is_bought:
            raise Unreadable('In in_play: "start" is as before play began, with a "budget" and no "in_play".')
        carrying = None if catalogue is None else catalogue.carrying(block.entries)
        block = replace(block, in_play=replace(block.in_play, start=_checked(start, carrying)))
    return _checked(block, catalogue)


def _checked(block: StatBlock, catalogue: Catalogue | None) -> StatBlock:
    block = with_ids(unresolved(block))
    if not block.name.strip():
        raise Unreadable('The character’s "name" is blank.')
    for saved in (*block.attacks, *block.defenses):
        for field in STAND_INS:
            if (key := getattr(saved, field, "")) and not block.trait(key):
                raise Unreadable(f'In {saved.name}: "{key}" is not an attribute, or a power’s or skill’s id.')
    catalogue = None if catalogue is None else catalogue.carrying(block.entries)
    for item in block.all_items():
        if isinstance(item, Listed):
            _check_item(item, block, catalogue)
    return block if catalogue is None else completed(block, catalogue)


def _check_item(item: Listed, block: StatBlock, catalogue: Catalogue | None) -> None:
    if not (item.key or item.name):
        raise Unreadable(f'Each {" or ".join(sections_of(item)[:2])} needs a "key" or a "name".')
    if catalogue is None:
        return
    entry = entry_of(item, catalogue)
    if item.key and entry is None:
        hint = "" if catalogue.get(item.key) else catalogue.hint(item.key, sections_of(item))
        raise Unreadable(not_found(item, catalogue) + hint)
    if isinstance(item, Ability):
        name = item.name or item.key
        known = [each.key for each in catalogue.subskills_of(entry.key)] if entry else []
        for key in item.subskills:
            if key not in known:
                raise Unreadable(f'In {name}: There is no subskill "{key}".{did_you_mean(key, known)}')
        for key in item.adds_to:
            if not block.trait(key):
                raise Unreadable(f'In {name}: "{key}" is not an attribute, or a power’s or skill’s id.')


def dump_block(block: StatBlock) -> dict[str, Any]:
    document: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(block))
    return document


def load_block(document: Stored) -> StatBlock:
    return load(document, StatBlock, _check_format)


def _check_format(document: object) -> None:
    stated = str(document.get("format", ""))[:40] if isinstance(document, dict) else ""
    if stated == FORMAT:
        return
    if re.fullmatch(r"megs/[1-9]\d*", stated):
        raise NewerFormat(
            f'Its format, "{stated}", is newer than "{FORMAT}". Update this program to read it.'
        )
    raise Unreadable(f'This is not a MEGS stat block: it has no field "format": "{FORMAT}".')
