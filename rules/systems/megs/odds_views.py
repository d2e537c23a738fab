from functools import partial
from random import Random

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rules.odds.page import odds_page
from rules.systems.megs.odds_answers import comparison_answer, resolver_answer
from rules.systems.megs.odds_forms import ActionQuestion, ResolverQuestion
from weghero_site.common.rate_limits import rate_limited


@login_not_required
@rate_limited
@require_safe
def comparison(request: HttpRequest) -> HttpResponse:
    return odds_page(request, "odds/megs/comparison.html", ActionQuestion(request.GET), comparison_answer)


@login_not_required
@rate_limited
@require_safe
def resolver(request: HttpRequest) -> HttpResponse:
    answer = partial(resolver_answer, rng=Random() if "throw" in request.GET else None)
    return odds_page(request, "odds/megs/resolver.html", ResolverQuestion(request.GET), answer)
