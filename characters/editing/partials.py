"""Repainting only what changed.

The page is made of parts. Each is drawn from plain data alone, and carries a digest of that data. A request
lists the digests that the page shows, and a part among them is answered by a stub, which the page leaves be.
"""

from collections.abc import Container, Iterable
from functools import cache
from hashlib import blake2b
from html import escape

import jinja2
import msgspec
from django.template import Engine
from django.utils.safestring import SafeString, mark_safe

from rules.templatetags.rulebook import rule_link
from weghero_site.common.jinja import new_environment

_encode = msgspec.json.Encoder().encode


class PartialRenderer:
    def __init__(self, folder: str, shown: Container[str]) -> None:
        self.folder, self.shown = folder, shown

    def part(self, template: str, key: str = "", /, **data: object) -> SafeString:
        """`key` tells apart the parts that share a template. It is an item's id or a stat's key."""
        id = f"{template}-{escape(key)}" if key else template
        digest = blake2b(_encode((id, data)), digest_size=6).hexdigest()
        if digest in self.shown:
            return mark_safe(f'<div id="{id}" data-same></div>')
        inside = _environment().get_template(f"{self.folder}/{template}.jinja").render(data)
        return mark_safe(f'<div id="{id}" class="part-{template}" data-digest="{digest}">{inside}</div>')


@cache
def _environment() -> jinja2.Environment:
    environment = new_environment()
    environment.globals["rule_link"] = rule_link
    environment.filters |= Engine.get_default().template_libraries["faces"].filters
    return environment


def joined(parts: Iterable[SafeString]) -> SafeString:
    return mark_safe("".join(parts))
