"""A WEG HERO hero's documents, on their way into a campaign file and out of one."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from characters.models import Hero
from characters.packing.shapes import Rename
from characters.systems.weghero.linked.relinking import relinked
from characters.systems.weghero.sheets import pricings_of
from rules.data import built_in_catalogue
from rules.engine.core.catalogue_keys import require_shown
from rules.engine.weghero.sheet.appraise import appraise
from rules.engine.weghero.sheet.catalogue import Entry
from rules.engine.weghero.sheet.hero import Hero as HeroFile
from rules.engine.weghero.sheet.herofile import for_export, well_formed
from rules.engine.weghero.sheet.options import Options
from rules.systems.weghero.store import current_catalogue


def packer(
    links: Mapping[Hero, set[str]], rename: Rename
) -> Callable[[Hero, HeroFile], tuple[HeroFile, Sequence[Entry]]]:
    """A linked sheet that is in no campaign travels inside the hero. One in another campaign stays there, and
    its total stands in for it.
    """
    pricings = pricings_of(links)
    linked = Hero.objects.filter(reference__in={key for each in pricings.values() for key in each.linked})
    places = dict(linked.values_list("reference", "campaign_id"))

    @lru_cache(maxsize=1)
    def sheets_of(hero: Hero) -> tuple[dict[str, HeroFile], dict[str, int]]:
        pricing = pricings[hero]
        unplaced = {key: other for key, other in pricing.linked.items() if places.get(key) is None}
        elsewhere = (key for key in pricing.linked if places.get(key) not in (None, hero.campaign_id))
        return unplaced, pricing.totals(elsewhere)

    def pack(hero: Hero, document: HeroFile) -> tuple[HeroFile, Sequence[Entry]]:
        pricing, (unplaced, totals) = pricings[hero], sheets_of(hero)
        whole = for_export(document, pricing.catalogue, built_in_catalogue(), pricing.options, unplaced)
        return relinked(_unpictured(replace(whole, campaign=None, entries=())), rename, totals), whole.entries

    return pack


def unpacker(entries: Sequence[Entry], options: Options, rename: Rename) -> Callable[[Raw, bool], HeroFile]:
    """Of the entries that this catalogue lacks, the last version holds all, and any other those it needs."""
    catalogue = current_catalogue(None)
    together = catalogue.carrying(entries)
    inside = {entry.key: entry for entry in entries if entry.key in together.carried}

    def unpack(version: Raw, last: bool) -> HeroFile:
        document = _read(version)
        keys = {key for one in (document, *document.sheets.values()) for key in one.keys_named()}
        require_shown(keys, together.withheld)
        needed = inside if last else sorted(keys & inside.keys())
        document = replace(document, entries=tuple(inside[key] for key in needed))
        if last:
            appraise(document, catalogue, options)
        return relinked(document, rename)

    return unpack


def _read(version: Raw) -> HeroFile:
    return _unpictured(replace(well_formed(msgspec.json.decode(version, type=HeroFile)), campaign=None))


def _unpictured(hero: HeroFile) -> HeroFile:
    """A portrait travels once, beside the versions."""
    return replace(hero, portrait=b"", sheets={key: _unpictured(other) for key, other in hero.sheets.items()})
