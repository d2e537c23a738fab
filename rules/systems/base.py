from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.apps import AppConfig
from django.urls import URLPattern

from rules.odds.page import ODDS_TABS, OddsTab
from rules.rulebook.book import Book
from rules.rulebook.contents import BOOKS


@dataclass(frozen=True)
class RulesPlugin:
    """A game's part in the rules pages and the odds pages."""

    book: Book
    rules_urls: Sequence[URLPattern] = ()  # under /rules/, in the namespace "rules"
    odds_urls: Sequence[URLPattern] = ()  # under /odds/, in the namespace "odds"
    odds_tabs: Sequence[OddsTab] = ()
    connect_signals: Callable[[AppConfig], None] | None = None

    def install(self, app: AppConfig) -> None:
        """Fills the tables that shared pages read. They cannot import the registry, as games import them."""
        BOOKS[self.book.key] = self.book
        ODDS_TABS[self.book.key] = self.odds_tabs
        if self.connect_signals:
            self.connect_signals(app)
