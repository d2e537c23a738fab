"""The rules pages. Anyone may read them."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.engine.core.stems import MAX_QUERY
from rules.engine.weghero.sheet.catalogue import BOUGHT_AS_POWERS, MODIFIERS, Catalogue, Entry, Section
from rules.engine.weghero.sheet.examples import examples_of
from rules.engine.weghero.sheet.hero import Power
from rules.engine.weghero.sheet.modifiers import modifiers_for
from rules.engine.weghero.sheet.search import not_in_game
from rules.engine.weghero.sheet.search import search as search_catalogue
from rules.rulebook.contents import BOOKS, all_rules, anchor_for, chapter_context
from rules.rulebook.search import find_rules
from rules.systems.weghero.listing import choice_prices, listed, public_catalogue
from rules.systems.weghero.store import current_catalogue
from weghero_site.common.rate_limits import rate_limited

DROPPED = "not-in-this-game"
SHELVES = {**{f"{section}s": section for section in Section}, DROPPED: None}
MOST_FOUND = 12


def _page(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    shelves = [(key, key.replace("-", " ").capitalize()) for key in SHELVES]
    around = {"books": BOOKS.values(), "shelves": shelves, "query": _query(request), "max_query": MAX_QUERY}
    return render(request, f"rules/{template}.html", around | context)


def _query(request: HttpRequest) -> str:
    return request.GET.get("q", "").strip()[:MAX_QUERY]


@login_not_required
@rate_limited
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    """The contents, or with `q` what a search finds. A search begun in a `book` stays in it."""
    query, book = _query(request), BOOKS.get(request.GET.get("book", ""))
    if not query:
        return _page(request, "index", book=book)
    catalogue, entries = public_catalogue(), []
    if not book or book.has_catalogue:
        entries = [*not_in_game(catalogue, query), *search_catalogue(catalogue, query)][:MOST_FOUND]
    return _page(
        request,
        "index",
        book=book,
        found=find_rules(query, current_catalogue(None), book)[:MOST_FOUND],
        entries=listed(catalogue, entries),
    )


@login_not_required
@require_safe
def chapter(request: HttpRequest, book_key: str, chapter_key: str) -> HttpResponse:
    book = BOOKS.get(book_key)
    keys = [each.key for each in book.chapters] if book else []
    if book is None or chapter_key not in keys:
        raise Http404
    at = keys.index(chapter_key)
    before, shown, after = [None, *book.chapters][at], book.chapters[at], [*book.chapters, None][at + 1]
    return _page(
        request,
        "chapter",
        **chapter_context(book, shown, current_catalogue(None)),
        text=book.template_of(shown),
        rules=[rule for rule in all_rules().values() if rule.chapter is shown],
        before=before,
        after=after,
    )


@login_not_required
@require_safe
def shelf(request: HttpRequest, shelf_key: str) -> HttpResponse:
    if shelf_key not in SHELVES:
        raise Http404
    catalogue, section = public_catalogue(), SHELVES[shelf_key]
    entries = catalogue.offered(section) if section else [entry for entry in catalogue if entry.dropped]
    entries.sort(key=lambda entry: entry.name.casefold())
    return _page(request, "shelf", shelf=shelf_key, section=section, entries=listed(catalogue, entries))


@login_not_required
@require_safe
def entry(request: HttpRequest, key: str) -> HttpResponse:
    catalogue = public_catalogue()
    shown = catalogue.get(key)
    if shown is None:
        raise Http404
    return _page(
        request,
        "entry",
        shelf=DROPPED if shown.dropped else f"{shown.section}s",
        entry=shown,
        listed=listed(catalogue, [shown])[0],
        examples=examples_of(shown).worked,
        choices=choice_prices(shown),
        modifiers=_modifiers(catalogue, shown),
        rule=all_rules().get(anchor_for(shown)),
    )


def _modifiers(catalogue: Catalogue, power: Entry) -> dict[str, list[Entry]]:
    if power.dropped or power.section not in BOUGHT_AS_POWERS:
        return {}
    suited = sorted(
        modifiers_for(catalogue, Power(key=power.key), power), key=lambda one: one.name.casefold()
    )
    return {f"{section}s": [one for one in suited if one.section is section] for section in MODIFIERS}
