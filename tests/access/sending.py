"""What a page's forms, buttons and links would send, read from its HTML as a browser with htmx would."""

import json
from dataclasses import dataclass
from urllib.parse import parse_qs, urljoin, urlsplit

from django.test.html import Element, parse_html


@dataclass(frozen=True)
class Sending:
    method: str
    path: str
    values: dict


def sendings(html, address):
    elements = list(_walk(parse_html(html), ()))
    by_id = {f"#{dict(each.attributes).get('id')}": each for each, _ in elements}
    for element, above in elements:
        own = dict(element.attributes)
        form = next((each for each in (element, *above) if each.name == "form"), None)
        if form and "name" in own and element.name == "button":
            own = dict(form.attributes) | own
        elif (
            "hx-post" not in own
            and "hx-get" not in own
            and element is not form
            and "?" not in own.get("href", "")
        ):
            continue
        posts = "hx-post" in own or (own.get("method") == "post" and "hx-get" not in dict(element.attributes))
        target = own.get("hx-post" if posts else "hx-get") or own.get("action") or own.get("href") or ""
        url = urlsplit(urljoin(address, target))
        values = parse_qs(url.query, keep_blank_values=True)
        inherited = [dict(each.attributes) for each in (element, *above)][::-1]
        selectors = [name.strip() for each in inherited for name in each.get("hx-include", "").split(",")]
        for holder in (*(by_id[name] for name in selectors if name in by_id), form or element):
            values |= _values(holder)
        if element.name == "button" and "name" in own:
            values[own["name"]] = [own.get("value") or ""]
        for each in inherited:
            values |= {name: [str(value)] for name, value in json.loads(each.get("hx-vals", "{}")).items()}
        values.pop("csrfmiddlewaretoken", None)
        yield Sending("post" if posts else "get", url.path, values)


def _walk(element, above):
    if element.name:
        yield element, above
    for child in element.children:
        if isinstance(child, Element):
            yield from _walk(child, (element, *above))


def _values(holder):
    """Every field is there, even a box that is not ticked. A required one that is blank is filled in."""
    values = {}
    for field, _ in _walk(holder, ()):
        own = dict(field.attributes)
        if field.name not in ("input", "select", "textarea") or "name" not in own:
            continue
        sent = values.setdefault(own["name"], [])
        if field.name == "select":
            options = [dict(each.attributes) for each, _ in _walk(field, ()) if each.name == "option"]
            chosen = [each for each in options if "selected" in each] or options[:1]
            sent += [each.get("value") or "" for each in chosen]
        elif own.get("type") in ("checkbox", "radio"):
            sent += [own.get("value") or "on"] * ("checked" in own)
        else:
            typed = "".join(field.children) or own.get("value")
            sent.append(
                typed or ("capes and cowls" if own.get("type") == "password" else "3") * ("required" in own)
            )
    return values
