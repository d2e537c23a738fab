"""Every game's book, and every rule in them by its anchor."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from django.template.loader import render_to_string

from rules.rulebook.book import Book, Chapter

# By game. `RulesPlugin.install` fills it.
BOOKS: dict[str, Book] = {}

# While a chapter is read for its rules, the `rule` tag adds each to the list under this name.
GATHERED = "gathered_rules"


@dataclass(frozen=True)
class Rule:
    book: Book
    chapter: Chapter
    anchor: str  # unique across the books
    title: str
    words: str  # what else people call it
    html: str

    @cached_property
    def url(self) -> str:
        return f"{self.book.url_of(self.chapter)}#{self.anchor}"


def chapter_context(book: Book, chapter: Chapter, catalogue: Hashable = None) -> dict[str, object]:
    """A chapter's template context, at the built-in prices unless a `catalogue` is given."""
    figures = book.catalogue.figures_under(catalogue) if catalogue and book.catalogue else book.figures()
    return {**figures, "book": book, "chapter": chapter}


def read_rules(book: Book, chapter: Chapter, catalogue: Hashable = None) -> list[Rule]:
    gathered: list[Rule] = []
    render_to_string(
        book.template_of(chapter), {**chapter_context(book, chapter, catalogue), GATHERED: gathered}
    )
    return gathered


@cache
def all_rules() -> dict[str, Rule]:
    """Every book's rules by anchor, at the built-in prices."""
    return {anchor: rule for book in BOOKS.values() for anchor, rule in rules_under(book, None).items()}


@lru_cache(maxsize=8)
def rules_under(book: Book, catalogue: Hashable) -> dict[str, Rule]:
    """One book's rules by anchor, quoting this catalogue's prices."""
    return {rule.anchor: rule for chapter in book.chapters for rule in read_rules(book, chapter, catalogue)}
