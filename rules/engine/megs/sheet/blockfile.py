"""Stat blocks as JSON. `check_block` is for documents from outside; `load_block` for our own store."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec

from rules.engine.core.documents import convert
from rules.engine.core.refusal import NewerFormat, Unreadable
from rules.engine.megs.sheet.block import FORMAT, STAND_INS, StatBlock, with_ids


def check_block(document: object) -> StatBlock:
    """Returns a checked block with ids. Raises `Unreadable` with the cause."""
    _check_format(document)
    block = with_ids(convert(document, StatBlock))
    if not block.name.strip():
        raise Unreadable('The character’s "name" is blank.')
    for saved in (*block.attacks, *block.defenses):
        for field in STAND_INS:
            if (key := getattr(saved, field, "")) and not block.trait(key):
                raise Unreadable(f'In {saved.name}: "{key}" is not an attribute, or a power’s or skill’s id.')
    return block


def dump_block(block: StatBlock) -> dict[str, Any]:
    document: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(block))
    return document


def load_block(document: Mapping[str, Any]) -> StatBlock:
    _check_format(document)
    return msgspec.convert(document, StatBlock)


def _check_format(document: object) -> None:
    stated = str(document.get("format", ""))[:40] if isinstance(document, dict) else ""
    if stated == FORMAT:
        return
    if re.fullmatch(r"megs/[1-9]\d*", stated):
        raise NewerFormat(
            f'Its format, "{stated}", is newer than "{FORMAT}". Update this program to read it.'
        )
    raise Unreadable(f'This is not a MEGS stat block: it has no field "format": "{FORMAT}".')
