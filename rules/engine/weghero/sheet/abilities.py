"""A priced power as a fight needs it, with the modifiers that change play worked in."""

from typing import Any, Literal

from msgspec.structs import replace

from rules.engine.weghero.effects.kind import KINDS
from rules.engine.weghero.fighter import Ability, CombatModifiers, Effect, Fighter
from rules.engine.weghero.sheet.catalogue import Entry, PlayChange
from rules.engine.weghero.sheet.effects import custom_kind
from rules.engine.weghero.sheet.hero import Power
from rules.engine.weghero.sheet.picks import setting_of
from rules.engine.weghero.sheet.sheet import ModifierLine, Pick

_NO_PLAY = CombatModifiers()


def modified(
    effects: tuple[Effect, ...], picks: tuple[Pick, ...], modifiers: tuple[ModifierLine, ...]
) -> tuple[Effect, ...]:
    """Options and modifiers can change what the first effect is aimed with, and what resists it."""
    if not effects:
        return ()
    effect = KINDS[effects[0].kind].sized(effects[0], setting_of(picks)) if picks else effects[0]
    for line in modifiers:
        picks += line.picks
        match line.entry and line.entry.changes:
            case PlayChange.RANGED:
                effect = replace(effect, ranged=True)
            case PlayChange.NO_RANGE:
                effect = replace(effect, ranged=False)
            case PlayChange.MENTAL:
                effect = replace(effect, mental=True, ranged=True)
    for pick in picks:
        if pick.choice.against and effect.against:
            effect = replace(effect, against=pick.choice.against)
    return (effect, *effects[1:])


def duration_of(
    power: Power, entry: Entry, modifiers: tuple[ModifierLine, ...]
) -> Literal["instant", "constant", "persistent"]:
    kind = custom_kind(power, entry)
    duration = "constant" if kind and kind.custom_is_constant else entry.duration
    for line in modifiers:
        if line.entry and line.entry.changes is PlayChange.PERSISTENT and duration == "constant":
            return "persistent"
        if line.entry and line.entry.changes is PlayChange.NONPERSISTENT and duration == "persistent":
            return "constant"
    return duration


def focus_name(line: ModifierLine, power_name: str) -> str:
    """The object, if this modifier is a Focus. An unnamed one is the power's own."""
    if not line.entry or line.entry.changes is not PlayChange.FOCUS:
        return ""
    return power_name if line.label == line.entry.name else line.modifier.name


def play_of(modifiers: tuple[ModifierLine, ...], power_name: str) -> tuple[CombatModifiers, tuple[str, ...]]:
    """What the fight applies by itself, and notes of the rest for the GM."""
    play: dict[str, Any] = {}
    notes = []
    for line in modifiers:
        match changes := line.entry.changes if line.entry else PlayChange.NOTHING:
            case PlayChange.PIERCING | PlayChange.HARDENED:
                play[changes] = play.get(changes, 0) + max(1, line.level)
            case PlayChange.SHOTS | PlayChange.ACTIVATION | PlayChange.CHARGES | PlayChange.EXTRA_END:
                play[changes.replace("-", "_")] = setting_of(line.picks)
            case PlayChange.AREA | PlayChange.AFFECTS_DESOLID:
                play[changes.replace("-", "_")] = True
            case PlayChange.NND:
                play["nnd"] = line.modifier.name or "its named defense"
            case PlayChange.FOCUS:
                play["focus"] = focus_name(line, power_name)
            case _:
                notes.append(line.text)
                continue
        if any(not pick.choice.group for pick in line.picks) or changes is PlayChange.AREA:
            notes.append(line.text)  # its shape and adders are still the GM's to apply
    return (CombatModifiers(**play) if play else _NO_PLAY), tuple(notes)


def ability_of(
    power: Power,
    entry: Entry,
    name: str,
    effects: tuple[Effect, ...],
    pips: int | None,
    active: int,
    picks: tuple[Pick, ...],
    modifiers: tuple[ModifierLine, ...],
    body: Fighter | None,
) -> Ability:
    play, notes = play_of(modifiers, name)
    return Ability(
        id=power.id,
        name=name,
        key=entry.key,
        effects=effects,
        pips=pips,
        active=active,
        duration=duration_of(power, entry, modifiers),
        play=play,
        notes=notes,
        linked_to=power.linked_to,
        body=body,
        bodies=setting_of(picks) if KINDS[effects[0].kind].body == "extra" else 1,
    )
