"""What a game system brings to campaigns and characters."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

import msgspec
from msgspec import Raw

from characters.heroes.revisions import DocumentT, Kind, SavedCharacter
from characters.models import Campaign, Hero
from characters.packing.shapes import Rename
from characters.systems.weghero.builder.page import BuilderView
from rules.engine.core.entered import Entered
from rules.engine.weghero.sheet.catalogue import Entry
from weghero_site.accounts.models import User

OptionsT = TypeVar("OptionsT", bound=msgspec.Struct)


class CharacterPlugin(ABC, Generic[DocumentT, OptionsT]):
    """Its pieces of the shared pages are in templates/characters/KEY/."""

    key: ClassVar[str]  # its documents' `format` begins with it
    name: ClassVar[str]
    odds_url: ClassVar[str]
    rules_url: ClassVar[str]
    editor_page: ClassVar[str]
    editor_region: ClassVar[str]
    options_type: type[OptionsT]
    presets: Mapping[str, OptionsT]  # for a character who has no campaign

    # Campaigns

    def options_of(self, played: Campaign | Hero) -> OptionsT:
        if isinstance(played, Hero):
            return self.options_of(played.campaign) if played.campaign else self._options(played.preset)
        return self._options(played.options)

    def _options(self, stored: object) -> OptionsT:
        return msgspec.convert(stored, self.options_type)

    @abstractmethod
    def describe(self, options: OptionsT) -> str:
        """The few words that a campaign is known by."""

    def describe_place(self, options: OptionsT) -> str:
        """What it means for a player's character to be there."""
        return self.describe(options)

    # Stored characters

    @abstractmethod
    def read(self, stored: Mapping[str, Any]) -> DocumentT: ...

    @abstractmethod
    def create(
        self,
        owner: User,
        document: DocumentT,
        campaign: Campaign | None = None,
        *,
        preset: OptionsT | None = None,
        gms_own: bool = False,
    ) -> Hero: ...

    @abstractmethod
    def write(
        self, hero_id: int, author: User, change: Callable[[Any], None], kind: Kind, request_id: str = ""
    ) -> SavedCharacter:
        """`change` is given the system's own kind of `Drafted`."""

    @abstractmethod
    def reverted(self, document: DocumentT, before: DocumentT, after: DocumentT) -> DocumentT:
        """`document` without the edit that turned `before` into `after`."""

    def arriving(self, document: DocumentT) -> DocumentT:
        """A player's character, without whatever only the new campaign's GM may give."""
        return document

    def move_notes(self, was: Hero, now: Hero) -> list[str]:
        """In words, whatever a move to another place has changed on the sheet."""
        return []

    def bodies_of(self, hero: Hero) -> list[Hero]:
        """The other sheets that are only this hero's forms and followers."""
        return []

    def cut_links(self, hero: Hero, kept: Container[str], by: User) -> None:
        """Unlinks each sheet whose reference is not `kept`."""

    @abstractmethod
    def exported(self, hero: Hero) -> bytes: ...

    @abstractmethod
    def sheets_of(self, heroes: Iterable[Hero]) -> Mapping[int, Any]:
        """What this system's pieces of the lists draw, by each hero's id."""

    @abstractmethod
    def as_text(self, hero: Hero) -> str:
        """A stat block that pastes back in."""

    @abstractmethod
    def packed(
        self, hero: Hero, documents: Sequence[DocumentT], rename: Rename
    ) -> tuple[list[Raw], tuple[Entry, ...]]:
        """These versions of the hero for a campaign file, and the catalogue entries that they need."""

    @abstractmethod
    def unpacked(
        self, versions: Iterable[Raw], entries: Sequence[Entry], options: OptionsT, rename: Rename
    ) -> Iterable[DocumentT]:
        """The same, checked and ready to store."""

    # The editor

    def as_it_is(self, hero: Hero) -> SavedCharacter:
        return SavedCharacter(hero, [])

    @abstractmethod
    def editor_context(self, state: Any, view: BuilderView) -> dict[str, Any]:
        """`state` is what `write` or `as_it_is` gave."""

    @abstractmethod
    def value_at(self, document: DocumentT, address: str) -> object:
        """What is stored for the field with this address, if anything is."""

    @abstractmethod
    def set_value(self, draft: Any, address: str, entered: Entered, view: BuilderView) -> None: ...


AnyCharacterPlugin = CharacterPlugin[Any, Any]
