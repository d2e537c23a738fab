"""A sheet at the table outside a fight, where any skill rolls with a tap; and the call to a fight."""

from random import Random

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from characters.access.heroes import hero_or_404
from characters.models import Campaign, Hero
from encounters.listing import fights_calling
from encounters.systems import TRACKER_PLUGINS
from encounters.tracker.joining import joins
from rules.engine.fight import play
from rules.engine.fight.rolls import Dice
from rules.engine.fight.seat import Seat
from rules.engine.fight.sight import see
from rules.engine.fight.state import AnyFight, Fight
from weghero_site.accounts.signed_in import SignedInRequest
from weghero_site.common.live import already_shows

ALONE = Seat(gm=True)  # there is nobody else in the fight to keep secret


def _alone(hero: Hero) -> AnyFight:
    """A fight of one that is never stored, so that a roll here is the roll that it would be in a real one."""
    game = TRACKER_PLUGINS[hero.system]
    rules = game.rules_of(hero.campaign or Campaign(system=hero.system, options=hero.preset))
    (join,) = joins(game, [hero])
    return play.apply(game.engine, Fight(rules), join, Dice(Random())).fight


@require_safe
def sheet(request: SignedInRequest, hero_id: int) -> HttpResponse:
    hero = hero_or_404(request.user, hero_id)
    game, fight = TRACKER_PLUGINS[hero.system], _alone(hero)
    context = {
        "hero": hero,
        "row": see(game.engine, fight, ALONE).rows[0],
        "sections": game.play_sheet(fight, fight.order[0]),
    }
    return render(request, "encounters/table/play.html", context)


@require_POST
def roll(request: SignedInRequest, hero_id: int) -> HttpResponse:
    hero = hero_or_404(request.user, hero_id)
    game, fight, dice = TRACKER_PLUGINS[hero.system], _alone(hero), Dice(Random())
    lines = (line for section in game.play_sheet(fight, fight.order[0]) for line in section.lines)
    check = next((line.roll for line in lines if line.roll and line.key == request.POST.get("line")), None)
    if check is None:
        refusal = "That is no longer on the sheet. Reload the page."
        return render(request, "encounters/table/rolled.html", {"refusal": refusal}, status=422)
    play.apply(game.engine, fight, check, dice)
    return render(request, "encounters/table/rolled.html", {"rolls": dice.rolls})


@require_safe
def call(request: SignedInRequest) -> HttpResponse:
    context = fights_calling(request.user)
    if already_shows(request, context["revision"]):
        return HttpResponse(status=204)
    return render(request, "encounters/table/call.html", {**context, "guest": "guest" in request.GET})
