"""Dates are stored in UTC, and shown in the zone that `static/js/time-zone.js` reports in a cookie."""

from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from weghero_site.middleware import View

COOKIE = "weghero_zone"
_known_zones = cache(available_timezones)


def readers_zone(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        zone = request.COOKIES.get(COOKIE)
        with timezone.override(zone if zone and zone in _known_zones() else None):
            return get_response(request)

    return middleware
