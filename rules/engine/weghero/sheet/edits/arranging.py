"""Removing, copying and reordering items, and moving powers into and out of frameworks."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from rules.engine.core.refusal import Refused
from rules.engine.weghero.sheet.appraisal import Appraisal
from rules.engine.weghero.sheet.catalogue import Catalogue
from rules.engine.weghero.sheet.edits.items import (
    find,
    find_a,
    put,
    with_list,
    within_the_limit,
    without_loose_ends,
)
from rules.engine.weghero.sheet.frameworks import reaches_slots
from rules.engine.weghero.sheet.hero import Framework, Hero, Power, with_ids
from rules.engine.weghero.sheet.modifiers import POOL, modifier_line
from rules.engine.weghero.sheet.options import Options


def remove(hero: Hero, id: str, catalogue: Catalogue) -> Hero:
    """An item, or a skill by its key. A framework's slots are kept, as powers on their own."""
    if id in hero.skills:
        return replace(hero, skills={key: pips for key, pips in hero.skills.items() if key != id})
    item = find(hero, id)
    hero = with_list(hero, id, list.pop)
    if isinstance(item, Framework):
        slots = _on_their_own(item, Appraisal(hero, catalogue, Options()))
        hero = with_ids(replace(hero, powers=hero.powers + slots))
    for power in list(hero.all_powers()):
        if named := {field: "" for field in ("raises", "lowers") if getattr(power, field) == id}:
            hero = put(hero, replace(power, **named))
    return without_loose_ends(hero)


def _on_their_own(framework: Framework, appraisal: Appraisal) -> tuple[Power, ...]:
    """The framework's slots, each with the Focus group and the limitations that it had from it."""
    limitations = [
        replace(line.modifier, id="")
        for line in (modifier_line(appraisal, modifier) for modifier in framework.modifiers)
        if reaches_slots(line) and not (line.entry and POOL in line.entry.applies_to)
    ]
    return tuple(
        replace(slot, focus=slot.focus or framework.focus, modifiers=(*slot.modifiers, *limitations))
        for slot in framework.slots
    )


def duplicate(hero: Hero, id: str, new_id: Callable[[], str]) -> tuple[Hero, str]:
    """The copy comes next in the list. Gives its id too."""
    copy = replace(find(hero, id), id=new_id())
    hero = with_list(hero, id, lambda items, at: items.insert(at + 1, copy))
    return with_ids(within_the_limit(hero), new_id), copy.id


def shift(hero: Hero, id: str, places: int) -> Hero:
    """Up (negative) or down its list, stopping at the ends."""

    def reorder(items: list[Any], at: int) -> None:
        items.insert(max(0, at + places), items.pop(at))

    return with_list(hero, find(hero, id).id, reorder)


def move(hero: Hero, id: str, framework_id: str) -> Hero:
    """Into that framework or, with no id, out on its own."""
    power = find_a(Power, hero, id)
    if power in (*hero.talents, *hero.perks):
        raise Refused("Only a power can go in a framework.")
    destination = find_a(Framework, hero, framework_id).slots if framework_id else hero.powers
    if power in destination:
        return hero
    hero = with_list(hero, id, list.pop)
    if not framework_id:
        return replace(hero, powers=(*hero.powers, power))
    return put(hero, replace(find(hero, framework_id), slots=(*destination, power)))
