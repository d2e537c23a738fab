"""The odds page. Each tab is a question, an answer to it, and a template that extends odds/page.html."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any, TypeVar

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.odds.forms import AttackQuestion, Question, RollQuestion
from rules.systems.megs.odds_answers import comparison_answer, resolver_answer
from rules.systems.megs.odds_forms import ActionQuestion, ResolverQuestion
from rules.systems.weghero.odds_answers import attack_answer, roll_answer
from weghero_site.common.rate_limits import rate_limited

Q = TypeVar("Q", bound=Question)


def tab(request: HttpRequest, template: str, form: Q, answer: Callable[[Q], dict[str, Any]]) -> HttpResponse:
    context = {
        "form": form,
        "answer": answer(form) if form.is_valid() else None,
        "address": request.build_absolute_uri(f"{request.path}?{form.query}".rstrip("?")),
    }
    return render(request, template, context)


@login_not_required
@rate_limited
@require_safe
def attack(request: HttpRequest) -> HttpResponse:
    return tab(request, "odds/attack.html", AttackQuestion(request.GET), attack_answer)


@login_not_required
@rate_limited
@require_safe
def roll(request: HttpRequest) -> HttpResponse:
    return tab(request, "odds/roll.html", RollQuestion(request.GET), roll_answer)


@login_not_required
@rate_limited
@require_safe
def megs(request: HttpRequest) -> HttpResponse:
    return tab(request, "odds/megs/comparison.html", ActionQuestion(request.GET), comparison_answer)


@login_not_required
@rate_limited
@require_safe
def resolver(request: HttpRequest) -> HttpResponse:
    answer = partial(resolver_answer, rng=Random() if "throw" in request.GET else None)
    return tab(request, "odds/megs/resolver.html", ResolverQuestion(request.GET), answer)
