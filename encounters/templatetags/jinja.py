"""What a fight redraws at every turn is written in Jinja, which draws it several times faster than Django.

A part is a template of one element with no fields, drawn from its own values alone. It carries a digest of
its markup. A page lists the digests that it has, and gets a stub for each of those: see `tracker-parts.js`.
"""

import re
from collections.abc import Hashable
from functools import cache, lru_cache
from hashlib import blake2b

import jinja2
from django import template
from django.http import HttpRequest
from django.template import Context
from django.utils.safestring import SafeString
from jinja2.runtime import Context as JinjaContext

from characters.templatetags import faces
from encounters.addresses import url
from encounters.templatetags import tracker
from rules.templatetags.rulebook import rule_link
from weghero_site.common.jinja import new_environment

register = template.Library()

PARTS_KEPT = 4096


@register.simple_tag(takes_context=True)
def jinja(context: Context, name: str, /, **values: object) -> SafeString:
    """As `include`, for a Jinja template."""
    return SafeString(_environment().get_template(name).render(context.flatten(), **values))


@register.simple_tag(takes_context=True)
@jinja2.pass_context
def part(context: Context | JinjaContext, name: str, /, **values: Hashable) -> SafeString:
    digest, markup = _part(name, **values)
    is_held = digest in (context.get("parts_held") or ())
    return SafeString(f'<template data-held="{digest}"></template>') if is_held else markup


def parts_held(request: HttpRequest) -> frozenset[str]:
    return frozenset(request.headers.get("X-Parts-Held", "").split())


@lru_cache(maxsize=PARTS_KEPT)
def _part(name: str, /, **values: Hashable) -> tuple[str, SafeString]:
    markup = _environment().get_template(name).render(values).strip()
    digest = blake2b(markup.encode(errors="replace"), digest_size=8).hexdigest()
    return digest, SafeString(re.sub(r"(?=>)", f' data-part="{digest}"', markup, count=1))


@cache
def _environment() -> jinja2.Environment:
    environment = new_environment()
    environment.globals |= {"part": part, "rule_link": rule_link, "url": url}
    environment.filters |= tracker.register.filters | faces.register.filters
    return environment
