"""What a power does in play once its buyer has answered its questions: against what, raising what."""

from msgspec.structs import replace

from rules.engine.weghero.combat.harm import STUN
from rules.engine.weghero.effects.kind import KINDS, EffectKind
from rules.engine.weghero.effects.passive import Passive
from rules.engine.weghero.fighter import BODY_DEFENSES, BOUGHT_DEFENSES, DEFENSES, STATS, Effect
from rules.engine.weghero.pools import CORE_SKILLS
from rules.engine.weghero.sheet.catalogue import Catalogue, Entry, PlayClass, Section
from rules.engine.weghero.sheet.hero import Hero, Power

QUESTIONS = ("against", "protects", "raises", "lowers")

# The settings that the buyer of a custom power gives, besides answering its questions.
CUSTOM_SETTINGS = ("ranged", "mental", "metres", "travel", "percent", "rungs")


def custom_kinds() -> dict[str, str]:
    """The kinds that a custom power can have, with their labels."""
    return {key: kind.custom_label for key, kind in KINDS.items() if kind.custom_label}


def custom_kind(power: Power, entry: Entry) -> EffectKind | None:
    kind = KINDS[power.effect] if entry.custom and power.effect else None
    return kind if kind and kind.custom_label else None


def is_attack(effect: Effect) -> bool:
    return KINDS[effect.kind].is_attack(effect)


def asks_of(power: Power, entry: Entry) -> tuple[str, ...]:
    """Which of `QUESTIONS` this power's buyer answers."""
    kind = custom_kind(power, entry)
    return kind.custom_questions if kind else entry.asks


def settings_of(power: Power, entry: Entry) -> tuple[str, ...]:
    """Which of `CUSTOM_SETTINGS` this power's buyer can change."""
    kind = custom_kind(power, entry)
    return tuple(name for name in CUSTOM_SETTINGS if name in kind.settings) if kind else ()


def effects_of(power: Power, entry: Entry) -> tuple[Effect, ...]:
    first = entry.effect
    if kind := custom_kind(power, entry):
        chosen = {
            name: one for name in settings_of(power, entry) if (one := getattr(power, name)) is not None
        }
        first = Effect(kind.key, **{**kind.custom_settings, **chosen})
        if "lowers" in kind.questions and power.raises and not power.lowers:
            first = replace(first, against="")  # nothing resists what only raises
    if first is None:
        if entry.play_class is PlayClass.STORY:
            return ()
        first = Effect(Passive.key)
    effects: tuple[Effect, ...] = (first, entry.second_effect) if entry.second_effect else (first,)
    for ask in asks_of(power, entry):
        if answer := answer_to(ask, power):
            effects = _answered(effects, ask, answer)
    return effects


def answer_to(ask: str, power: Power) -> str:
    """A power that has only words for what it raises, such as "STR", raises the trait of that name."""
    words = power.subject.strip().casefold()
    named = ask == "raises" and (words in STATS or words in CORE_SKILLS or words == STUN)
    return str(getattr(power, ask)) or (words if named else "")


def _answered(effects: tuple[Effect, ...], ask: str, answer: str) -> tuple[Effect, ...]:
    """What is raised or lowered goes to the first effect that can use it; the rest, to the first effect."""
    users = (at for at, effect in enumerate(effects) if ask in KINDS[effect.kind].questions)
    at = next(users, 0) if ask in ("raises", "lowers") else 0
    return (*effects[:at], KINDS[effects[at].kind].answered(effects[at], ask, answer), *effects[at + 1 :])


def trait_label(trait: str, hero: Hero, catalogue: Catalogue) -> str:
    """A stat, skill, defense or power, by key."""
    if trait in (*STATS, STUN):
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
        keys = [*_meters(power, entry), *STATS, *CORE_SKILLS, *(skill.id for skill in hero.named_skills)]
        adjusts = _adjusts(power, entry)
        keys += [one.key for one in catalogue.offered() if _is_trait(one, adjusts)]
    return {key: trait_label(key, hero, catalogue) for key in keys}


def is_answer(answer: str, ask: str, power: Power, entry: Entry, hero: Hero, catalogue: Catalogue) -> bool:
    if ask in ("against", "protects"):
        return answer in _defenses(entry)
    if answer in STATS or answer in CORE_SKILLS or any(skill.id == answer for skill in hero.named_skills):
        return True
    other = catalogue.get(answer)
    return answer in _meters(power, entry) if other is None else _is_trait(other, _adjusts(power, entry))


def _meters(power: Power, entry: Entry) -> tuple[str, ...]:
    return (STUN,) if any(KINDS[effect.kind].raises_stun for effect in effects_of(power, entry)) else ()


def _defenses(entry: Entry) -> tuple[str, ...]:
    return entry.allows or (DEFENSES if entry.custom else BODY_DEFENSES)


def _adjusts(power: Power, entry: Entry) -> bool:
    kinds = (KINDS[effect.kind] for effect in effects_of(power, entry))
    return any("lowers" in kind.questions or kind.raises_stun for kind in kinds)


def _is_trait(other: Entry, adjusts: bool) -> bool:
    """A boost raises stats and skills. An adjustment can reach powers too."""
    if other.dropped or other.custom:
        return False
    if other.section is Section.SKILL:
        return not other.subject
    return adjusts and other.section is Section.POWER and other.scale == "dice"
