"""What a power does in play once its buyer has answered its questions: against what, raising what."""

from msgspec.structs import replace

from rules.engine.weghero.fighter import BODY_DEFENSES, BOUGHT_DEFENSES, DEFENSES, STATS, Effect, EffectKind
from rules.engine.weghero.pools import CORE_SKILLS
from rules.engine.weghero.sheet.catalogue import Catalogue, Entry, Section
from rules.engine.weghero.sheet.hero import Hero, Power

QUESTIONS = ("against", "protects", "raises", "lowers")

_ATTACKS = {EffectKind.DAMAGE, EffectKind.MENTAL_DAMAGE, EffectKind.LADDER, EffectKind.BLIND, EffectKind.HOLD}
_RUNGS = ("Slight effect", "Clear effect", "Strong effect", "Total effect")

AIM = ("mental", "ranged")
# The settings that each kind of effect reads. Presence is not here: it comes from skills, not powers.
SETTINGS: dict[EffectKind, tuple[str, ...]] = {
    EffectKind.DAMAGE: ("against", *AIM),
    EffectKind.MENTAL_DAMAGE: ("against", *AIM),
    EffectKind.LADDER: ("against", "rungs", *AIM),
    EffectKind.ADJUST: ("against", "raises", "lowers", *AIM),
    EffectKind.HEAL: ("ranged",),
    EffectKind.BLIND: ("against", "sustained", *AIM),
    EffectKind.HOLD: AIM,
    EffectKind.DEFENSE: ("raises",),
    EffectKind.BOOST: ("raises",),
    EffectKind.REDUCTION: ("against", "percent"),
    EffectKind.BARRIER: ("ranged",),
    EffectKind.INTANGIBLE: (),
    EffectKind.DEFLECTION: (),
    EffectKind.FORM: (),
    EffectKind.SUMMON: (),
    EffectKind.MOVEMENT: ("metres", "named"),
    EffectKind.UTILITY: ("named", *AIM),
}
# Those that the buyer of a custom power sets, besides answering its questions.
CUSTOM_SETTINGS = ("ranged", "mental", "metres", "percent", "rungs")

# A custom power's kind: its usual settings, and what its buyer is asked.
_CUSTOM: dict[EffectKind, tuple[Effect, tuple[str, ...]]] = {
    effect.kind: (effect, asks)
    for effect, asks in (
        (Effect(EffectKind.DAMAGE, "ed", ranged=True), ("against",)),
        (Effect(EffectKind.MENTAL_DAMAGE, "mental-defense", mental=True, ranged=True), ("against",)),
        (Effect(EffectKind.LADDER, "mental-defense", mental=True, ranged=True, rungs=_RUNGS), ("against",)),
        (Effect(EffectKind.ADJUST, "power-defense"), ("lowers", "raises")),
        (Effect(EffectKind.HEAL), ()),
        (Effect(EffectKind.BLIND, "flash-defense", ranged=True), ("against",)),
        (Effect(EffectKind.HOLD, ranged=True), ()),
        (Effect(EffectKind.DEFENSE, raises=("pd",)), ("protects",)),
        (Effect(EffectKind.BOOST), ("raises",)),
        (Effect(EffectKind.REDUCTION, "pd", percent=25), ("protects",)),
        (Effect(EffectKind.BARRIER, ranged=True), ()),
        (Effect(EffectKind.INTANGIBLE), ()),
        (Effect(EffectKind.DEFLECTION), ()),
        (Effect(EffectKind.MOVEMENT, metres=5), ()),
        (Effect(EffectKind.UTILITY), ()),
    )
}
CUSTOM_KINDS = tuple(_CUSTOM)


def is_attack(effect: Effect) -> bool:
    return effect.kind in _ATTACKS or (effect.kind is EffectKind.ADJUST and bool(effect.against))


def asks_of(power: Power, entry: Entry) -> tuple[str, ...]:
    """Which of `QUESTIONS` this power's buyer answers."""
    return _CUSTOM[power.effect][1] if entry.custom and power.effect in _CUSTOM else entry.asks


