"""How a hero that was read from a file becomes stored sheets."""

from collections.abc import Iterator

from msgspec.structs import replace

from characters.models import Campaign
from characters.packing.shapes import Rename
from characters.systems.weghero.linked.relinking import MAIN_SHEET, relinked
from rules.engine.core.limits import MAX_POINTS
from rules.engine.weghero.sheet.appraise import appraise
from rules.engine.weghero.sheet.hero import Hero as HeroFile
from rules.engine.weghero.sheet.linked_size import MAX_LINKED_ITEMS, linked_size, size_of
from rules.formats.plugin import ImportSettings


def without_rulings(hero: HeroFile, campaign: Campaign) -> tuple[HeroFile, list[str]]:
    if not any(one.experience or one.waivers for one in (hero, *hero.sheets.values())):
        return hero, []
    has = f" The file has {hero.experience} experience." if hero.experience else ""
    sheets = {key: replace(one, experience=0, waivers=()) for key, one in hero.sheets.items()}
    return replace(hero, experience=0, waivers=(), sheets=sheets), [
        f"Experience and waivers in {campaign} are the GM’s to give, so it arrives with none.{has}"
    ]


def within_limits(hero: HeroFile, settings: ImportSettings) -> tuple[HeroFile, list[str]]:
    """Sheets that are too large together are unlinked, the largest first. Every one still arrives."""
    options, notices = settings.options or hero.campaign, []
    for key, other in sorted(hero.sheets.items(), key=lambda pair: -size_of(pair[1])):
        if all(linked_size(one, hero.sheets) <= MAX_LINKED_ITEMS for one in (hero, *hero.sheets.values())):
            break
        whole = replace(hero.sheets[key], entries=other.entries + hero.entries)
        total = appraise(whole, settings.catalogue, options, linked=hero.sheets).total
        hero = relinked(hero, lambda key: key, {key: max(0, min(total, MAX_POINTS))})
        notices.append(
            f"{other.name} arrives unlinked, and its total stands in for it. "
            f"One hero’s linked sheets have room for {MAX_LINKED_ITEMS:,} items between them."
        )
    return hero, notices


def sheets_to_store(hero: HeroFile, reference: Rename) -> Iterator[tuple[str, HeroFile]]:
    references = {MAIN_SHEET: reference("")} | {key: reference(f"/{key}") for key in hero.sheets}
    hero = relinked(hero, lambda key: references.get(key, key))
    # The last first, so that each is priced with the sheets that it links to.
    for key, other in reversed(hero.sheets.items()):
        used = other.keys_named()
        entries = (*other.entries, *(entry for entry in hero.entries if entry.key in used))
        yield key, replace(other, campaign=hero.campaign, entries=entries)
    yield reference(""), replace(hero, sheets={})
