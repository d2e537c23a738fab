"""The server's half of a live page. docs/developers/pages.md describes the whole."""

import re
import secrets

from django.http import HttpRequest

REQUEST_ID_LENGTH = 32


def request_id(request: HttpRequest) -> str:
    """The id that every retry of one change shares. A request that brings none is its own change."""
    sent = request.headers.get("X-Request-Id", "")
    well_formed = re.fullmatch(rf"[\w-]{{1,{REQUEST_ID_LENGTH}}}", sent, re.ASCII)
    return sent if well_formed else secrets.token_hex(REQUEST_ID_LENGTH // 2)


def already_shows(request: HttpRequest, revision: int) -> bool:
    """Whether a poll comes from a page that is up to date, and so should get a 204."""
    return request.GET.get("revision") == str(revision)
