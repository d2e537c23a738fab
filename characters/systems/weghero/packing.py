"""A WEG HERO hero's documents, on their way into a campaign file and out of one."""

from collections.abc import Iterable, Iterator, Sequence

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from characters.models import Hero
from characters.packing.shapes import Rename
from characters.systems.weghero.linked.relinking import relinked
from characters.systems.weghero.sheets import pricing_of
from rules.data import built_in_catalogue
from rules.engine.weghero.sheet.appraise import appraise
from rules.engine.weghero.sheet.catalogue import Entry
from rules.engine.weghero.sheet.hero import Hero as HeroFile
from rules.engine.weghero.sheet.herofile import for_export, well_formed
from rules.engine.weghero.sheet.options import Options
from rules.systems.weghero.store import current_catalogue


def packed(hero: Hero, documents: Sequence[HeroFile], rename: Rename) -> tuple[list[Raw], tuple[Entry, ...]]:
    """Each version, and the entries that any of them needs.

    A linked sheet that is in no campaign travels inside the hero. One in another campaign stays there, and
    its total stands in for it.
    """
    pricing = pricing_of(hero, *documents)
    places = dict(Hero.objects.filter(reference__in=pricing.linked).values_list("reference", "campaign_id"))
    unplaced = {key: other for key, other in pricing.linked.items() if places.get(key) is None}
    totals = pricing.totals(key for key in pricing.linked if places.get(key) not in (None, hero.campaign_id))
    versions: list[Raw] = []
    entries: dict[str, Entry] = {}
    for document in reversed(documents):
        whole = for_export(document, pricing.catalogue, built_in_catalogue(), pricing.options, unplaced)
        entries = {entry.key: entry for entry in whole.entries} | entries
        bare = replace(whole, campaign=None, entries=())
        versions.append(Raw(msgspec.json.encode(relinked(_unpictured(bare), rename, totals))))
    return versions[::-1], tuple(entries.values())


def unpacked(
    versions: Iterable[Raw], entries: Sequence[Entry], options: Options, rename: Rename
) -> Iterator[HeroFile]:
    """Of the entries that this catalogue lacks, the last version holds all, and any other those it needs."""
    catalogue = current_catalogue(None)
    lacking = catalogue.carrying(entries).carried
    inside = {entry.key: entry for entry in entries if entry.key in lacking}
    *earlier, last = versions
    for document in map(_read, earlier):
        keys = {key for one in (document, *document.sheets.values()) for key in one.keys_named()}
        needed = tuple(inside[key] for key in sorted(keys & inside.keys()))
        yield relinked(replace(document, entries=needed), rename)
    document = replace(_read(last), entries=tuple(inside.values()))
    appraise(document, catalogue, options)
    yield relinked(document, rename)


def _read(version: Raw) -> HeroFile:
    return _unpictured(replace(well_formed(msgspec.json.decode(version, type=HeroFile)), campaign=None))


def _unpictured(hero: HeroFile) -> HeroFile:
    """A portrait travels once, beside the versions."""
    return replace(hero, portrait=b"", sheets={key: _unpictured(other) for key, other in hero.sheets.items()})
