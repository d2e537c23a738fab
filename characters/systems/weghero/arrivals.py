"""How a hero that was read from a file becomes stored sheets."""

from collections.abc import Iterator

from msgspec.structs import replace

from characters.models import Campaign
from characters.packing.shapes import Rename
from characters.systems.weghero.linked.relinking import MAIN_SHEET, relinked
from rules.engine.weghero.sheet.hero import Hero as HeroFile


def without_rulings(hero: HeroFile, campaign: Campaign) -> tuple[HeroFile, list[str]]:
    if not any(one.experience or one.waivers for one in (hero, *hero.sheets.values())):
        return hero, []
    has = f" The file has {hero.experience} experience." if hero.experience else ""
    sheets = {key: replace(one, experience=0, waivers=()) for key, one in hero.sheets.items()}
    return replace(hero, experience=0, waivers=(), sheets=sheets), [
        f"Experience and waivers in {campaign} are the GM’s to give, so it arrives with none.{has}"
    ]


def sheets_to_store(hero: HeroFile, reference: Rename) -> Iterator[tuple[str, HeroFile]]:
    references = {MAIN_SHEET: reference("")} | {key: reference(f"/{key}") for key in hero.sheets}
    hero = relinked(hero, lambda key: references.get(key, key))
    # The last first, so that each is priced with the sheets that it links to.
    for key, other in reversed(hero.sheets.items()):
        used = other.keys_named()
        entries = (*other.entries, *(entry for entry in hero.entries if entry.key in used))
        yield key, replace(other, campaign=hero.campaign, entries=entries)
    yield reference(""), replace(hero, sheets={})
