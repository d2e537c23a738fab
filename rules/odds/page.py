"""The odds page. Each tab is a question, an answer to it, and a template that extends odds/page.html."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.odds.forms import Question

Q = TypeVar("Q", bound=Question)


@dataclass(frozen=True)
class OddsTab:
    url_name: str
    label: str
    label_elsewhere: str = ""  # on another game's odds pages, which leave the tab out if this is blank


# By game. `RulesPlugin.install` fills it.
ODDS_TABS: dict[str, Sequence[OddsTab]] = {}


def odds_page(
    request: HttpRequest, template: str, form: Q, answer: Callable[[Q], dict[str, Any]]
) -> HttpResponse:
    assert request.resolver_match
    context = {
        "form": form,
        "answer": answer(form) if form.is_valid() else None,
        "address": request.build_absolute_uri(f"{request.path}?{form.query}".rstrip("?")),
        "tabs": _tabs_beside(request.resolver_match.view_name),
    }
    return render(request, template, context)


def _tabs_beside(url_name: str) -> list[tuple[str, str]]:
    """The URL name and label of each tab to show: those of this page's game, then the other games'."""
    own = next(tabs for tabs in ODDS_TABS.values() if any(tab.url_name == url_name for tab in tabs))
    others = [tab for tabs in ODDS_TABS.values() for tab in tabs if tabs is not own and tab.label_elsewhere]
    return [(tab.url_name, tab.label) for tab in own] + [
        (tab.url_name, tab.label_elsewhere) for tab in others
    ]
