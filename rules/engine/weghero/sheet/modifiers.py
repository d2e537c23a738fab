"""Advantages and limitations: their values, and which can go on what."""

from collections.abc import Iterable, Set

from msgspec.structs import replace

from rules.engine.weghero.effects.kind import KINDS
from rules.engine.weghero.pools import MOVES
from rules.engine.weghero.sheet.abilities import duration_of
from rules.engine.weghero.sheet.appraisal import Appraisal
from rules.engine.weghero.sheet.catalogue import MODIFIERS, Catalogue, Entry, PlayChange, Section
from rules.engine.weghero.sheet.effects import effects_of, is_attack
from rules.engine.weghero.sheet.hero import FrameworkKind, Modifier, Power
from rules.engine.weghero.sheet.picks import add_up, check_choices, checked_level, picks_of
from rules.engine.weghero.sheet.points import QUARTERS, parse_value, shown_value
from rules.engine.weghero.sheet.sheet import ModifierLine, Pick, PriceStep

POOL = "variable-power-pool"

_BOOST_TYPES = {
    **dict.fromkeys(MOVES, "movement"),
    **dict.fromkeys(("pd", "ed", "mental-defense"), "defense"),
    "hth-damage": "attack",
}


def modifier_line(appraisal: Appraisal, modifier: Modifier) -> ModifierLine:
    stated = None if modifier.value is None else parse_value(modifier.value)
    entry = appraisal.entry(modifier.key, MODIFIERS, modifier.id) if modifier.key else None
    if entry is None:
        label = modifier.name or modifier.key or "Custom"
        return ModifierLine(modifier=modifier, entry=None, label=label, quarters=stated or 0, custom=True)

    if modifier.options or modifier.adders:
        check_choices(appraisal, entry, modifier.options, modifier.adders, modifier.id)
    level = checked_level(appraisal, entry, modifier.levels, modifier.id)
    choices = (entry.key, stated, modifier.levels, (*modifier.options.items(),), (*modifier.adders.items(),))
    if choices not in appraisal.valued:
        appraisal.valued[choices] = _valued(entry, modifier, level, stated)
    like = appraisal.valued[choices]
    if entry.changes is PlayChange.NND and modifier.name in ("", entry.name) and not modifier.descriptors:
        appraisal.warn("choice-to-make", f"Name the defense that stops {entry.name}.", modifier.id)
    plain = modifier.name.casefold() in ("", entry.name.casefold())
    return replace(
        like,
        modifier=modifier,
        label=entry.name if plain else f"{entry.name}: {modifier.name}",
        custom=like.custom or appraisal.carried(entry),
    )


def _valued(entry: Entry, modifier: Modifier, level: int, stated: int | None) -> ModifierLine:
    picks = picks_of(entry, modifier.options, modifier.adders)
    if stated is not None and not modifier.options and modifier.levels is None:
        level, picks = _worth(entry, modifier, stated) or (level, picks)
    quarters, steps = _value(entry, level, picks)
    overridden = stated is not None and stated != quarters
    if stated is not None and overridden:
        quarters = stated
        steps.append(PriceStep("Set by hand", "", shown_value(stated)))
    return ModifierLine(
        modifier=modifier,
        entry=entry,
        label=entry.name,
        quarters=quarters,
        level=level,
        picks=picks,
        steps=tuple(steps),
        custom=overridden,
    )


def _value(entry: Entry, level: int, picks: tuple[Pick, ...]) -> tuple[int, list[PriceStep]]:
    value, steps = add_up(entry, level, picks)
    quarters = int(value * QUARTERS)
    # Adders can wear a modifier down to nothing, but not turn it round, unless the entry has its own bound.
    if entry.section is Section.ADVANTAGE and entry.least is None:
        return max(0, quarters), steps
    if entry.section is Section.LIMITATION and entry.most is None:
        return min(0, quarters), steps
    return quarters, steps