def settings_of(power: Power, entry: Entry) -> tuple[str, ...]:
    """Which of `CUSTOM_SETTINGS` this power's buyer can change."""
    if not entry.custom or power.effect not in _CUSTOM:
        return ()
    return tuple(name for name in CUSTOM_SETTINGS if name in SETTINGS[power.effect])


def effects_of(power: Power, entry: Entry) -> tuple[Effect, ...]:
    first = entry.effect
    if entry.custom and power.effect in _CUSTOM:
        chosen = {name: getattr(power, name) for name in settings_of(power, entry)}
        first = replace(
            _CUSTOM[power.effect][0], **{name: one for name, one in chosen.items() if one is not None}
        )
        if first.kind is EffectKind.ADJUST and power.raises and not power.lowers:
            first = replace(first, against="")
    if first is None:
        return ()
    effects: tuple[Effect, ...] = (first, entry.second_effect) if entry.second_effect else (first,)
    for ask in asks_of(power, entry):
        if answer := getattr(power, ask):
            effects = _answered(effects, ask, answer)
    return effects


def _answered(effects: tuple[Effect, ...], ask: str, answer: str) -> tuple[Effect, ...]:
    """What is raised or lowered goes to the first effect that can use it; the rest, to the first effect."""
    users = {"raises": (EffectKind.ADJUST, EffectKind.BOOST), "lowers": (EffectKind.ADJUST,)}.get(ask, ())
    at = next((at for at, effect in enumerate(effects) if effect.kind in users), 0)
    effect = effects[at]
    if ask == "lowers":
        effect = replace(effect, lowers=answer)
    elif ask == "against" or effect.kind is EffectKind.REDUCTION:
        effect = replace(effect, against=answer)
    else:
        effect = replace(effect, raises=(answer,))
    return (*effects[:at], effect, *effects[at + 1 :])


def trait_label(trait: str, hero: Hero, catalogue: Catalogue) -> str:
    """A stat, skill, defense or power, by key."""
    if trait in STATS:
        return trait.upper()
    if trait in CORE_SKILLS:
        return CORE_SKILLS[trait].name
    if entry := catalogue.get(trait):
        return entry.name
    named = (skill.subject for skill in hero.named_skills if skill.id == trait)
    return BOUGHT_DEFENSES.get(trait) or next(named, "") or trait


def answers(ask: str, power: Power, entry: Entry, hero: Hero, catalogue: Catalogue) -> dict[str, str]:
    """The answers open to one of a power's questions, with their labels."""
    if ask in ("against", "protects"):
        keys = list(_defenses(entry))
    else:
        keys = [*STATS, *CORE_SKILLS, *(skill.id for skill in hero.named_skills)]
        keys += [one.key for one in catalogue.offered() if _is_trait(one, power, entry)]
    return {key: trait_label(key, hero, catalogue) for key in keys}


def is_answer(answer: str, ask: str, power: Power, entry: Entry, hero: Hero, catalogue: Catalogue) -> bool:
    if ask in ("against", "protects"):
        return answer in _defenses(entry)
    if answer in STATS or answer in CORE_SKILLS or any(skill.id == answer for skill in hero.named_skills):
        return True
    other = catalogue.get(answer)
    return other is not None and _is_trait(other, power, entry)


def _defenses(entry: Entry) -> tuple[str, ...]:
    return entry.allows or (DEFENSES if entry.custom else BODY_DEFENSES)


def _is_trait(other: Entry, power: Power, entry: Entry) -> bool:
    """A boost raises stats and skills. An adjustment can reach powers too."""
    if other.dropped or other.custom:
        return False
    if other.section is Section.SKILL:
        return not other.subject
    adjusts = any(effect.kind is EffectKind.ADJUST for effect in effects_of(power, entry))
    return adjusts and other.section is Section.POWER and other.scale == "dice"
