"""How much one visitor may ask of the server, and how they are told."""

from collections.abc import Callable
from functools import wraps
from ipaddress import IPv6Address, IPv6Network, ip_address
from time import time
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse

from weghero_site.common.errors import error_page

MAX_ASKS_A_MINUTE = 600  # typing without a pause asks about 400 times


def address_of(request: HttpRequest) -> str:
    """The server has already put a trusted proxy's word in REMOTE_ADDR; anyone can write a header."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):  # one household has a whole /64 to choose from
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)


def rate_limited(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Limits how often someone who is not signed in may load a page. Each process counts for itself."""

    @wraps(view)
    def counted(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not request.user.is_authenticated:
            key = f"asks:{address_of(request)}:{int(time() // 60)}"
            asks = cache.get(key, 0)
            if asks >= MAX_ASKS_A_MINUTE:
                advice = "Your network has asked a great deal in the last minute. Wait a minute, or sign in."
                response = error_page(request, 429, "Too much at once", advice)
                response["Retry-After"] = "60"
                return response
            cache.set(key, asks + 1, 60)
        return view(request, *args, **kwargs)

    return counted
