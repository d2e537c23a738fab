"""A batch of files and a paste, as they would arrive. Nothing is kept between preview and import:
the page sends the same files again."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import groupby
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from msgspec.structs import replace

from characters.access.heroes import runs
from characters.heroes.forms import HeroHome, places_for
from characters.importers.imported import Imported, own_options
from characters.importers.reading import MAX_BLOCK_CHARACTERS, MAX_FILE_BYTES, read_character
from characters.importers.results import results_for, results_of
from characters.systems import CHARACTER_PLUGINS, DEFAULT
from rules.engine.core.refusal import Unreadable
from rules.engine.core.report import ReportLine
from rules.engine.megs.sheet.block import StatBlock
from rules.engine.weghero.sheet.appraise import appraise
from rules.engine.weghero.sheet.catalogue import Catalogue
from rules.engine.weghero.sheet.hero import Hero as HeroFile
from rules.engine.weghero.sheet.sheet import Sheet
from rules.systems.weghero.store import current_catalogue
from weghero_site.accounts.models import User

MAX_FILES = 50
MAX_BATCH_BYTES = 60_000_000  # within what the server takes in one request
LIMITS = {"files": MAX_FILES, "file": MAX_FILE_BYTES, "batch": MAX_BATCH_BYTES, "text": MAX_BLOCK_CHARACTERS}
PASTED = "Pasted text"
AS_IN_THE_FILE = HeroHome("", "No campaign, as in the file", None)


@dataclass(frozen=True)
class RefusedFile:
    source: str
    reason: str


@dataclass(frozen=True)
class ImportedCharacter:
    key: str  # stands for exactly these contents
    source: str
    imported: Imported
    system: str
    place: HeroHome
    sheet: Sheet | None  # none in a system without prices
    notices: list[str]
    wanted: bool

    @property
    def portrait(self) -> str:
        return b64encode(self.imported.hero.portrait).decode()

    @property
    def counts(self) -> dict[str, int]:
        return dict(Counter(line.outcome for line in self.imported.report))

    @property
    def tables(self) -> dict[str, list[tuple[str, list[tuple[ReportLine, list[str]]]]]]:
        """The lines to check and the rest, each by section, with what they became."""
        hero = self.imported.hero
        results = results_of(hero if isinstance(hero, StatBlock) else self.sheet)  # type: ignore[arg-type]
        order = list(dict.fromkeys(line.section for line in self.imported.report))
        lines = sorted(self.imported.report, key=lambda line: order.index(line.section))
        return {
            name: [
                (section, [(line, results_for(line, results)) for line in run])
                for section, run in groupby(
                    (line for line in lines if line.flagged == flagged), lambda line: line.section
                )
            ]
            for name, flagged in (("flagged", True), ("plain", False))
        }

    @property
    def contents(self) -> list[str]:
        """For a hero file, which needs no converting."""
        hero = self.imported.hero
        results = results_of(hero if isinstance(hero, StatBlock) else self.sheet)  # type: ignore[arg-type]
        skills = hero.skills if isinstance(hero, HeroFile) else {}
        items = [item.id for item in hero.all_items()]
        return [results[key] for key in (*hero.stats, *skills, *items) if key in results]


@dataclass
class ImportBatch:
    user: User
    asked: QueryDict
    arrivals: list[ImportedCharacter] = field(default_factory=list)
    refusals: list[RefusedFile] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.places = {
            system: {AS_IN_THE_FILE.key: AS_IN_THE_FILE, **places_for(self.user, system)}
            for system in CHARACTER_PLUGINS
        }

    def place_for(self, system: str) -> HeroHome:
        campaign = self.asked.get("campaign", "")
        usual = f"own-{campaign}" if f"own-{campaign}" in self.places[system] else f"campaign-{campaign}"
        return self.places[system].get(self.asked.get(f"place-{system}", usual), AS_IN_THE_FILE)

    @property
    def choices(self) -> list[dict[str, Any]]:
        systems = dict.fromkeys(arrival.system for arrival in self.arrivals)
        return [
            {
                "system": system,
                "label": f"Put {CHARACTER_PLUGINS[system].name} characters in"
                if len(systems) > 1
                else "Put in",
                "places": self.places[system].values(),
                "chosen": self.place_for(system).key,
            }
            for system in systems
        ]

    def read(self, uploads: Sequence["UploadedFile[bytes]"]) -> None:
        place = self.place_for(DEFAULT)
        catalogue = current_catalogue(place.campaign.pk if place.campaign else None)
        for at, (source, data) in enumerate(self._sources(uploads)):
            try:
                imported = read_character(data, "" if source is PASTED else source, catalogue, place.options)
            except Unreadable as problem:
                self.refusals.append(RefusedFile(source, str(problem)))
            else:
                key = f"{at}-{blake2b(data, digest_size=8).hexdigest()}"
                self.arrivals.append(self._arrival(key, source, imported, catalogue))

    def _sources(self, uploads: Sequence["UploadedFile[bytes]"]) -> Iterator[tuple[str, bytes]]:
        for at, upload in enumerate(uploads):
            if at < MAX_FILES:
                yield str(upload.name), upload.read(MAX_FILE_BYTES + 1)
            else:
                self.refusals.append(
                    RefusedFile(str(upload.name), f"At most {MAX_FILES} files go in at once.")
                )
        if (text := self.asked.get("text", "")).strip():
            yield PASTED, text.encode()

    def _arrival(self, key: str, source: str, imported: Imported, catalogue: Catalogue) -> ImportedCharacter:
        hero = imported.hero
        system = hero.format.partition("/")[0]
        place, sheet, notices = self.place_for(system), None, []
        if isinstance(hero, HeroFile):
            if place.campaign and not runs(self.user, place.campaign.pk):
                if any(one.experience or one.waivers for one in (hero, *hero.sheets.values())):
                    notices.append(_the_gms_to_give(hero, place))
                arriving = CHARACTER_PLUGINS[system].arriving
                hero = replace(
                    arriving(hero), sheets={key: arriving(one) for key, one in hero.sheets.items()}
                )
            options = place.options or own_options(hero)
            sheet = appraise(hero, catalogue, options, linked=hero.sheets, gms_own=place.gms_own)
            if hero.sheets:
                names = ", ".join(other.name for other in hero.sheets.values())
                notices.append(f"Its linked sheets come too, each as a hero of its own: {names}.")
        wanted = key in self.asked.getlist("take") or key not in self.asked.getlist("shown")
        return ImportedCharacter(key, source, imported, system, place, sheet, notices, wanted)

    @property
    def as_previewed(self) -> bool:
        places = all(self.asked.get(f"place-{one.system}") == one.place.key for one in self.arrivals)
        return places and [arrival.key for arrival in self.arrivals] == self.asked.getlist("shown")


def _the_gms_to_give(hero: HeroFile, place: HeroHome) -> str:
    has = f" The file has {hero.experience} experience." if hero.experience else ""
    return f"Experience and waivers in {place.campaign} are the GM’s to give, so it arrives with none.{has}"
