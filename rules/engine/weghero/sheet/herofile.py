"""Reading and writing hero files. `read_hero` is for files from outside; `load_hero` for our own store."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.engine.core.catalogue_keys import require_shown
from rules.engine.core.documents import Stored, convert, load
from rules.engine.core.json_files import KeyFields, read_json
from rules.engine.core.refusal import NewerFormat, Unreadable
from rules.engine.core.words import did_you_mean
from rules.engine.weghero.dice import die_code
from rules.engine.weghero.fighter import STATS
from rules.engine.weghero.pools import CORE_SKILLS
from rules.engine.weghero.sheet.appraisal import UNKNOWN_CHOICE, UNKNOWN_ENTRY
from rules.engine.weghero.sheet.appraise import appraise
from rules.engine.weghero.sheet.catalogue import RECIPES, Catalogue, Entry
from rules.engine.weghero.sheet.hero import FORMAT, MAX_SHEETS, Hero, pips_of, with_ids
from rules.engine.weghero.sheet.options import Options
from rules.engine.weghero.sheet.play_checks import require_playable

MAX_POWERS = 500  # on one sheet, with slots, talents and perks

_KEY_FIELDS = KeyFields(
    plain={
        "format",
        "key",
        "kind",
        "slot",
        "against",
        "protects",
        "stat",
        "effect",
        "modifiers",
        "method",
        "wounds",
    },
    tables_of_keys={"options"},
    tables_by_id={"sheets"},
    key_or_id=dict.fromkeys(("raises", "lowers"), (*STATS, *CORE_SKILLS)),
)


def read_hero(text: str, catalogue: Catalogue) -> Hero:
    """Returns a checked hero with ids. Raises `Unreadable` with the cause."""
    return check_hero(read_json(text), catalogue)


def check_hero(document: object, catalogue: Catalogue) -> Hero:
    """Checks a hero file whose JSON is already parsed."""
    document = _KEY_FIELDS.lower_case(document)
    _check_format(document)
    hero = well_formed(convert(document, Hero))
    catalogue = catalogue.shown.carrying(hero.entries)
    require_playable((catalogue[key] for key in sorted(catalogue.carried)), catalogue)
    for key in (*hero.campaign.banned, *hero.campaign.trained_only) if hero.campaign else ():
        if key not in catalogue:
            hint = did_you_mean(key, (entry.key for entry in catalogue))
            raise Unreadable(f'In campaign: There is no entry "{key}".{hint}')
    for one in (hero, *hero.sheets.values()):
        for problem in appraise(replace(one, sheets={}), catalogue, Options()).errors:
            if problem.code in (UNKNOWN_ENTRY, UNKNOWN_CHOICE):
                raise Unreadable(problem.words if one is hero else f"In {one.name}: {problem.words}")
        require_shown(one.keys_named(), catalogue.carrying(one.entries).withheld)
    return hero


def _check_format(document: object) -> None:
    if not isinstance(document, dict) or "format" not in document:
        raise Unreadable(f'This is not a hero file: it has no field "format": "{FORMAT}".')
    stated = str(document["format"])[:40]
    if stated == FORMAT:
        return
    if re.fullmatch(r"weghero/[1-9]\d*", stated):
        raise NewerFormat(f'Its format, "{stated}", is newer than "{FORMAT}". Update WEG HERO to read it.')
    raise Unreadable(f'This is not a WEG HERO hero file: its format is "{stated}", not "{FORMAT}".')


def well_formed(hero: Hero) -> Hero:
    """Checks that a hero from outside can be stored and opened, whatever the catalogue makes of it."""
    _check_format({"format": hero.format})
    if any(other.sheets for other in hero.sheets.values()):
        raise Unreadable('A linked sheet cannot carry "sheets" of its own. List them all in the main hero.')
    return replace(_tidied(hero), sheets={key: _tidied(other) for key, other in hero.sheets.items()})


def _tidied(hero: Hero) -> Hero:
    if not hero.name.strip():
        raise Unreadable('The hero’s "name" is blank.')
    if sum(1 for _ in hero.all_powers()) > MAX_POWERS:
        raise Unreadable(f"{hero.name} has more than {MAX_POWERS} powers, slots, talents and perks.")
    stats = {}
    for key, code in hero.stats.items():
        try:
            stats[key] = die_code(pips_of(code))
        except Unreadable as problem:
            raise Unreadable(f"In stats.{key}: {problem}") from None
    return with_ids(replace(hero, stats=stats))


def write_hero(hero: Hero) -> bytes:
    return msgspec.json.format(msgspec.json.encode(hero), indent=2) + b"\n"


def dump_hero(hero: Hero) -> dict[str, Any]:
    """The hero as a JSON column stores it."""
    document: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(hero))
    return document


def load_hero(document: Stored) -> Hero:
    """Opens what was stored, whatever has become of the catalogue since."""
    return load(document, Hero, _check_format)


def is_home_made(entry: Entry, known: Catalogue) -> bool:
    """Whether `known` lacks it, or one of its choices."""
    ours = known.shown.get(entry.key)
    if ours is None or (ours.section in RECIPES and entry.section not in RECIPES):
        return True
    return bool(entry.choices_beyond(ours))


def for_export(
    hero: Hero, catalogue: Catalogue, built_in: Catalogue, options: Options, linked: Mapping[str, Hero] = {}
) -> Hero:
    """The hero with all that another installation lacks: its options, linked sheets and home-made entries."""
    heroes = {**hero.sheets, **linked}
    family = [hero]
    sheets: dict[str, Hero] = {}
    for member in family:
        for key in (key for power in member.all_powers() for key in power.linked_sheets):
            if key in heroes and key not in sheets and len(sheets) < MAX_SHEETS:
                family.append(heroes[key])
                sheets[key] = replace(family[-1], campaign=None, entries=(), sheets={})
    carried = [entry for member in family for entry in member.entries]
    known = catalogue.carrying(carried)
    keys = {key for member in family for key in member.keys_named()}
    keys |= {*options.banned, *options.trained_only, *(entry.key for entry in carried)} - known.withheld
    entries = tuple(known[key] for key in sorted(keys) if key in known and is_home_made(known[key], built_in))
    elsewhere = built_in.carrying(entries)
    campaign = replace(
        options,
        banned=tuple(key for key in options.banned if key in elsewhere),
        trained_only=tuple(key for key in options.trained_only if key in elsewhere),
    )
    return replace(hero, campaign=campaign, entries=entries, sheets=sheets)
