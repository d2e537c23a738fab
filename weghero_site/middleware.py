from collections.abc import Callable
from urllib.parse import urlencode

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotAllowed
from django.shortcuts import resolve_url
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from weghero_site.common import errors

View = Callable[[HttpRequest], HttpResponse]

MAX_ADMIN_SEARCH = 200
POLICY = "; ".join(
    [
        "default-src 'self'",
        "style-src-attr 'unsafe-inline'",  # the width of a bar
        "img-src 'self' data: blob:",
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    ]
)


def page_headers(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        # Back must show a sheet as it is now, and nothing at all after signing out.
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


class StrayRequestMiddleware:
    """Answers in our own words what Django would answer with a blank page, or pass on to the database."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if "\0" in request.path:  # PostgreSQL cannot even look for a NUL
            return errors.not_found(request, Http404())
        if request.path.startswith("/admin/") and len(request.GET.get("q", "")) > MAX_ADMIN_SEARCH:
            advice = f"A search can have {MAX_ADMIN_SEARCH} characters. Go back and try a few words."
            return errors.error_page(request, 400, "That did not work", advice)
        response = self.get_response(request)
        if not isinstance(response, HttpResponseNotAllowed):
            return response
        page = errors.wrong_method(request)
        page["Allow"] = response["Allow"]
        return page

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        # Django's fields for choosing several rows hand SQLite any id, however long.
        if isinstance(exception, OverflowError) and "SQLite INTEGER" in str(exception):
            return errors.bad_request(request, exception)
        return None


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    """Every view needs an account unless it is marked `login_not_required`."""

    def handle_no_permission(  # type: ignore[override]
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase]
    ) -> HttpResponse:
        htmx = HtmxDetails(request)
        if not htmx:
            return super().handle_no_permission(request, view_func)
        # htmx would follow a plain redirect and paint the sign-in page into a panel.
        query = urlencode({"next": htmx.current_url_abs_path or "/"})
        return HttpResponseClientRedirect(f"{resolve_url(settings.LOGIN_URL)}?{query}")
