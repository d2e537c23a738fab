"""Our own files, in either system."""

from collections.abc import Iterator

from characters.importers.imported import Imported
from rules.engine.core.refusal import Unreadable
from rules.engine.core.report import ReportLine
from rules.engine.megs.sheet.blockfile import check_block
from rules.engine.weghero.sheet.catalogue import Catalogue
from rules.engine.weghero.sheet.hero import Hero
from rules.engine.weghero.sheet.herofile import check_hero, read_document


def read_hero_file(text: str, catalogue: Catalogue) -> Imported:
    document = read_document(text)
    stated = str(document.get("format", "")) if isinstance(document, dict) else ""
    if "campaign" in stated:
        raise Unreadable("This file is a whole campaign. Import it on the Campaigns page.")
    if stated.startswith("megs/"):
        return Imported("MEGS character file", check_block(document), [])
    hero = check_hero(document, catalogue)
    return Imported("Hero file", hero, list(_carried(hero, catalogue)))


def _carried(hero: Hero, catalogue: Catalogue) -> Iterator[ReportLine]:
    for entry in hero.entries:
        ours = catalogue.get(entry.key)
        users = tuple(item.id for item in hero.all_items() if getattr(item, "key", "") == entry.key)
        if ours is None:
            reason = "This catalogue lacks it, so it stays inside the hero, marked for the GM."
        elif ours != entry:
            reason = "This catalogue has its own entry with that key, whose price counts."
        else:
            continue
        outcome = "converted" if ours is None else "approximated"
        yield ReportLine(
            id=entry.key,
            section="Catalogue entries",
            entry=entry.name,
            outcome=outcome,  # type: ignore[arg-type]
            reason=reason,
            items=users,
        )
