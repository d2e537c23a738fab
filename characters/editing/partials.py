"""Repainting only what changed.

The page is made of parts. Each is drawn from plain data alone, and carries a digest of that data. A request
lists the digests that the page shows, and a part among them is answered by a stub, which the page leaves be.
"""

from collections.abc import Container, Iterable
from hashlib import blake2b

import msgspec
from django.template import Context, Engine
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

_encode = msgspec.json.Encoder().encode


class PartialRenderer:
    def __init__(self, folder: str, shown: Container[str]) -> None:
        self.folder, self.shown = folder, shown

    def part(self, template: str, key: str = "", /, **data: object) -> SafeString:
        """`key` tells apart the parts that share a template. It is an item's id or a stat's key."""
        id = f"{template}-{key}" if key else template
        digest = blake2b(_encode((id, data)), digest_size=6).hexdigest()
        if digest in self.shown:
            return mark_safe(f'<div id="{id}" data-same></div>')
        page = Engine.get_default().get_template(f"{self.folder}/{template}.html")
        inside = page.render(Context(data, use_l10n=False))
        return format_html(
            '<div id="{}" class="part-{}" data-digest="{}">{}</div>', id, template, digest, inside
        )


def joined(parts: Iterable[SafeString]) -> SafeString:
    return mark_safe("".join(parts))
