"""Finding, adding and arranging a block's items, whether they are its own or inside a power or a gadget."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.core.refusal import ItemGone, Refused
from rules.engine.megs.sheet.block import (
    ATTRIBUTES,
    MAX_GADGETS,
    MAX_ITEMS,
    MAX_PARTS,
    STAND_INS,
    Item,
    StatBlock,
    items_in,
    lists_of,
)
from rules.engine.megs.sheet.resolving import owners_in

LIST_NAMES = {"features": "advantages and drawbacks", "modifiers": "Bonuses and Limitations"}
_HolderT = TypeVar("_HolderT", bound=Struct)


def own_items(holder: Any) -> Iterator[Item]:
    """Without those inside them."""
    return (item for name in lists_of(holder) for item in getattr(holder, name))


def find(block: StatBlock, id: str) -> Item:
    for item in items_in(block):
        if item.id == id:
            return item
    raise ItemGone


def holds(item: Item, id: str) -> bool:
    return item.id == id or any(each.id == id for each in items_in(item))


def with_item(block: StatBlock, item: Item) -> StatBlock:
    """`item` takes the place of the one with its id."""
    return _rearranged(block, item.id, lambda items, at: items.__setitem__(at, item))


def added(block: StatBlock, to: str, name: str, *items: Item) -> StatBlock:
    """Adds to the list called `name`: the block's own, or that of the item whose id is `to`."""
    holder: Any = find(block, to) if to else block
    if name not in lists_of(holder):
        raise Refused("That cannot be added here.")
    longer: Any = replace(holder, **{name: _within_limit(holder, name, (*getattr(holder, name), *items))})
    return with_item(block, longer) if to else longer


def remove(block: StatBlock, id: str) -> StatBlock:
    return without_loose_ends(_rearranged(block, id, list.pop))


def shift(block: StatBlock, id: str, by: int) -> StatBlock:
    return _rearranged(block, id, lambda items, at: items.insert(max(0, at + by), items.pop(at)))


def duplicate(block: StatBlock, id: str, new_id: str) -> StatBlock:
    inner_ids = (f"{new_id}-{number}" for number in count(1))

    def copied(item: Any, id: str) -> Any:
        inner = {
            name: tuple(copied(each, next(inner_ids)) for each in getattr(item, name))
            for name in lists_of(item)
        }
        return replace(item, id=id, **inner)

    return _rearranged(block, id, lambda items, at: items.insert(at + 1, copied(items[at], new_id)))


def without_loose_ends(block: StatBlock) -> StatBlock:
    """What stood on a power that has gone falls back on the usual attribute.

    It goes too if that power was its EV or all that it had, or it would be a punch under another name.
    """

    def mended(saved: Iterable[Any]) -> Iterator[Any]:
        for each in saved:
            used = {field for field in STAND_INS if getattr(each, field, "")}
            gone = {field for field in used if not block.trait(getattr(each, field))}
            if not gone or (gone != used and "ev" not in gone):
                yield replace(each, **dict.fromkeys(gone, ""))

    known = {*ATTRIBUTES, *(item.id for item in items_in(block))}
    abilities = [each for owner in owners_in(block) for each in owner.abilities]
    for reserve in (each for each in abilities if not known.issuperset(each.adds_to)):
        block = with_item(block, replace(reserve, adds_to=tuple(id for id in reserve.adds_to if id in known)))
    return replace(block, attacks=tuple(mended(block.attacks)), defenses=tuple(mended(block.defenses)))


def _rearranged(holder: _HolderT, id: str, change: Callable[[list[Any], int], object]) -> _HolderT:
    """`change` is given the list that has the item, and the item's place in it."""
    for name in lists_of(holder):
        for at, item in enumerate(items := list(getattr(holder, name))):
            if item.id == id:
                change(items, at)
            elif holds(item, id):
                items[at] = _rearranged(item, id, change)
            else:
                continue
            return replace(holder, **{name: _within_limit(holder, name, tuple(items))})
    raise ItemGone


def _within_limit(holder: Any, name: str, items: tuple[Item, ...]) -> tuple[Item, ...]:
    inner = isinstance(holder, Item)
    most = MAX_PARTS if inner else MAX_GADGETS if name == "gadgets" else MAX_ITEMS
    if len(items) > most:
        raise Refused(
            f"{holder.name if inner else 'A character'} has up to {most} {LIST_NAMES.get(name, name)}."
        )
    return items
