"""Every link in the manual, and every pointer to the manual from the code, leads somewhere."""

import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [*sorted(ROOT.glob("*.md")), *MANUAL]
SOURCE_FOLDERS = [
    ".ci",
    "benchmarks",
    "characters",
    "encounters",
    "rules",
    "scripts",
    "static",
    "templates",
    "tests",
    "weghero_site",
]
SOURCE_SUFFIXES = {"", ".css", ".html", ".jinja", ".js", ".py", ".toml"}
POINTER = re.compile(r"(?<![\w/])docs/[\w/-]+\.\w+(?:#[\w-]+)?")


@cache
def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def anchors_of(page):
    """As GitHub makes them from the headings."""
    tokens = tokens_of(page)
    headings = [tokens[at + 1].content for at, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    inline = [child for token in tokens_of(page) for child in token.children or ()]
    addresses = [token.attrs.get("href") or token.attrs.get("src") for token in inline]
    return [address for address in addresses if address and not urlsplit(address).scheme]


def target_of(address, source):
    path = unquote(urlsplit(address).path)
    return (source.parent / path).resolve() if path else source


def resolves(address, source):
    target, anchor = target_of(address, source), urlsplit(address).fragment
    return target.exists() and (not anchor or anchor in anchors_of(target))


def test_every_link_and_anchor_resolves():
    assert [(page.name, link) for page in PAGES for link in links_of(page) if not resolves(link, page)] == []


def test_every_pointer_to_the_manual_resolves():
    sources = [
        path
        for folder in SOURCE_FOLDERS
        for path in (ROOT / folder).rglob("*")
        if path.suffix in SOURCE_SUFFIXES and path.is_file()
    ]
    pointers = [
        (path, pointer)
        for path in [*sources, *PAGES, ROOT / "pyproject.toml"]
        for pointer in POINTER.findall(path.read_text("utf-8", errors="replace"))
    ]
    assert pointers
    assert [(path, pointer) for path, pointer in pointers if not resolves(pointer, ROOT / "README.md")] == []


def test_the_readme_leads_to_every_page():
    readme = ROOT / "README.md"
    assert set(MANUAL) - {target_of(link, readme) for link in links_of(readme)} == set()
