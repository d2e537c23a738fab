"""What is wrong with a block, in words. An error makes a bought character illegal; a warning does not."""

from collections.abc import Iterator
from functools import lru_cache

from rules.engine.core.appraising import Problem
from rules.engine.megs.sheet.block import Ability, Feature, Gadget, Listed, StatBlock
from rules.engine.megs.sheet.catalogue import Catalogue
from rules.engine.megs.sheet.entry import Entry, Section
from rules.engine.megs.sheet.play import CHOSEN
from rules.engine.megs.sheet.resolving import (
    ABILITIES_KEPT,
    Owner,
    entry_of,
    modifiers_of,
    owners_in,
    sections_of,
    subskills_open,
)
from rules.engine.megs.sheet.values import INITIATIVE

UNKNOWN_ENTRY = "unknown-entry"  # a stored character with one still opens. A file with one is refused


def problems_of(block: StatBlock, catalogue: Catalogue) -> Iterator[Problem]:
    for owner in owners_in(block):
        if isinstance(owner, Gadget):
            yield from _gadget(owner, catalogue)
        yield from _repeats(owner, catalogue)
        terms = catalogue, isinstance(owner, Gadget), block.is_bought
        found = [_with_modifiers(each, *terms) for each in owner.abilities]
        yield from (problem for own, _ in found for problem in own)
        yield from (
            problem for each in owner.features for problem in _item(each, entry_of(each, catalogue), *terms)
        )
        yield from (problem for _, inner in found for problem in inner)
    if block.is_bought and block.initiative_bonus > 0:
        words = (
            f"The bonus of {block.initiative_bonus} to Initiative has no price. Buy something that gives it."
        )
        yield Problem("error", "unpriced", words, INITIATIVE)


@lru_cache(maxsize=ABILITIES_KEPT)
def _with_modifiers(
    ability: Ability, catalogue: Catalogue, in_gadget: bool, is_bought: bool
) -> tuple[tuple[Problem, ...], tuple[Problem, ...]]:
    """Its own problems, and its modifiers'."""
    terms = catalogue, in_gadget, is_bought
    inner = (
        problem for each, entry in modifiers_of(ability, catalogue) for problem in _item(each, entry, *terms)
    )
    return tuple(_item(ability, entry_of(ability, catalogue), *terms)), tuple(inner)


def _item(
    item: Listed, entry: Entry | None, catalogue: Catalogue, in_gadget: bool, is_bought: bool
) -> Iterator[Problem]:
    if entry:
        yield from _listed(item, entry, catalogue, in_gadget, is_bought)
    elif item.key:
        yield Problem("error", UNKNOWN_ENTRY, not_found(item, catalogue), item.id)
    elif is_bought and isinstance(item, Ability | Feature):
        yield Problem(
            "error", "unpriced", f"{item.name} is not in the catalogue, so it has no price.", item.id
        )


def not_found(item: Listed, catalogue: Catalogue) -> str:
    wanted = " or ".join(sections_of(item)[:2])
    if misplaced := catalogue.get(item.key):
        return f'"{item.key}" is listed under "{misplaced.section}", so it is no {wanted}.'
    return f'There is no {wanted} "{item.key}".'


def _repeats(owner: Owner, catalogue: Catalogue) -> Iterator[Problem]:
    """A copy with its own name, notes, subskills or modifiers is taken to be meant."""
    seen = set()
    for each in owner.abilities:
        if entry_of(each, catalogue):
            what = each.name, each.notes, each.subskills, tuple(modifier.name for modifier in each.modifiers)
            if what in seen:
                words = f"{each.name} is here twice. To make it stronger, raise the first one’s APs."
                yield Problem("warning", "twice", words, each.id)
            seen.add(what)


def _gadget(gadget: Gadget, catalogue: Catalogue) -> Iterator[Problem]:
    if not gadget.stat("body"):
        yield Problem("error", "gadget-body", f"{gadget.name} needs BODY, as every gadget does.", gadget.id)
    entries = [entry for each in gadget.abilities if (entry := entry_of(each, catalogue))]
    if gadget.shots and entries and not (gadget.av or gadget.ev or any(each.uses for each in entries)):
        words = f"Only an attack uses a shot, so shots make {gadget.name} cheaper without limiting it."
        yield Problem("warning", "no-limit", words, gadget.id)


def _listed(
    item: Listed, entry: Entry, catalogue: Catalogue, in_gadget: bool, is_bought: bool
) -> Iterator[Problem]:
    if entry.retired:
        words = f"{entry.name} is no longer offered. It stays until you remove it."
        yield Problem("warning", "retired", words, item.id)
    if entry.only_for == "gadgets" and not in_gadget:
        yield Problem("error", "gadgets-only", f"{entry.name} is only for a gadget.", item.id)
    if isinstance(item, Ability):
        yield from _ability(item, entry, catalogue)
    elif is_bought and entry.variable and not _agreed_value(item):
        words = f"{item.name} has no set value. Agree one with the GM, and enter it."
        yield Problem("warning", "no-value", words, item.id)
    if isinstance(item, Feature) and entry.only == CHOSEN and not item.only:
        words = f"{item.name} does nothing until you choose the type of attack."
        yield Problem("warning", "no-choice", words, item.id)


def _agreed_value(item: Listed) -> object:
    return getattr(item, "price" if isinstance(item, Feature) else "factor_change")


def _ability(ability: Ability, entry: Entry, catalogue: Catalogue) -> Iterator[Problem]:
    if ability.linked and not entry.link:
        yield Problem("error", "cannot-link", f"{entry.name} cannot be linked.", ability.id)
    known = {each.key for each in subskills_open(ability, catalogue)}
    for key in ability.subskills:
        if key not in known:
            yield Problem("error", UNKNOWN_ENTRY, f'{entry.name} has no subskill "{key}".', ability.id)
    taken = [found for _, found in modifiers_of(ability, catalogue) if found]
    for modifier in dict.fromkeys(taken):
        if modifier.only_for == "automatic" and not entry.automatic:
            words = f"{modifier.name} is only for a power that needs no dice, and {entry.name} needs them."
            yield Problem("error", "automatic-only", words, ability.id)
        if modifier.section is Section.LIMITATION and _changes_nothing(modifier, entry, taken):
            words = f"{modifier.name} makes {ability.name} cheaper without limiting it further."
            yield Problem("warning", "no-limit", words, ability.id)


def _changes_nothing(modifier: Entry, entry: Entry, taken: list[Entry]) -> bool:
    settings = modifier.settings().items()
    return bool(settings) and (taken.count(modifier) > 1 or settings <= entry.settings().items())
