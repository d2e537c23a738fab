"""Looking a block's items up in the catalogue, so that a fight never has to."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from msgspec.structs import replace

from rules.engine.megs.action import MAX_APS
from rules.engine.megs.real_units import Measure
from rules.engine.megs.sheet.block import Ability, Feature, Gadget, Listed, Modifier, StatBlock
from rules.engine.megs.sheet.catalogue import Catalogue
from rules.engine.megs.sheet.entry import ABILITIES, FEATURES, MODIFIERS, Entry, Section
from rules.engine.megs.sheet.play import CHOSEN, UNTAGGED, Kind, Play

# An edit changes one ability, so what is worked out for each is kept. The fullest sheet has 1,000.
ABILITIES_KEPT = 2048

Owner = StatBlock | Gadget
_OwnerT = TypeVar("_OwnerT", StatBlock, Gadget)
_ListedT = TypeVar("_ListedT", bound=Listed)


def sections_of(item: Listed) -> tuple[Section, ...]:
    return ABILITIES if isinstance(item, Ability) else FEATURES if isinstance(item, Feature) else MODIFIERS


def _listing(item: Listed, catalogue: Catalogue) -> Entry | None:
    sections = sections_of(item)
    entry = catalogue.get(item.key) if item.key else catalogue.named(item.name, sections)
    return entry if entry and entry.section in sections else None


def entry_of(item: Listed, catalogue: Catalogue) -> Entry | None:
    """By its key, or with none by its name. A subskill on its own is its skill, with the others dropped."""
    entry = _listing(item, catalogue)
    return catalogue.get(entry.of) if entry and entry.of else entry


@lru_cache(maxsize=ABILITIES_KEPT)
def modifiers_of(ability: Ability, catalogue: Catalogue) -> tuple[tuple[Modifier, Entry | None], ...]:
    """Each with its entry, looked up once, since they can be most of a sheet."""
    return tuple((each, entry_of(each, catalogue)) for each in ability.modifiers)


def entries_in(block: StatBlock, catalogue: Catalogue) -> dict[str, Entry]:
    """By id, for the items that the catalogue has."""
    entries: dict[str, Entry] = {}
    for owner in owners_in(block):
        for ability in owner.abilities:
            entries |= _entries_within(ability, catalogue)
        entries |= _entries(owner.features, catalogue)
    return entries


@lru_cache(maxsize=ABILITIES_KEPT)
def _entries_within(ability: Ability, catalogue: Catalogue) -> Mapping[str, Entry]:
    inner = {each.id: entry for each, entry in modifiers_of(ability, catalogue) if entry}
    return {**_entries([ability], catalogue), **inner}


def _entries(items: Iterable[Listed], catalogue: Catalogue) -> Mapping[str, Entry]:
    return {each.id: entry for each in items if (entry := entry_of(each, catalogue))}


def keyed(item: _ListedT, catalogue: Catalogue) -> _ListedT:
    entry = None if item.key else _listing(item, catalogue)
    return replace(item, key=entry.key) if entry else item


def subskills_open(ability: Ability, catalogue: Catalogue) -> list[Entry]:
    """All that its skill has for this character, kept or dropped."""
    entry = entry_of(ability, catalogue)
    return catalogue.subskills_of(entry.key, (ability.key, *ability.subskills)) if entry else []


def subskills_kept(ability: Ability, catalogue: Catalogue) -> list[Entry]:
    entry = _listing(ability, catalogue)
    if entry is None or entry.of:
        return [entry] if entry else []
    every = subskills_open(ability, catalogue)
    return [each for each in every if each.key in ability.subskills] or every


def completed(block: StatBlock, catalogue: Catalogue) -> StatBlock:
    """The block as it is stored: each item has a name, and what is linked has its attribute's APs."""
    catalogue = catalogue.carrying(block.entries)

    def ability(item: Ability, owner: Owner) -> Ability:
        entry = entry_of(item, catalogue) if item.linked else None
        item = replace(item, aps=owner.stat(entry.link)) if entry and entry.link else item
        if all(each.name.strip() for each in (item, *item.modifiers)):
            return item
        modifiers = tuple(_named(each, catalogue) for each in item.modifiers)
        return replace(_named(item, catalogue), modifiers=modifiers)

    return _throughout(block, ability, lambda item: _named(item, catalogue))


