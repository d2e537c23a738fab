"""Every game's book, and every rule in them by its anchor."""

from dataclasses import dataclass
from functools import cache

from django.template.loader import render_to_string

from rules.rulebook.book import Book, Chapter
from rules.rulebook.weghero import WEG_HERO

BOOKS = {book.key: book for book in (WEG_HERO,)}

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

    @property
    def url(self) -> str:
        return f"{self.book.url_of(self.chapter)}#{self.anchor}"


def chapter_context(book: Book, chapter: Chapter) -> dict[str, object]:
    return {**book.figures(), "book": book, "chapter": chapter}


def read_rules(book: Book, chapter: Chapter) -> list[Rule]:
    gathered: list[Rule] = []
    render_to_string(book.template_of(chapter), {**chapter_context(book, chapter), GATHERED: gathered})
    return gathered


@cache
def all_rules() -> dict[str, Rule]:
    return {
        rule.anchor: rule
        for book in BOOKS.values()
        for chapter in book.chapters
        for rule in read_rules(book, chapter)
    }
