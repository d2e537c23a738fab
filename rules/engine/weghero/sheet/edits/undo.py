"""Taking back one edit, and keeping whatever anyone else has changed since."""

from rules.engine.core.reverting import DocumentShape
from rules.engine.weghero.sheet.edits.items import within_the_limit, without_loose_ends
from rules.engine.weghero.sheet.hero import INNER_LISTS, LISTS, Hero
from rules.engine.weghero.sheet.herofile import dump_hero, load_hero

_HERO = DocumentShape(frozenset([*LISTS, *INNER_LISTS]), frozenset(["stats", "skills", "options", "adders"]))


def reverted(hero: Hero, before: Hero, after: Hero) -> Hero:
    """`hero` without the edit that turned `before` into `after`. A value changed again since then stays."""
    document = _HERO.reverted(*map(dump_hero, (hero, before, after)))
    return within_the_limit(without_loose_ends(load_hero(document)))
