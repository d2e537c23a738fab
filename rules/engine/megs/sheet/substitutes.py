"""The kind `substitute`: which power or skill takes the place of which value."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct

from rules.engine.megs.sheet.block import Ability, StatBlock
from rules.engine.megs.sheet.play import Kind
from rules.engine.megs.sheet.usable import Effects, having, play_of, strongest_first

SUBSTITUTING = "substituting"  # the kind of effect that holds a choice: its `power` is `against` that value


class Slot(Struct, frozen=True):
    """One of an action's values, as it stands with no substitute."""

    role: str  # av, ev, ov or rv
    attribute: str  # blank if a power has its place
    aps: int


class Substitution(Struct, frozen=True):
    power: Ability
    choice: str  # one of those that it `replaces`
    role: str


def substitutions(
    block: StatBlock,
    slots: Sequence[Slot],
    effects: Effects,
    when: Collection[str],
    chosen: Mapping[str, str],
    counted: Collection[str] = (),
) -> list[Substitution]:
    """Each goes where it is `chosen`, by its id, or else where it gains most. The strongest goes first."""
    ready = strongest_first(block, Kind.SUBSTITUTE, effects)
    if chosen:
        ready = sorted(ready, key=lambda pair: pair[1].id not in chosen)
    found, free, used = [], list(slots), set()
    for aps, power in ready:
        same = power.key or power.id
        if same in used or power.id in counted or play_of(power).when not in ("", *when):
            continue
        if power.id not in chosen and all(aps <= slot.aps for slot in free):
            break  # the rest are no stronger
        ways = [
            (choice, slot)
            for slot in free
            for choice in play_of(power).replaces
            if chosen.get(power.id, choice) == choice and aps > slot.aps and _fits(power, choice, slot, when)
        ]
        if ways:
            choice, slot = min(ways, key=lambda way: way[1].aps)
            found.append(Substitution(power, choice, slot.role))
            free.remove(slot)
            used.add(same)
    return found


def _fits(power: Ability, choice: str, slot: Slot, when: Collection[str]) -> bool:
    if choice != slot.role:
        return choice == slot.attribute
    return play_of(power).when == "weapon" or (bool(slot.attribute) and (choice != "ev" or "melee" in when))


def held(effects: Effects) -> dict[str, str]:
    """The choices that were made on their last turn."""
    return {each.power: each.against for each in effects if each.kind == SUBSTITUTING}


def has_any(block: StatBlock) -> bool:
    return bool(having(block, Kind.SUBSTITUTE))


def with_a_choice(block: StatBlock) -> list[Ability]:
    return [each for each in having(block, Kind.SUBSTITUTE) if len(play_of(each).replaces) > 1]