def _worth(entry: Entry, modifier: Modifier, stated: int) -> tuple[int, tuple[Pick, ...]] | None:
    """A file may give only a key and a value. This finds the option or level that the value means."""
    levels = range(entry.min_level, min(entry.max_level, 20) + 1) if entry.scale else (0,)
    choices = [{group.key: option.key} for group in entry.groups[:1] for option in group.options]
    for level in levels:
        for options in ({}, *choices):
            picks = picks_of(entry, options, modifier.adders)
            if _value(entry, level, picks)[0] == stated:
                return level, picks
    return None


def advantages(lines: Iterable[ModifierLine]) -> int:
    return sum(line.quarters for line in lines if line.quarters > 0)


def limitations(lines: Iterable[ModifierLine]) -> int:
    return -sum(line.quarters for line in lines if line.quarters < 0)


def types_of(power: Power, entry: Entry, modifiers: tuple[ModifierLine, ...] = ()) -> set[str]:
    """The words that a modifier's `applies_to` and `not_for` can match on this power."""
    types = {entry.key, entry.section.value, entry.duration, *entry.types}
    for effect in effects_of(power, entry)[:1]:
        types.add("ranged" if effect.ranged else "no-range")
        # So that a custom power, or an admin's with no types typed in, takes the modifiers that suit it.
        if kind := KINDS[effect.kind].modifier_type:
            types.add(kind)
        if is_attack(effect):
            types.add("attack")
        if effect.mental:
            types.add("mental")
    if "boost" in entry.types and power.raises:
        types |= {power.raises, _BOOST_TYPES.get(power.raises, "boost")}
    if duration_of(power, entry, modifiers) == "persistent":
        types.add("stays-on")
    # One modifier can open the way for another: Ranged, then No Range Modifier.
    for line in modifiers:
        if line.entry:
            types.add(line.entry.key)
            if line.entry.changes is PlayChange.MENTAL:
                types.add("ranged")
    return types


def can_apply(modifier: Entry, types: Set[str]) -> bool:
    if "boost" in types and modifier.section is Section.ADVANTAGE:
        return False
    if not modifier.applies_to or "naked" in types:
        return POOL not in modifier.applies_to and types.isdisjoint(modifier.not_for)
    return not types.isdisjoint(modifier.applies_to) and types.isdisjoint(modifier.not_for)


def modifiers_for(
    catalogue: Catalogue, power: Power, entry: Entry, taken: Iterable[ModifierLine] = ()
) -> list[Entry]:
    """What to offer for a power, leaving out those that it has and cannot take twice."""
    taken = tuple(taken)
    types = types_of(power, entry, taken)
    have = {line.entry.key for line in taken if line.entry and "repeatable" not in line.entry.types}
    return [one for one in catalogue.offered(*MODIFIERS) if one.key not in have and can_apply(one, types)]


def framework_modifiers(catalogue: Catalogue, kind: FrameworkKind) -> list[Entry]:
    """What to offer for a framework: its own modifiers, and the limitations that suit any slot."""
    return [
        one
        for one in catalogue.offered(*MODIFIERS)
        if kind in one.applies_to or (not one.applies_to and one.section is Section.LIMITATION)
    ]


def check_modifiers(
    appraisal: Appraisal, power: Power, entry: Entry, name: str, lines: tuple[ModifierLine, ...]
) -> None:
    types = types_of(power, entry, lines) if any(line.entry for line in lines) else set(entry.types)
    seen = set()
    for line in lines:
        if "boost" in types and line.quarters > 0:
            appraisal.error("cannot-apply", f"{name} is a boost, and takes no advantages.", power.id)
        elif line.entry is None or (line.source == "framework" and POOL in line.entry.applies_to):
            continue
        elif not can_apply(line.entry, types):
            appraisal.error("cannot-apply", f"{line.entry.name} cannot apply to {name}.", power.id)
        elif line.entry.key in seen and "repeatable" not in line.entry.types:
            appraisal.error("cannot-apply", f"{name} has {line.entry.name} twice.", power.id)
        else:
            seen.add(line.entry.key)
