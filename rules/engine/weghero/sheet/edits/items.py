"""Finding and replacing an item by its id, wherever it is in a hero."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.core.refusal import ItemGone, Refused
from rules.engine.weghero.sheet.catalogue import Entry, Section
from rules.engine.weghero.sheet.hero import INNER_LISTS, LISTS, MAX_ITEMS, Framework, Hero, Item, Power
from rules.engine.weghero.sheet.herofile import MAX_POWERS

_Holder = TypeVar("_Holder", bound=Struct)
_I = TypeVar("_I", bound=Item)
_HOLDERS = (Power, Framework)


def find(hero: Hero, id: str) -> Item:
    for item in hero.all_items():
        if item.id == id:
            return item
    raise ItemGone


def find_a(kind: type[_I], hero: Hero, id: str) -> _I:
    item = find(hero, id)
    if not isinstance(item, kind):
        raise ItemGone
    return item


def with_list(holder: _Holder, id: str, change: Callable[[list[Any], int], object]) -> _Holder:
    """Has `change` alter a copy of the list that holds this item. It is given the item's place there."""
    for field in LISTS if isinstance(holder, Hero) else INNER_LISTS:
        items: tuple[Item, ...] = getattr(holder, field, ())
        for at, item in enumerate(items):
            if item.id == id:
                change(copy := list(items), at)
                return replace(holder, **{field: tuple(copy)})
            if isinstance(item, _HOLDERS) and (inner := with_list(item, id, change)) is not item:
                return replace(holder, **{field: (*items[:at], inner, *items[at + 1 :])})
    return holder


def put(hero: Hero, item: Item) -> Hero:
    """The hero, with this item in place of the one that has its id."""

    def swap(items: list[Any], at: int) -> None:
        items[at] = item

    return with_list(hero, item.id, swap)


def room_for_one_more(count: int, most: int, what: str) -> None:
    if count >= most:
        raise Refused(f"There is room for {most} {what.replace('_', ' ')}, and no more.")


def listed(hero: Hero, field: str, item: Item, most: int = MAX_ITEMS) -> Hero:
    items = getattr(hero, field)
    room_for_one_more(len(items), most, field)
    return replace(hero, **{field: (*items, item)})


def with_power(hero: Hero, entry: Entry, power: Power, framework_id: str) -> Hero:
    if entry.section in (Section.TALENT, Section.PERK):
        return listed(hero, f"{entry.section}s", power)
    if not framework_id:
        return listed(hero, "powers", power)
    framework = find_a(Framework, hero, framework_id)
    room_for_one_more(len(framework.slots), MAX_ITEMS, "slots")
    return put(hero, replace(framework, slots=(*framework.slots, power)))


def within_the_limit(hero: Hero) -> Hero:
    if sum(1 for _ in hero.all_powers()) > MAX_POWERS:
        raise Refused(f"There is room for {MAX_POWERS} powers, talents and perks, and no more.")
    return hero


def without_loose_ends(hero: Hero) -> Hero:
    """Clears each mention of a power or Focus that has gone."""
    powers, foci = {power.id for power in hero.all_powers()}, {focus.id for focus in hero.foci}
    holders: list[Power | Framework] = [*hero.all_powers(), *hero.frameworks]
    for holder in holders:
        loose = {"focus": ""} if holder.focus and holder.focus not in foci else {}
        if isinstance(holder, Power) and holder.linked_to and holder.linked_to not in powers:
            loose["linked_to"] = ""
        if loose:
            hero = put(hero, replace(find(hero, holder.id), **loose))
    return hero
