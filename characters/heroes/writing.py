"""The one way that a character is stored: one transaction, one lock, one revision."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic

import msgspec
from django.db import transaction

from characters.heroes import revisions
from characters.heroes.revisions import CharacterDraft, DocumentT, Kind, SavedCharacter
from characters.models import Campaign, Hero
from rules.engine.core.documents import Stored
from rules.engine.core.sheet_changes import SheetChange
from weghero_site.accounts.models import User


class CharacterWriter(ABC, Generic[DocumentT]):
    """One write of one locked row. A game overrides the steps, and never `create` or `write`."""

    system: ClassVar[str]

    def __init__(self, hero: Hero, document: DocumentT) -> None:
        self.hero, self.document = hero, document

    @classmethod
    @transaction.atomic
    def create(
        cls,
        owner: User,
        document: DocumentT,
        campaign: Campaign | None,
        preset: msgspec.Struct,
        *,
        gms_own: bool = False,
        by: User | None = None,
        request_id: str = "",
    ) -> Hero:
        options, author = msgspec.to_builtins(preset), by or owner
        hero = Hero.objects.create(
            owner=owner, campaign=campaign, system=cls.system, document={}, preset=options, gms_own=gms_own
        )
        cls(hero, cls.first_version(hero, document, author)).record(Kind.CREATED, author, [], request_id)
        return hero

    @classmethod
    @transaction.atomic
    def write(
        cls,
        hero_id: int,
        author: User,
        change: Callable[[Any], None],
        kind: Kind,
        request_id: str = "",
        notes: Sequence[SheetChange] = (),
    ) -> SavedCharacter:
        """Applies `change` to the character as it is now. The caller has checked access.

        `Refused` stores nothing. `notes` go into the history even if the document stays the same.
        """
        hero = revisions.locked(hero_id)
        writer = cls(hero, cls.load(hero.document_json))
        if revisions.is_retry(hero, request_id):
            return writer.saved([])
        draft, portrait = writer.begin(), hero.portrait_tag
        place = writer.place() if kind is Kind.MOVED else {}
        change(draft)
        notes = [*notes, *revisions.portrait_changes(portrait, hero)]
        after = writer.corrected(revisions.read_back(draft.document), kind, author)
        if after == writer.document and not notes and kind in (Kind.EDIT, Kind.RESTORE, Kind.RULING):
            return writer.saved([])
        moves = revisions.moves(place, writer.place()) if place else []
        changes = [*moves, *notes, *writer.changes_to(after, kind)]
        writer.document = after
        writer.record(kind, author, changes, request_id)
        return writer.saved(changes)

    def record_repricings(self, moved: list[SheetChange]) -> None:
        """For `begin`, so that an edit is never blamed for what the catalogue or the options did."""
        if moved:
            self.hero.repriced = [*self.hero.repriced, *msgspec.to_builtins(moved)]
            self.record(Kind.REPRICED, None, moved)

    # The steps

    @staticmethod
    @abstractmethod
    def load(stored: Stored, /) -> DocumentT:
        """The document, which is a struct with a `name`."""

    @abstractmethod
    def changes_to(self, after: DocumentT, kind: Kind) -> list[SheetChange]:
        """How `after`, which is about to be stored, differs from `self.document`."""

    @classmethod
    def first_version(cls, hero: Hero, document: DocumentT, author: User) -> DocumentT:
        """What a new row stores of the document that it was made from."""
        return document

    def begin(self) -> CharacterDraft[DocumentT]:
        return CharacterDraft(self.hero, self.document)

    def corrected(self, edited: DocumentT, kind: Kind, author: User) -> DocumentT:
        """`edited`, with whatever the change had no say in put right."""
        return edited

    def place(self) -> dict[str, str]:
        return revisions.place_of(self.hero)

    def record(
        self, kind: Kind, author: User | None, changes: list[SheetChange], request_id: str = ""
    ) -> None:
        revisions.record(self.hero, self.document, kind, author, changes, request_id)

    def saved(self, changes: list[SheetChange]) -> SavedCharacter:
        return SavedCharacter(self.hero, changes)
