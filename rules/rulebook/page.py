"""A page inside the rules' frame, with its search box and contents."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.engine.core.stems import MAX_QUERY
from rules.rulebook.contents import BOOKS


def rules_page(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    """`template` extends rules/base.html."""
    around = {"books": BOOKS.values(), "query": query_of(request), "max_query": MAX_QUERY}
    return render(request, template, around | context)


def query_of(request: HttpRequest) -> str:
    return request.GET.get("q", "").strip()[:MAX_QUERY]
