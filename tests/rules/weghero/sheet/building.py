"""Short ways to write a hero in a test."""

import msgspec

from rules.data import built_in_catalogue
from rules.engine.weghero.sheet.appraise import appraise
from rules.engine.weghero.sheet.hero import Hero

CATALOGUE = built_in_catalogue()


def hero(name="Test", **fields):
    return msgspec.convert({"format": "weghero/1", "name": name, **fields}, Hero)


def sheet(campaign=None, **fields):
    return appraise(hero(**fields), CATALOGUE, campaign)


def power(key, dice=None, *modifiers, **fields):
    """A modifier is a value ("-1/2"), a catalogue key, or a whole object."""
    written = [
        one if isinstance(one, dict) else {"value" if one[0] in "+-" else "key": one} for one in modifiers
    ]
    return {"key": key, "dice": dice, "modifiers": written, **fields}


def modifier(key, adders=None, **options):
    chosen = {group.replace("_", "-"): option for group, option in options.items()}
    return {"key": key, "options": chosen, "adders": adders or {}}


def line(*args, campaign=None, **fields):
    return sheet(campaign, powers=[power(*args, **fields)]).powers[0]


def errors(priced):
    return [(problem.code, problem.item) for problem in priced.errors]


def warnings(priced):
    return [(problem.code, problem.item) for problem in priced.warnings]
