"""Descriptors: the words for what an attack is, by which defenses and weaknesses know it."""

from collections.abc import Collection, Iterable

from rules.engine.core.stems import stems

MAX_DESCRIPTORS = 3
BLOWS = "blows"

# The usual ones, each with other words that suggest it. A campaign may use any word of its own.
DESCRIPTORS = {
    "fire": "flame flaming heat burn blaze inferno witchfire lava magma plasma hot",
    "cold": "ice icy frost freeze freezing frozen snow chill blizzard",
    "lightning": "electric electrical electricity shock spark volt taser",
    "light": "laser sunlight daylight radiant dazzle glare",
    "darkness": "dark shadow gloom",
    "sound": "sonic scream shriek thunder noise",
    "wind": "gale gust tornado hurricane",
    "water": "wave rain tide brine immersion",
    "earth": "stone rock sand quake",
    "radiation": "radioactive nuclear gamma",
    "poison": "venom toxin toxic acid",
    "gas": "smoke fumes vapor",
    "magic": "magical spell hex curse sorcery arcane witchfire",
    "psychic": "mental mind psionic telepathic",
    "bullets": "bullet gun gunfire pistol rifle revolver shotgun handgun smg",
    "blades": "blade sword knife claw dagger axe machete katana",
    BLOWS: "blow punch fist club kick baton bat hammer crowbar pipe",
}
_SUGGESTED_BY = {key: frozenset(stems(f"{key} {words}")) for key, words in DESCRIPTORS.items()}


def tidied(words: Iterable[str]) -> tuple[str, ...]:
    """Descriptors as they are compared: in lower case, with no repeats."""
    return tuple(dict.fromkeys(filter(None, (" ".join(word.casefold().split()) for word in words))))


def suggested_by(text: str) -> tuple[str, ...]:
    """The usual descriptors that some words bring to mind: "Cold attacks" gives cold."""
    found = stems(text)
    return tuple(key for key, words in _SUGGESTED_BY.items() if not words.isdisjoint(found))[:MAX_DESCRIPTORS]


def share_one(some: Collection[str], others: Collection[str]) -> bool:
    return not set(some).isdisjoint(others)
