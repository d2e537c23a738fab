from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.systems import DEFAULT
from encounters.demo import DEMOS, create_demo
from weghero_site.accounts.signed_in import SignedInRequest


@require_POST
def demo(request: SignedInRequest) -> HttpResponse:
    system = request.POST.get("system", "")
    return redirect(create_demo(request.user, system if system in DEMOS else DEFAULT))
