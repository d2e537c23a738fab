"""What differs between two stat blocks, for a character's history."""

from collections.abc import Iterator

from rules.engine.megs.block import (
    ATTRIBUTES,
    LISTS,
    STAND_INS,
    STORIES,
    Block,
    Item,
    SavedAttack,
    SavedDefense,
)
from rules.engine.sheet.edits.difference import Change, Detail

LABELS = {
    "name": "Name",
    "hero_points": "Hero Points",
    "initiative_bonus": "Initiative bonus",
    "weight": "Weight",
    "aps": "APs",
    "kind": "Kind",
    "killing": "Killing",
    **{story: story.title() for story in STORIES},
    **{field: field[:2].upper() + (" is" if len(field) == 2 else " adds") for field in STAND_INS},
}


def differences(before: Block, after: Block) -> list[Change]:
    changes = [
        Change("changed", "", label, (Detail("", *map(str, pair)),))
        for label, pair in _own_values(before, after)
        if pair[0] != pair[1]
    ]
    changes += [
        Change("changed", "", LABELS[story], (Detail("", "", ""),))
        for story in STORIES
        if getattr(before, story) != getattr(after, story)
    ]
    for holder in LISTS:
        old, new = ({item.id: item for item in getattr(block, holder)} for block in (before, after))
        changes += [Change("removed", id, _named(old[id])) for id in old if id not in new]
        changes += [Change("added", id, _named(new[id])) for id in new if id not in old]
        kept = [id for id in new if id in old]
        for id in kept:
            if details := tuple(_details(before, old[id], after, new[id])):
                changes.append(Change("changed", id, _named(new[id]), details))
        if kept != [id for id in old if id in new]:
            changes.append(Change("reordered", "", f"the {holder}"))
    return changes


def _named(item: Item) -> str:
    """A saved attack or defense usually has the name of its power."""
    return item.name + {SavedAttack: " (attack)", SavedDefense: " (defense)"}.get(type(item), "")


def _own_values(before: Block, after: Block) -> Iterator[tuple[str, tuple[object, object]]]:
    for key in ATTRIBUTES:
        yield key.upper(), (before.stat(key), after.stat(key))
    for field in ("name", "hero_points", "initiative_bonus", "weight"):
        yield LABELS[field], (getattr(before, field), getattr(after, field))


def _details(before: Block, old: Item, after: Block, new: Item) -> Iterator[Detail]:
    for field in new.__struct_fields__:
        was, now = getattr(old, field), getattr(new, field)
        if was != now:
            label = field if field in ("name", "notes") else LABELS[field]
            yield Detail(label, _in_words(before, field, was), _in_words(after, field, now))


def _in_words(block: Block, field: str, value: object) -> str:
    if field in STAND_INS:
        return trait[0] if (trait := block.trait(str(value))) else ""
    if field == "killing":
        return "damage" if value else ""
    return "" if field == "notes" else str(value)
