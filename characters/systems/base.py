"""What a game system brings to campaigns and characters."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

import msgspec
from django.db.models import QuerySet
from django.template import Library
from msgspec import Raw

from characters.editing.state import EditorState
from characters.heroes.revisions import DocumentT, Kind, SavedCharacter
from characters.heroes.writing import CharacterWriter
from characters.models import Campaign, Hero
from characters.packing.shapes import PackedCharacter, Rename
from characters.skills import ComparedSkill
from rules.engine.core.documents import Stored
from rules.engine.core.emblems import Looks
from rules.engine.core.entered import Entered
from rules.engine.fight.ties import Tie
from rules.engine.forecast.rating import Contender
from rules.formats.plugin import ImportSettings
from weghero_site.accounts.models import User

OptionsT = TypeVar("OptionsT", bound=msgspec.Struct)


@dataclass(frozen=True)
class ArrivingEntries:
    """What becomes of the home-made entries in a campaign file. A game with a catalogue extends it."""

    characters: Sequence[PackedCharacter]  # the file's, carrying any entries that the catalogue will lack

    def store(self, campaign: Campaign) -> None:
        """Offers the entries to the new campaign."""

    def names(self, campaign: Campaign) -> tuple[list[str], list[str]]:
        """The names of the stored entries that the catalogue now offers the campaign, and of the rest."""
        return [], []


class CharacterPlugin(ABC, Generic[DocumentT, OptionsT]):
    """A game must give the attributes and the abstract methods. The rest are for games that need them.

    Its documents are structs with a `name`, a `portrait` and the `campaign` options that a file carries.
    Its pieces of the shared pages are in templates/characters/KEY/. No module that it imports may import
    the registry.
    """

    key: ClassVar[str]  # its documents' `format` begins with it
    name: ClassVar[str]
    odds_url: ClassVar[str]
    rules_url: ClassVar[str]
    editor_page: ClassVar[str]
    editor_region: ClassVar[str]
    writer: type[CharacterWriter[DocumentT]]
    options_type: type[OptionsT]
    presets: Mapping[str, OptionsT]  # for a character who has no campaign

    # A module with `PAGES`, its view for each shared address that games fill differently, by URL name;
    # and `urlpatterns`, if it has addresses of its own.
    urls: ClassVar[str] = ""
    template_tags: ClassVar[Library] = Library()  # they come with {% load systems %}

    def ready(self) -> None:
        """Called once, when Django has loaded the models."""

    # Campaigns

    def options_of(self, played: Campaign | Hero) -> OptionsT:
        return msgspec.convert(played.stored_options, self.options_type)

    @abstractmethod
    def describe(self, options: OptionsT) -> str:
        """The few words that a campaign is known by."""

    def describe_place(self, options: OptionsT) -> str:
        """What it means for a player's character to be there."""
        return self.describe(options)

    def contenders(self, heroes: Sequence[Hero]) -> dict[Hero, Contender] | None:
        """Each with the field that it is rated against, if the game has one."""
        return None

    def needing_approval(self, document: DocumentT) -> DocumentT:
        """`document`, blank wherever a change leaves the GM's approval standing."""
        return document

    def review_context(self, hero: Hero, approved: DocumentT | None) -> dict[str, Any]:
        """For the review page: the `changes` since that version, each with any line that the game draws
        beside it; the `custom_lines` that were priced by hand; and whether the sheet is `faulty`."""
        return {}

    def priced_by(self, heroes: QuerySet[Hero]) -> object:
        """What their prices depend on, besides their documents and options. The campaign's page polls it."""
        return None

    # Stored characters

    def read(self, stored: Stored) -> DocumentT:
        return self.writer.load(stored)

    def create(
        self,
        owner: User,
        document: DocumentT,
        campaign: Campaign | None = None,
        *,
        preset: OptionsT | None = None,
        gms_own: bool = False,
    ) -> Hero:
        """Stores a new character. With no `preset`, it has its document's options, or the first preset."""
        options = preset or getattr(document, "campaign", None) or next(iter(self.presets.values()))
        return self.writer.create(owner, document, campaign, options, gms_own=gms_own)

    def write(
        self, hero_id: int, author: User, change: Callable[[Any], None], kind: Kind, request_id: str = ""
    ) -> SavedCharacter:
        """`change` is given the draft that the game's writer begins with."""
        return self.writer.write(hero_id, author, change, kind, request_id)

    @abstractmethod
    def reverted(self, document: DocumentT, before: DocumentT, after: DocumentT) -> DocumentT:
        """`document` without the edit that turned `before` into `after`."""

    def move_notes(self, was: Hero, now: Hero) -> list[str]:
        """Says whatever a move to another place has changed on the sheet."""
        return []

    def linked_sheets_of(self, hero: Hero) -> list[Hero]:
        """The other sheets that are only this hero's forms and followers."""
        return []

    def size_of(self, hero: Hero) -> int:
        """How many items there are to price, with those of its linked sheets."""
        return 0

    def without_linked_sheets(self, heroes: QuerySet[Hero]) -> QuerySet[Hero]:
        """These characters, less any that is only another's form or follower."""
        return heroes

    def relinked(self, document: DocumentT, rename: Rename) -> DocumentT:
        """`document`, with each reference to a linked sheet renamed."""
        return document

    def cut_links(self, hero: Hero, kept: Container[str], by: User) -> None:
        """Unlinks each sheet whose reference is not `kept`."""

    @abstractmethod
    def exported(self, hero: Hero) -> bytes: ...

    @abstractmethod
    def sheets_of(self, heroes: Iterable[Hero]) -> Mapping[int, Any]:
        """What this system's pieces of the lists draw, by each hero's id."""

    def skills_compared(self, sheets: Sequence[tuple[Any, bool]]) -> Iterable[ComparedSkill]:
        """For the party page. Each of `sheets_of` comes with whether the reader may open it."""
        return ()

    def ties(self, sheet: Any) -> Iterable[Tie]:
        """The people on one of `sheets_of` who may turn up in an adventure."""
        return ()

    def looks(self, sheet: Any) -> Looks:
        """What one of `sheets_of` says about its emblem."""
        return Looks()

    @abstractmethod
    def as_text(self, hero: Hero) -> str:
        """A stat block that pastes back in."""

    # Campaign files

    def links_in(self, document: bytes) -> set[str]:
        """The references of the sheets that a stored document, as JSON, links to."""
        return set()

    def packer(
        self, campaign: Campaign, links: Mapping[Hero, set[str]], rename: Rename
    ) -> Callable[[Hero, DocumentT], tuple[DocumentT, Sequence[Any]]]:
        """Gives a version as it travels, and the catalogue entries that it needs, with no further query.

        `links` has each of the campaign's characters, with what any of its versions links to.
        """
        return lambda hero, document: (document, ())

    @abstractmethod
    def unpacker(
        self, entries: Sequence[Any], options: OptionsT, rename: Rename
    ) -> Callable[[Raw, bool], DocumentT]:
        """Checks one character's versions and readies them to store. It is told which is the last."""

    def home_made_entries(self, campaign: Campaign) -> tuple[Any, ...]:
        """The catalogue entries that go into the campaign's file, whether or not a character has them."""
        return ()

    def arriving_entries(
        self, characters: Sequence[PackedCharacter], entries: Sequence[Any], user: User
    ) -> ArrivingEntries:
        """Checks a campaign file's home-made entries, and stores nothing."""
        return ArrivingEntries(characters)

    def campaign_imported(self, hero: Hero) -> None:
        """Called for each character of a campaign file, once the awards are stored too."""

    # Importing one character

    def catalogue_for(self, campaign: Campaign | None) -> Any:
        """What the game's file readers look entries up in, if it has such a thing."""
        return None

    def without_rulings(self, document: DocumentT, campaign: Campaign) -> tuple[DocumentT, list[str]]:
        """A player's character without whatever only the GM may give, and notices of what it lost."""
        return document, []

    def within_limits(self, document: DocumentT, settings: ImportSettings) -> tuple[DocumentT, list[str]]:
        """A character from before a limit, made to fit it, and notices of what that took."""
        return document, []

    def sheets_to_store(self, document: DocumentT, reference: Rename) -> list[tuple[str, DocumentT]]:
        """Each sheet in a file, with its reference. The character's own is last, as `reference("")`."""
        return [(reference(""), document)]

    # The editor

    def as_it_is(self, hero: Hero) -> SavedCharacter:
        return SavedCharacter(hero, [])

    @abstractmethod
    def editor_context(self, state: Any, view: EditorState) -> dict[str, Any]:
        """`state` is what `write` or `as_it_is` gave."""

    def price_stamp(self, state: Any) -> str:
        """Changes when something other than an edit changes what the editor shows."""
        return ""

    def value_at(self, document: DocumentT, address: str) -> object:
        """What is stored for the field with this address, if anything is. Texts are merged by it."""
        return None

    @abstractmethod
    def set_value(self, draft: Any, address: str, entered: Entered, view: EditorState) -> None: ...


AnyCharacterPlugin = CharacterPlugin[Any, Any]
