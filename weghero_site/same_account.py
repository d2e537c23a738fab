"""A change is saved under the account that made it, though it may wait in the browser past a sign-out."""

from django.http import HttpRequest, HttpResponse

from weghero_site.middleware import View


def _mark(request: HttpRequest) -> str:
    """Identifies the account. Its id is not enough: another data folder served here has the same ids."""
    user = getattr(request, "user", None)
    return f"{user.pk}-{user.date_joined.timestamp():.0f}" if user and user.is_authenticated else ""


def context(request: HttpRequest) -> dict[str, object]:
    return {"account_mark": lambda: _mark(request)}


def middleware(get_response: View) -> View:
    def check(request: HttpRequest) -> HttpResponse:
        made_by = request.headers.get("X-Account")
        if made_by and made_by != _mark(request):
            words = "The account that opened this page is signed out. Reload, and sign in to it again."
            return HttpResponse(words, status=401, content_type="text/plain; charset=utf-8")
        return get_response(request)

    return check
