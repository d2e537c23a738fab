"""The builder and the tracker as a browser works them. Each request is made from the reply before it."""

import json
import re
import secrets
from collections import defaultdict
from collections.abc import Iterator
from html.parser import HTMLParser
from random import Random
from urllib.parse import urlencode

from benchmarks.served import Failed, Fields, Reply, Tab

HTMX = {"HX-Request": "true"}
MOST_PARTS_LISTED = 300  # as in tracker-parts.js


def _posting() -> dict[str, str]:
    return {**HTMX, "X-Request-Id": secrets.token_hex(16)}


def _revision(html: str) -> int:
    return int(re.search(r'data-revision="(\d+)"', html)[1])


class Builder:
    def __init__(self, tab: Tab, path: str) -> None:
        self.tab, self.path, self.digests = tab, path, {}
        page = tab.get(path).text
        self._show(page)
        self.steppers = re.findall(r'name="step" value="1" hx-post="([^"]+)"', page)

    def edits(self, rng: Random) -> Iterator[float]:
        """Any ten steppers go up, and come down in another order, so the hero stays near its price."""
        while True:
            chosen = rng.sample(self.steppers, 10)
            for step in ("1", "-1"):
                for address in rng.sample(chosen, len(chosen)):
                    yield self._edit(address, step)

    def _edit(self, address: str, step: str) -> float:
        before = self.revision
        headers = {**_posting(), "X-Parts-Shown": " ".join(self.digests.values()), "X-Opened": ""}
        reply = self.tab.post(self.path + address, {"step": step}, headers)
        if not self._show(reply.text) or self.revision != before + 1:
            raise Failed(f"A step of {step} on {address} changed nothing.")
        return reply.seconds

    def _show(self, html: str) -> bool:
        """Whether any part was redrawn."""
        redrawn = dict(re.findall(r'<div id="([^"]+)"[^>]* data-digest="(\w+)"', html))
        self.digests |= redrawn
        self.revision = _revision(html)
        return bool(redrawn)


class _Controls(HTMLParser):
    """What htmx would send from the tracker's `#sent`, `#plan` and `#turn`, and the targets on offer."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.fields: dict[str, dict[str, list[str]]] = {
            id: defaultdict(list) for id in ("sent", "plan", "turn")
        }
        self.standing: list[str] = []
        self._inside, self._tag, self._depth = "", "", 0
        self._select: dict[str, str | None] = {}
        self.feed(re.sub(r'<section[^>]* id="(order|log|board)".*?</section>', "", html, flags=re.S))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        has = dict(attrs)
        if has.get("id") in self.fields:
            self._inside, self._tag = has["id"], tag
            self.fields[self._inside] |= {k: [v] for k, v in json.loads(has.get("hx-vals") or "{}").items()}
        if not self._inside:
            return
        self._depth += tag == self._tag
        fields = self.fields[self._inside]
        if tag == "select":
            self._select = has
        elif tag == "option":
            if "selected" in has or self._select["name"] not in fields:
                fields[self._select["name"]] = [has["value"]]
            if "data-target" in self._select and "data-down" not in has:
                self.standing.append(has["value"])
        elif tag == "input" and (has.get("type") not in ("radio", "checkbox") or "checked" in has):
            fields[has["name"]].append(has.get("value", "on" if "checked" in has else ""))

    def handle_endtag(self, tag: str) -> None:
        if self._inside and tag == self._tag:
            self._depth -= 1
            self._inside = self._inside if self._depth else ""


class Tracker:
    """The GM's page or a player's."""

    def __init__(self, tab: Tab, path: str) -> None:
        self.tab, self.path = tab, path
        self._show(tab.get(path).text)

    def poll(self) -> Reply:
        query = urlencode({**self._included, "revision": self.revision}, doseq=True)
        reply = self.tab.get(f"{self.path}live/?{query}", HTMX | self._held, ok=(200, 204))
        if reply.status == 200:
            self._show(reply.text)
        return reply

    def form(self, targets: list[str] | None = None) -> Fields:
        """The turn's big button, aimed at the first of `targets` that is standing, or else as it is."""
        fields = self._included | self._controls.fields["turn"]
        target = next((who for who in targets or () if who in self._controls.standing), None)
        if target and "plan-foe" in fields:
            fields["plan-foe"] = [target]
        return fields if self.can_go else {**fields, "instead": "skip"}

    def drop(self, who: str, east: int, south: int) -> Fields:
        return {**self._included, "do": "drop", "who": who, "to": f"{east},{south}"}

    def skip(self) -> Reply:
        return self.send({**self.form(), "instead": "skip"})

    def send(self, fields: Fields, ok: tuple[int, ...] = (200,)) -> Reply:
        reply = self.tab.post(f"{self.path}command/", fields, _posting() | self._held, ok)
        self._show(reply.text)
        return reply

    def _show(self, html: str) -> None:
        self.revision, self._controls = _revision(html), _Controls(html)
        self._included = {**self._controls.fields["sent"], **self._controls.fields["plan"]}
        parts = re.findall(r' data-(?:part|held)="(\w+)"', html)[:MOST_PARTS_LISTED]
        self._held = {"X-Parts-Held": " ".join(dict.fromkeys(parts))}
        self.can_go = not re.search(r'id="go"[^>]*aria-disabled', html)
