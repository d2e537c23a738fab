from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rules.odds.page import odds_page
from rules.systems.weghero.odds_answers import attack_answer, roll_answer
from rules.systems.weghero.odds_forms import AttackQuestion, RollQuestion
from weghero_site.common.rate_limits import rate_limited


@login_not_required
@rate_limited
@require_safe
def attack(request: HttpRequest) -> HttpResponse:
    return odds_page(request, "odds/weghero/attack.html", AttackQuestion(request.GET), attack_answer)


@login_not_required
@rate_limited
@require_safe
def roll(request: HttpRequest) -> HttpResponse:
    return odds_page(request, "odds/weghero/roll.html", RollQuestion(request.GET), roll_answer)
