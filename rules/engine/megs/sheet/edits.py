"""Setting one value of a block. An edit names one thing, so two tabs that edit different things both win."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from rules.engine.core import emblems
from rules.engine.core.entered import Entered
from rules.engine.core.limits import MAX_POINTS, MAX_STORY
from rules.engine.core.refusal import ItemGone, Refused
from rules.engine.core.reverting import DocumentShape
from rules.engine.megs.action import MAX_APS
from rules.engine.megs.methods import MAX_BUDGET
from rules.engine.megs.sheet.adding import add_typed, with_subskills
from rules.engine.megs.sheet.block import (
    ATTRIBUTES,
    BARE_VALUES,
    LISTS,
    MAX_BONUS,
    MAX_HERO_POINTS,
    MAX_NOTE,
    MAX_PARTS,
    MAX_SHOTS,
    RELIABILITIES,
    STAND_INS,
    STORIES,
    Ability,
    AttackKind,
    Gadget,
    Item,
    StatBlock,
)
from rules.engine.megs.sheet.blockfile import load_block
from rules.engine.megs.sheet.catalogue import Catalogue
from rules.engine.megs.sheet.entry import ABILITIES, MAX_FACTOR
from rules.engine.megs.sheet.items import find, with_item, without_loose_ends
from rules.engine.megs.sheet.play import MAX_SHIFTS
from rules.engine.megs.sheet.resolving import subskills_kept, tags_to_choose

_OWN_COUNTS = {
    "budget": (0, MAX_BUDGET),
    "wealth": (0, MAX_APS),
    "hero_points": (0, MAX_HERO_POINTS),
    "initiative_bonus": (-MAX_BONUS, MAX_BONUS),
    "weight": (0, MAX_APS),
}
_ITEM_COUNTS = {
    **dict.fromkeys(("aps", *BARE_VALUES), (0, MAX_APS)),
    "factor_change": (-MAX_FACTOR, MAX_FACTOR),
    "price": (0, MAX_POINTS),
    "shifts": (-MAX_SHIFTS, 0),
    "shots": (0, MAX_SHOTS),
}
_SWITCHES = ("killing", "linked", "hardened", "can_be_taken")
_SHAPE = DocumentShape(frozenset([*LISTS, "traits", "gadgets", "modifiers"]), frozenset(["stats"]))


def set_value(
    block: StatBlock, address: str, entered: Entered, catalogue: Catalogue, new_id: str
) -> StatBlock:
    """`address` is hero.FIELD, stat.KEY, new.LIST, or an item's id and one of its fields.

    A field that lists things is followed by the one to put in or take out, as in ID.subskills.KEY.
    """
    owner, _, field = address.partition(".")
    if owner == "hero":
        return replace(block, **{field: _own_value(block, field, entered)})
    if owner == "stat" and field in ATTRIBUTES:
        return replace(block, stats={**block.stats, field: entered.count(block.stat(field), 0, MAX_APS)})
    if owner == "new" and field in LISTS:
        return add_typed(block, field, entered, catalogue, new_id) if entered.text.strip() else block
    item = find(block, owner)
    if isinstance(item, Gadget):
        return without_loose_ends(with_item(block, _gadget_with(block, item, field, entered, catalogue)))
    if isinstance(item, Ability):
        return with_item(block, _ability_with(block, item, field, entered, catalogue))
    return with_item(block, _item_with(block, item, field, entered, catalogue))


def reverted(block: StatBlock, before: StatBlock, after: StatBlock) -> StatBlock:
    """`block` without the edit that turned `before` into `after`."""
    but_for_points = replace(after, hero_points=before.hero_points)
    if (before.in_play or after.in_play) and but_for_points != before:
        after = but_for_points  # `purchases.settled` returns what that edit cost
    if before.in_play and before.in_play == after.in_play:  # it is as large again as the rest, and stays
        rest = reverted(*(replace(each, in_play=None) for each in (block, before, after)))
        return replace(rest, in_play=block.in_play)
    return without_loose_ends(load_block(_SHAPE.reverted(*map(to_builtins, (block, before, after)))))


def with_hero_points_added(block: StatBlock, points: int) -> StatBlock:
    """Negative `points` take some off, as far as 0."""
    if block.hero_points + points > MAX_HERO_POINTS:
        raise Refused(f"That would take {block.name} past {MAX_HERO_POINTS:,} Hero Points.", "points")
    return replace(block, hero_points=max(0, block.hero_points + points))


def _own_value(block: StatBlock, field: str, entered: Entered) -> object:
    if field in _OWN_COUNTS and getattr(block, field) is not None:
        return entered.count(getattr(block, field), *_OWN_COUNTS[field])
    if field in STORIES:
        return entered.words(MAX_STORY)
    if field == "name":
        return entered.name()
    if field == "emblem":
        return emblems.checked(entered.words())
    raise ItemGone


def _gadget_with(
    block: StatBlock, gadget: Gadget, field: str, entered: Entered, catalogue: Catalogue
) -> Item:
    name, _, member = field.partition(".")
    if field in ATTRIBUTES:
        stats = {**gadget.stats, field: entered.count(gadget.stat(field), 0, MAX_APS)}
        stats = {key: aps for key, aps in stats.items() if aps}
        return replace(
            gadget, stats=stats, substitutes=tuple(key for key in gadget.substitutes if key in stats)
        )
    if name == "substitutes" and member in gadget.stats:
        return replace(gadget, substitutes=_ticked(gadget.substitutes, member, entered))
    if field == "reliability":
        return replace(gadget, reliability=int(entered.one_of([str(each) for each in RELIABILITIES])))
    return _item_with(block, gadget, field, entered, catalogue)


def _ability_with(
    block: StatBlock, ability: Ability, field: str, entered: Entered, catalogue: Catalogue
) -> Item:
    name, _, member = field.partition(".")
    if name == "subskills":
        kept = _ticked(tuple(each.key for each in subskills_kept(ability, catalogue)), member, entered)
        if not kept:
            raise Refused("Keep at least one subskill.")
        return with_subskills(ability, set(kept), catalogue)
    if name == "adds_to" and block.trait(member):
        if len(chosen := _ticked(ability.adds_to, member, entered)) > MAX_PARTS:
            raise Refused(f"Choose up to {MAX_PARTS}.")
        return replace(ability, adds_to=chosen)
    if field == "aps" and ability.linked:
        raise Refused(f"{ability.name} is linked, so it has its attribute’s APs.")
    # A typed power is whatever its name says.
    entry = catalogue.named(entered.name(), ABILITIES) if field == "name" and not block.is_bought else None
    if entry and entry.key != ability.key:
        ability = replace(ability, key=entry.key, subskills=())
    return _item_with(block, ability, field, entered, catalogue)


def _item_with(block: StatBlock, item: Item, field: str, entered: Entered, catalogue: Catalogue) -> Item:
    if field not in item.__struct_fields__:
        raise ItemGone
    value: object
    if field in STAND_INS and not isinstance(item, Gadget):
        value = entered.one_of(["", *block.traits()])
    elif field in _ITEM_COUNTS:
        value = entered.count(getattr(item, field), *_ITEM_COUNTS[field])
    elif field in _SWITCHES:
        value = bool(entered.text)
    elif field == "kind":
        value = AttackKind(entered.one_of(list(AttackKind)))
    elif field == "only":
        value = entered.one_of(["", getattr(item, field), *tags_to_choose(catalogue)])
    elif field in ("name", "notes"):
        value = entered.name() if field == "name" else entered.words(MAX_NOTE)
    else:
        raise ItemGone
    return replace(item, **{field: value})


def _ticked(members: tuple[Any, ...], member: str, entered: Entered) -> tuple[Any, ...]:
    if entered.text:
        return members if member in members else (*members, member)
    return tuple(each for each in members if each != member)
