"""A batch of files and a paste, as they would arrive. Nothing is kept between preview and import:
the page sends the same files again."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from hashlib import blake2b
from itertools import groupby
from typing import Any

import msgspec
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from msgspec.structs import replace

from characters.access.heroes import runs
from characters.heroes.forms import HeroHome, places_for
from characters.importers.answers import Answers, LineQuestion, answers_in, element_id, line_questions
from characters.importers.games import MAX_BLOCK_CHARACTERS, GameInDoubt
from characters.importers.reading import MAX_FILE_BYTES, read_character
from characters.systems import CHARACTER_PLUGINS
from rules.engine.core.refusal import Unreadable
from rules.engine.core.report import Imported, ReportLine
from rules.formats.plugin import ImportSettings, SheetSummary
from rules.formats.registry import file_plugin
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
class GameQuestion:
    source: str
    reason: str
    choices: Mapping[str, str]
    chosen: str

    @property
    def id(self) -> str:
        return element_id(self.source)


@dataclass(frozen=True)
class ImportedCharacter:
    key: str  # stands for exactly these contents, and what the user has said of them
    source: str
    imported: Imported[Any]
    system: str
    place: HeroHome
    sheet: SheetSummary
    notices: list[str]
    wanted: bool

    @property
    def portrait(self) -> str:
        return b64encode(self.imported.hero.portrait).decode()

    @property
    def counts(self) -> dict[str, int]:
        return dict(Counter(line.outcome for line in self.imported.report))

    @cached_property
    def _asked_and_not(self) -> tuple[list[LineQuestion], list[ReportLine]]:
        return line_questions(self.imported, self.source)

    @property
    def questions(self) -> list[tuple[LineQuestion, list[tuple[ReportLine, list[str]]]]]:
        """What was not understood, with what it became."""
        return [
            (question, [(line, self.sheet.results_of(line)) for line in question.lines])
            for question in self._asked_and_not[0]
        ]

    @property
    def tables(self) -> dict[str, list[tuple[str, list[tuple[ReportLine, list[str]]]]]]:
        """The other lines, those to check and the rest, each by section, with what they became."""
        order = list(dict.fromkeys(line.section for line in self.imported.report))
        lines = sorted(self._asked_and_not[1], key=lambda line: order.index(line.section))
        return {
            name: [
                (section, [(line, self.sheet.results_of(line)) for line in run])
                for section, run in groupby(
                    (line for line in lines if line.flagged == flagged), lambda line: line.section
                )
            ]
            for name, flagged in (("flagged", True), ("plain", False))
        }

    @property
    def contents(self) -> list[str]:
        """The parts of the sheet, for a file that needed no converting."""
        return [self.sheet.parts[key] for key in self.sheet.contents if key in self.sheet.parts]


@dataclass
class ImportBatch:
    user: User
    posted: QueryDict
    arrivals: list[ImportedCharacter] = field(default_factory=list)
    refusals: list[RefusedFile] = field(default_factory=list)
    doubts: list[GameQuestion] = field(default_factory=list)
    unusable_answers: dict[str, str] = field(default_factory=dict)  # by source, the reason

    def __post_init__(self) -> None:
        self.places = {
            system: {AS_IN_THE_FILE.key: AS_IN_THE_FILE, **places_for(self.user, system)}
            for system in CHARACTER_PLUGINS
        }

    def place_for(self, system: str) -> HeroHome:
        campaign = self.posted.get("campaign", "")
        usual = f"own-{campaign}" if f"own-{campaign}" in self.places[system] else f"campaign-{campaign}"
        return self.places[system].get(self.posted.get(f"place-{system}", usual), AS_IN_THE_FILE)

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
        settings = {system: self._settings(system) for system in CHARACTER_PLUGINS}
        answers = answers_in(self.posted.get("answers", ""))
        for at, (source, data) in enumerate(self._sources(uploads)):
            said = answers.get(source, Answers())
            try:
                imported = self._character(source, data, settings, said)
            except Unreadable as problem:
                self.refusals.append(RefusedFile(source, str(problem)))
                continue
            if imported:
                key = f"{at}-{blake2b(data + msgspec.json.encode(said), digest_size=8).hexdigest()}"
                self.arrivals.append(self._arrival(key, source, imported, settings))

    def _character(
        self, source: str, data: bytes, settings: Mapping[str, ImportSettings], said: Answers
    ) -> Imported[Any] | None:
        """A question stays on the page whatever comes of its answer, so that the answer can be changed."""
        read = partial(read_character, data, "" if source is PASTED else source, settings)
        try:
            untold = read()
        except GameInDoubt as doubt:
            chosen = said.game if said.game in doubt.choices else ""
            self.doubts.append(GameQuestion(source, str(doubt), doubt.choices, chosen))
            if not chosen:
                return None
            untold = read(chosen)
        if not any(line.words in said.lines for line in untold.unread):
            return untold
        try:
            return read(said.game, said.lines)
        except Unreadable as problem:
            self.unusable_answers[source] = str(problem)
            return replace(
                untold, unread=[replace(line, told=said.lines.get(line.words)) for line in untold.unread]
            )

    @property
    def left_out(self) -> list[RefusedFile | GameQuestion]:
        return [*self.refusals, *(doubt for doubt in self.doubts if not doubt.chosen)]

    def _sources(self, uploads: Sequence["UploadedFile[bytes]"]) -> Iterator[tuple[str, bytes]]:
        for at, upload in enumerate(uploads):
            if at < MAX_FILES:
                yield str(upload.name), upload.read(MAX_FILE_BYTES + 1)
            else:
                self.refusals.append(
                    RefusedFile(str(upload.name), f"At most {MAX_FILES} files go in at once.")
                )
        if (text := self.posted.get("text", "")).strip():
            yield PASTED, text.encode()

    def _settings(self, system: str) -> ImportSettings:
        place = self.place_for(system)
        catalogue = CHARACTER_PLUGINS[system].catalogue_for(place.campaign)
        return ImportSettings(catalogue, place.options, place.gms_own, to_store=True)

    def _arrival(
        self, key: str, source: str, imported: Imported[Any], settings: Mapping[str, ImportSettings]
    ) -> ImportedCharacter:
        files = file_plugin(imported.hero.format)
        place = self.place_for(files.key)
        plugin = CHARACTER_PLUGINS[files.key]
        document, notices = plugin.within_limits(imported.hero, settings[files.key])
        imported = replace(imported, hero=document)
        if place.campaign and not runs(self.user, place.campaign.pk):
            document, lost = plugin.without_rulings(document, place.campaign)
            notices += lost
        sheet = files.summary(document, settings[files.key])
        if reason := self.unusable_answers.get(source):
            notices.append(f"Its lines cannot be what you said, so none of those answers is used. {reason}")
        wanted = key in self.posted.getlist("take") or key not in self.posted.getlist("shown")
        return ImportedCharacter(
            key, source, imported, files.key, place, sheet, [*notices, *sheet.notices], wanted
        )

    @property
    def as_previewed(self) -> bool:
        places = all(self.posted.get(f"place-{one.system}") == one.place.key for one in self.arrivals)
        return places and [arrival.key for arrival in self.arrivals] == self.posted.getlist("shown")
