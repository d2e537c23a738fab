"""WEG HERO sheets at the limits, each heavy in its own way. They break no rule but a budget and the caps."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import cycle, islice
from typing import Any

from benchmarks.served import Failed
from rules.data import built_in_catalogue
from rules.engine.core.limits import MAX_NOTES, MAX_POINTS, MAX_STORY
from rules.engine.weghero.fighter import STATS
from rules.engine.weghero.sheet.appraise import appraise
from rules.engine.weghero.sheet.catalogue import BOUGHT_AS_POWERS, MODIFIERS, Entry, Section
from rules.engine.weghero.sheet.hero import FORMAT, MAX_FRAMEWORKS, MAX_ITEMS, MAX_SHEETS, Hero
from rules.engine.weghero.sheet.herofile import MAX_POWERS, check_hero
from rules.engine.weghero.sheet.linked_size import MAX_LINKED_ITEMS
from rules.engine.weghero.sheet.options import Options
from rules.engine.weghero.sheet.recipe_items import MAX_MODIFIERS

Document = dict[str, Any]
MOST = "99d6"
AREA = {"key": "area-of-effect", "adders": {"size": 3}}
AUTOFIRE_5 = {"key": "autofire", "options": {"shots": "5"}}
AUTOFIRE_20 = AUTOFIRE_5 | {"adders": {"more-shots": 2}}
_ANSWERS = {"against": "ed", "protects": "ed", "raises": "str", "lowers": "dex"}


def power(key: str, *modifiers: Document | str, dice: str = MOST, **more: Any) -> Document:
    entry = built_in_catalogue()[key]
    size = {"dice": {"dice": dice}, "levels": {"levels": entry.max_level}, "sheet": {"points": 100}}
    taken = [{"key": each} if isinstance(each, str) else each for each in modifiers]
    answers = {name: _ANSWERS[name] for name in entry.asks}
    return {"key": key, "modifiers": taken, **size.get(entry.scale, {}), **answers, **more}


def hero(name: str, powers: Iterable[Document], frameworks: int = 1, **more: Any) -> Document:
    """What one list cannot hold goes in Multipowers, as does everything if there are to be several."""
    named = [{"name": f"{each['key']} {n}", **each} for n, each in enumerate(islice(powers, MAX_POWERS))]
    loose, slots = (named[:MAX_ITEMS], named[MAX_ITEMS:]) if frameworks == 1 else ([], named)
    return {
        "format": FORMAT,
        "name": name,
        "stats": dict.fromkeys(STATS, MOST),
        "extra_stun": MAX_POINTS,
        "combat_levels": 99,
        "powers": loose,
        "frameworks": [
            {"kind": "multipower", "name": f"Pool {n}", "points": MAX_POINTS, "slots": slots[n::frameworks]}
            for n in range(frameworks if slots else 0)
        ],
        **more,
    }


def _errors(document: Document) -> list[str]:
    sheet = appraise(
        check_hero(document, built_in_catalogue()), built_in_catalogue(), Options(), gms_own=True
    )
    return [problem.words for problem in sheet.errors]


def _is_legal(bought: Document) -> bool:
    return not _errors(hero("One", [bought]))


def _catalogue(*sections: Section) -> list[Entry]:
    return [entry for entry in built_in_catalogue().offered(*sections) if not entry.custom]


@cache
def every_power() -> list[Document]:
    every = (power(entry.key, dice="20d6") for entry in _catalogue(*BOUGHT_AS_POWERS))
    return list(filter(_is_legal, every))


def _with_modifiers(key: str) -> Document:
    """As many as it may have, of those that change how it plays."""
    taken: list[str] = []
    for entry in _catalogue(*MODIFIERS):
        wanted = entry.changes and entry.key not in ("extra-time", "damage-shield", "usable-on-others")
        if wanted and len(taken) < MAX_MODIFIERS and _is_legal(power(key, *taken, entry.key)):
            taken.append(entry.key)
    return power(key, *taken, dice="5d6")


def _varied(powers: Sequence[Document]) -> Iterable[Document]:
    """Over and over with different dice, so that no cache can take one for another."""
    for n, each in enumerate(cycle(powers)):
        yield each | ({"dice": f"{99 - n // 3 % 97}d6+{n % 3}"} if "dice" in each else {})


def _linked(main: Document, others: Iterable[Document], count: int) -> list[Document]:
    linked = [each | {"linked_to": "main"} for each in islice(others, count)]
    return [main | {"id": "main"}, *linked]


def everything(name: str = "Everything") -> Document:
    """The whole catalogue, with every list and text full."""
    disadvantages = [{"key": entry.key} for entry in _catalogue(Section.DISADVANTAGE)]
    return hero(
        name,
        (each | {"notes": "n" * MAX_NOTES} for each in cycle(every_power())),
        skills={entry.key: 9 for entry in _catalogue(Section.SKILL) if not entry.subject},
        named_skills=[{"key": "knowledge-skill", "subject": f"Subject {n}"} for n in range(MAX_ITEMS)],
        maneuvers=[{"name": f"Maneuver {n}", "ocv": n % 20, "dcv": n // 20} for n in range(MAX_ITEMS)],
        disadvantages=[
            each | {"subject": f"Trouble {n}"} for n, each in zip(range(MAX_ITEMS), cycle(disadvantages))
        ],
        foci=[{"name": f"Focus {n}"} for n in range(MAX_FRAMEWORKS)],
        background="b" * MAX_STORY,
        notes="n" * MAX_STORY,
    )


def _with_bodies(document: Document, body: Callable[[int], Document]) -> Document:
    """Each of its frameworks gives up a slot, to make room for a power for each linked sheet."""
    bodies = {f"s{n}": body(n) | {"name": f"Body {n}"} for n in range(MAX_SHEETS)}
    kinds = cycle(("multiform", "summon", "duplication", "follower"))
    powers = [{"key": key, "sheet": sheet} for sheet, key in zip(bodies, kinds, strict=False)]
    frameworks = [each | {"slots": each["slots"][1:]} for each in document["frameworks"]]
    return document | {"powers": powers + document["powers"], "frameworks": frameworks, "sheets": bodies}


def _forms() -> Document:
    """Its linked sheets hold twice what they now may, as those of a hero from before that limit can."""
    return _with_bodies(
        hero("Forms", every_power()), lambda n: hero("", islice(cycle(every_power()), n, None))
    )


def _crowded_forms() -> Document:
    """The hero that is slowest to price, whose linked sheets are full of the items that are."""
    powers = (MAX_LINKED_ITEMS // MAX_SHEETS - len(STATS)) // 3  # each has a modifier and a skill
    return _with_bodies(_crowded(), lambda _: _boosts(powers)) | {"name": "Crowded forms"}


def _crowded() -> Document:
    """Every slot has all the modifiers that it may, and as many again from its framework."""
    limits = [{"name": f"Limit {n}", "value": "-1/4"} for n in range(MAX_MODIFIERS)]
    bought = [_with_modifiers(key) for key in ("energy-blast", "drain", "force-field", "flight")]
    full = [each | {"modifiers": [*each["modifiers"], *limits][:MAX_MODIFIERS]} for each in bought]
    document = hero("Crowded", cycle(full), MAX_FRAMEWORKS)
    return document | {"frameworks": [each | {"modifiers": limits} for each in document["frameworks"]]}


def _boosts(count: int = MAX_POWERS) -> Document:
    """Each is in an object of its own and raises many skills, and the slots do not all fit their reserve."""
    boosts = (
        power("boost", {"key": "focus", "name": f"Charm {n}"}, dice=f"{1 + n % 13}d6", raises=stat)
        for n, stat in enumerate(cycle(("int", "dex", "str")))
    )
    skills = [{"key": "knowledge-skill", "subject": f"Subject {n}"} for n in range(min(count, MAX_ITEMS))]
    return hero("Boosts", islice(boosts, count), named_skills=skills)


BLAST = power("energy-blast")
_AIMED = [BLAST, *map(power, ("drain", "flash", "entangle", "ego-blast", "mind-control", "transfer"))]
_GUARDS = [
    *map(power, ("armor", "force-field", "absorption", "damage-reduction", "boost", "power-defense")),
    power("armor", "ablative", "activation-roll"),
    power("missile-deflection", adders={"reflection": 1}),
]
_DOCUMENTS: dict[str, Callable[[], Document]] = {
    "Everything": everything,
    "Attacks": lambda: hero("Attacks", _varied(_AIMED)),
    "Slots": lambda: hero(
        "Slots", (each | {"slot": "flexible"} for each in _varied(_AIMED + _GUARDS)), MAX_FRAMEWORKS
    ),
    "Modifiers": lambda: hero(
        "Modifiers", cycle(map(_with_modifiers, ("energy-blast", "drain", "force-field", "flight")))
    ),
    "Autofire": lambda: hero("Autofire", _linked(power("energy-blast", AUTOFIRE_20), _varied([BLAST]), 9)),
    "Linked": lambda: hero("Linked", _linked(BLAST, _varied(_AIMED[:4]), 199)),
    # With a dozen in the fight, and with 200, these land nearly as many blows as one attack may.
    "Area": lambda: hero("Area", _linked(power("energy-blast", AREA, AUTOFIRE_5), _varied(_AIMED[:4]), 9)),
    "Wide area": lambda: hero("Wide area", _linked(power("energy-blast", AREA), _varied(_AIMED[1:3]), 2)),
    # Few enough dice to have odds and advice, which then take all the work that they may.
    "Burst": lambda: hero(
        "Burst",
        _linked(power("energy-blast", AUTOFIRE_5, dice="4d6"), cycle([power("energy-blast", dice="2d6")]), 2),
        stats=dict.fromkeys(STATS, "4d6"),
        combat_levels=6,
    ),
    "Linked slots": lambda: hero("Linked slots", _linked(BLAST, _varied(_AIMED + _GUARDS), 499), 2),
    "Movement": lambda: hero(
        "Movement",
        _varied([BLAST, *map(power, ("flight", "armor", "teleportation", "swinging"))]),
        MAX_FRAMEWORKS,
    ),
    "Defenses": lambda: hero("Defenses", _varied(_GUARDS)),
    "Shields": lambda: hero("Shields", _varied([power("energy-blast", "damage-shield", "continuous")])),
    "Forms": _forms,
    "Crowded": _crowded,
    "Boosts": _boosts,
    "Crowded forms": _crowded_forms,
}
HEROES = tuple(_DOCUMENTS)
# No edit or hero file makes this one now, and it misses the goal, so it is timed only when asked for by name.
PAST_THE_LIMIT = "Past the limit"
_DOCUMENTS[PAST_THE_LIMIT] = lambda: _with_bodies(_crowded(), lambda _: _crowded())


@cache
def heavy_hero(name: str) -> Hero:
    document = _DOCUMENTS[name]()
    if errors := _errors(document):
        raise Failed(f"{name} is no longer legal: {errors[0]}")
    return check_hero(document, built_in_catalogue())
