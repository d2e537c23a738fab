"""The `weghero` command with one more address: the empty view that all else is measured against."""

import sys

from django.http import HttpRequest, HttpResponse
from django.urls import path

from weghero_site.cli import main, set_up_django

EMPTY = "/empty/"


def empty(request: HttpRequest) -> HttpResponse:
    return HttpResponse(request.user.get_username())


if __name__ == "__main__":
    set_up_django()
    from weghero_site.urls import urlpatterns

    urlpatterns.insert(0, path(EMPTY[1:], empty))  # first, where it is quickest to find
    sys.exit(main())