def _named(item: _ListedT, catalogue: Catalogue) -> _ListedT:
    if item.name.strip():
        return item
    entry = _listing(item, catalogue)
    return replace(item, name=entry.name if entry else item.key)


def resolved(block: StatBlock, catalogue: Catalogue) -> StatBlock:
    """The completed block, with each listed item's key and `play`. It is never stored as a character."""
    catalogue = catalogue.carrying(block.entries)
    block = _throughout(
        completed(block, catalogue),
        lambda item, _: _resolved_ability(item, catalogue),
        lambda item: replace(keyed(item, catalogue), play=_feature_play(item, catalogue)),
    )
    abilities = (each for owner in owners_in(block) for each in owner.abilities)
    mimics = any(each.play and Kind.MIMIC in each.play.kinds for each in abilities)
    return replace(block, resolved=True, repertoire=catalogue.repertoire if mimics else ())


def unresolved(block: StatBlock) -> StatBlock:
    block = _throughout(
        block, lambda item, _: replace(item, play=None), lambda item: replace(item, play=None)
    )
    return replace(block, resolved=False, repertoire=())


def fight_sheet(block: StatBlock, catalogue: Catalogue) -> StatBlock:
    return resolved(block, catalogue).for_a_fight()


def owners_in(block: StatBlock) -> tuple[Owner, ...]:
    return (block, *block.gadgets)


def _throughout(
    block: StatBlock, ability: Callable[[Ability, Owner], Ability], feature: Callable[[Feature], Feature]
) -> StatBlock:
    def changed(owner: _OwnerT) -> _OwnerT:
        return replace(
            owner,
            powers=tuple(ability(each, owner) for each in owner.powers),
            skills=tuple(ability(each, owner) for each in owner.skills),
            features=tuple(map(feature, owner.features)),
        )

    return replace(changed(block), gadgets=tuple(changed(each) for each in block.gadgets))


@lru_cache(maxsize=ABILITIES_KEPT)
def _resolved_ability(ability: Ability, catalogue: Catalogue) -> Ability:
    return replace(keyed(ability, catalogue), play=_ability_play(ability, catalogue))


def _ability_play(ability: Ability, catalogue: Catalogue) -> Play | None:
    if (entry := entry_of(ability, catalogue)) is None:
        return None
    kept = subskills_kept(ability, catalogue)
    play = _together(kept) if len(kept) < len(subskills_open(ability, catalogue)) else entry.play
    return _modified(play, (entry for _, entry in modifiers_of(ability, catalogue) if entry))


def _together(subskills: Sequence[Entry]) -> Play:
    settings: dict[str, Any] = {name: value for each in subskills for name, value in each.settings().items()}
    pools = [each.heals for each in subskills if Kind.HEAL in each.kinds]
    settings["heals"] = tuple(dict.fromkeys(pool for some in pools for pool in some)) if all(pools) else ()
    return Play(kinds=tuple(dict.fromkeys(kind for each in subskills for kind in each.kinds)), **settings)


def _modified(play: Play, modifiers: Iterable[Entry]) -> Play:
    """An area that is already there widens by 1 AP."""
    for entry in modifiers:
        if Kind.MODIFIER in entry.kinds:
            wider = {"area": min(play.area + 1, MAX_APS)} if play.area and entry.area else {}
            play = replace(play, **{**entry.settings(), **wider})
    return replace(play, measure="") if play.measure == Measure.RANGE and play.range != "normal" else play


def _feature_play(feature: Feature, catalogue: Catalogue) -> Play | None:
    if (entry := entry_of(feature, catalogue)) is None:
        return None
    if entry.only != CHOSEN:
        return entry.play
    return (
        replace(entry.play, only=feature.only, shifts=feature.shifts or entry.shifts)
        if feature.only
        else Play()
    )


def tags_to_choose(catalogue: Catalogue) -> tuple[str, ...]:
    return tuple(sorted({UNTAGGED, *catalogue.tags}))
