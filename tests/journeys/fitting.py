"""Whether long names or large text widen a page, and whether a field would make a phone zoom in."""

from urllib.parse import urlsplit

from tests.access.tour import MARKUP
from tests.journeys.visitors import DESKTOP, PHONE

# Every name on the tour ends in the markup, which this replaces.
RENAME = """([markup, ending]) => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  document.names ??= new Map();
  while (walker.nextNode()) {
    const text = walker.currentNode;
    if (text.data.includes(markup)) document.names.set(text, text.data);
  }
  for (const [text, name] of document.names) text.data = name.replaceAll(markup, ending);
  for (const fold of document.querySelectorAll("details:not(.menu)")) fold.open = true;
}"""
TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll("dialog[open]")]
  .filter((each) => each.scrollWidth > each.clientWidth)
  .map((each) => `${each.localName} is ${each.scrollWidth - each.clientWidth} px too wide`)"""
SPLIT_WORDS = """() => {
  const [walker, word] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), new Range()];
  const split = new Set();
  while (walker.nextNode()) {
    for (const { 0: letters, index } of walker.currentNode.data.matchAll(/(?<!\\S)\\w{2,12}(?!\\S)/g)) {
      word.setStart(walker.currentNode, index);
      word.setEnd(walker.currentNode, index + letters.length);
      const lines = new Set([...word.getClientRects()].map(({ top }) => top));
      if (lines.size > 1) split.add(`${letters} is split`);
    }
  }
  return [...split];
}"""
SMALL_FIELDS = """() => [...document.querySelectorAll("input:not([type=hidden]), select, textarea")]
  .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16)
  .map((field) => `${field.name || field.id} is under 16 px`)"""


def misfits(page):
    """The page starts on a phone's screen, and ends on a desktop's."""
    page.evaluate("document.fonts.ready")
    found = {}
    page.evaluate(RENAME, [MARKUP, ""])
    found["as it is"] = page.evaluate(TOO_WIDE) + page.evaluate(SPLIT_WORDS) + page.evaluate(SMALL_FIELDS)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    found["in large text"] = page.evaluate(TOO_WIDE)
    page.evaluate("document.documentElement.style.fontSize = ''")
    page.evaluate(RENAME, [MARKUP, "W" * 100])
    for screen in (PHONE, DESKTOP):
        page.set_viewport_size(screen["viewport"])
        found[f"with long names at {screen['viewport']['width']}"] = page.evaluate(TOO_WIDE)
    return [
        f"{urlsplit(page.url).path} {how}: {', '.join(faults[:5])}" for how, faults in found.items() if faults
    ]
