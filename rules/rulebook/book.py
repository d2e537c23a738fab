"""What a game's rules pages are made of. A chapter's text is `templates/rules/BOOK/CHAPTER.html`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from django.urls import reverse

from rules.engine.weghero.sheet.catalogue import Catalogue


@dataclass(frozen=True)
class Chapter:
    key: str
    title: str
    summary: str


@dataclass(frozen=True)
class Origin:
    """Where a rule comes from."""

    label: str
    meaning: str


@dataclass(frozen=True)
class RulesTable:
    caption: str
    head: Sequence[str]
    rows: Sequence[Sequence[object]]


@dataclass(frozen=True)
class Book:
    key: str
    title: str
    summary: str
    chapters: Sequence[Chapter]
    origins: Mapping[str, Origin]  # by the word that `{% by %}` takes
    figures: Callable[[], Mapping[str, object]]  # what its chapters can name: the engine's numbers and tables
    has_catalogue: bool = True
    figures_under: Callable[[Catalogue], Mapping[str, object]] | None = None  # with an admin's prices

    def template_of(self, chapter: Chapter) -> str:
        return f"rules/{self.key}/{chapter.key}.html"

    def url_of(self, chapter: Chapter) -> str:
        return reverse("rules:chapter", args=[self.key, chapter.key])
