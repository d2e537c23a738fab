from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from weghero_site.accounts.models import User


class SignedInRequest(HttpRequest):
    """The type of a view's request, once the middleware has turned away anyone not signed in."""

    user: User
    htmx: HtmxDetails
