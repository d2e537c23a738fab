"""Error pages that say what to do next. A live page gets the sentence alone, for its banner."""

import sys

from django.core.exceptions import (
    DisallowedHost,
    PermissionDenied,
    RequestDataTooBig,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from rules.engine.core.refusal import NewerFormat
from weghero_site.common.outages import outage_behind


class QuotaReached(PermissionDenied):
    """No more of something can be made. The words give the limit, and the way on."""


def error_page(request: HttpRequest, status: int, heading: str, advice: str) -> HttpResponse:
    if request.headers.get("HX-Request"):
        return HttpResponse(advice, status=status, content_type="text/plain; charset=utf-8")
    # After a crash or a malformed request, the session and the database may be unusable.
    usable = None if status == 400 or status >= 500 else request
    page = render_to_string("site/error.html", {"heading": heading, "advice": advice}, usable)
    return HttpResponse(page, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if outage := outage_behind(exception):
        return _outage_page(request, outage)
    if isinstance(exception, DisallowedHost):
        advice = "This server does not answer to that address. Use one that it printed when it started."
    elif isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        advice = "That is more than can be sent at once. Go back and send less."
    else:
        advice = "The request made no sense to the server. Go back, reload the page and try again."
    return error_page(request, 400, "That did not work", advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    heading = "That is the limit" if isinstance(exception, QuotaReached) else "Not allowed"
    advice = str(exception) or "Your account may not do that. Ask the admin if you think it should."
    return error_page(request, 403, heading, advice)


def wrong_method(request: HttpRequest) -> HttpResponse:
    advice = "That address belongs to a button, so nothing was done. Go back to its page and press it again."
    return error_page(request, 405, "Nothing to show", advice)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Go back, reload the page and try again. WEG HERO needs cookies to be allowed."
    return error_page(request, 403, "That page had expired", advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "It may be gone, be private, or belong to a campaign that you are not in. Its GM can invite you."
    return error_page(request, 404, "Nothing here", advice)


def _outage_page(request: HttpRequest, outage: str) -> HttpResponse:
    """A live page keeps its changes, and sends them again until they are saved."""
    advice = outage if request.headers.get("HX-Request") else f"{outage} What was already saved is safe."
    return error_page(request, 503, "That could not be done just now", advice)


def server_error(request: HttpRequest) -> HttpResponse:
    fault = sys.exception()
    if outage := outage_behind(fault):
        return _outage_page(request, outage)
    if isinstance(fault, NewerFormat):
        return error_page(request, 501, "Saved by a newer release", str(fault))
    advice = "The server hit a fault. What was already saved is safe; the details are in the server's window."
    return error_page(request, 500, "Something broke", advice)
