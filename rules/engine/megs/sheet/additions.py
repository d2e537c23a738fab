"""The kind `add`: what powers, advantages and drawbacks add to a value, as named terms."""

from collections.abc import Callable, Collection

from rules.engine.fight.effects import TimedEffect
from rules.engine.megs.sheet.block import Ability, AttackKind, Feature, StatBlock
from rules.engine.megs.sheet.play import Kind, Play, amount_at
from rules.engine.megs.sheet.usable import (
    Effects,
    SheetIndex,
    ability_of,
    aps_now,
    having,
    in_hand,
    index_of,
    play_of,
)

Terms = tuple[tuple[str, int], ...]


def added(
    block: StatBlock,
    setting: str,
    effects: Effects = (),
    counted: Collection[str] = (),
    applies: Callable[[Play], bool] | None = None,
) -> Terms:
    """Of two that are the same power, such as a gadget's and its user's, only the larger counts.

    `counted` has the ids of those that are in the value already.
    """
    adding = index_of(block).answer(_adding, setting, tuple(effects))
    if not adding:
        return ()
    taken = {
        each.key or each.id
        for key in counted
        if (each := ability_of(block, key)) and Kind.ADD in play_of(each).kinds
    }
    found: dict[str, tuple[str, int]] = {}
    for same, name, play, amount in adding:
        if same in taken or (applies and not applies(play)):
            continue
        if abs(amount) > abs(found.get(same, ("", 0))[1]):
            found[same] = name, amount
    return tuple(found.values())


def _adding(
    index: SheetIndex, setting: str, effects: tuple[TimedEffect, ...]
) -> list[tuple[str, str, Play, int]]:
    """All that can add to this just now: which power each is, its name, its settings and its amount."""
    block, found = index.block, []
    features = [*block.features, *(each for gadget in in_hand(block, effects) for each in gadget.features)]
    sources: list[Ability | Feature] = [*having(block, Kind.ADD), *features]
    for each in sources:
        if (play := each.play) and (written := getattr(play, setting)):
            aps = aps_now(each, effects) if isinstance(each, Ability) else 0
            if aps is not None:
                found.append((each.key or each.id, each.name, play, amount_at(str(written), aps)))
    return found


def meeting(kind: AttackKind, tags: Collection[str], when: Collection[str]) -> Callable[[Play], bool]:
    """Whether an addition counts against such an attack."""
    return lambda play: play.against in (None, kind) and play.only in ("", *tags) and play.when in ("", *when)


def dodging(block: StatBlock, effects: Effects = ()) -> tuple[str, int]:
    """The most that anything adds to OV in a Dodge, and its name."""
    terms = added(block, "ov", effects, applies=lambda play: play.when == "dodge")
    return max(terms, key=lambda term: term[1], default=("", 0))
