from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.systems import DEFAULT
from encounters.demo import create_demo
from encounters.systems import TRACKER_PLUGINS
from weghero_site.accounts.signed_in import SignedInRequest


@require_POST
def demo(request: SignedInRequest) -> HttpResponse:
    game = TRACKER_PLUGINS.get(request.POST.get("system", ""))
    return redirect(create_demo(request.user, game.engine.key if game and game.demo else DEFAULT))
