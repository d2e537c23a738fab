from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from encounters.demo import create_demo
from weghero_site.accounts.signed_in import SignedInRequest


@require_POST
def demo(request: SignedInRequest) -> HttpResponse:
    return redirect(create_demo(request.user))
