"""A stat block's lines, cleared of forum markup and cut at their headings.

Words in quotation marks are the player's own, and may hold anything. Each such passage is hidden behind
one character while the line is parsed, and `Quotes.own` gives it back.
"""

import json
import re
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress

from msgspec import Struct

from rules.engine.core.refusal import Unreadable
from rules.engine.core.stat_blocks.tables import StatTable
from rules.engine.core.words import DASHES

MAX_LINES = 5_000
_FIRST_MASK = 0xF0000  # Unicode's private use
MASKS = "\U000f0000-\U0010fffd"
_QUOTED = re.compile(rf'(?<![\w\\])"(?:[^"\\]|\\.)*+"|“[^“”]*+”|[{MASKS}]')
_MARKUP = re.compile(
    r"\[/?(?:b|i|u|code|quote|list|center|spoiler|table|tr|td|th|\*)]|\[/(?:size|colou?r|font)]"
    r"|\[(?:size|colou?r|font|quote|spoiler)=[^]]{1,60}]|\*\*|__|^```\w{1,12}\s*$|`+|^#+ "
    r"|\x1b\[[\d;]{0,20}m",  # a terminal's colors
    re.IGNORECASE,
)
_BULLET = re.compile(r"(?:[•·▪●◦‣]|(?:[-*+]|\d{1,2}[.)])(?= ))\s*")
_PLAIN = str.maketrans(
    dict.fromkeys(DASHES, "-") | dict.fromkeys("\u00a0\u2009\u202f", " ") | {"|": "\t", "\u200b": ""}
)
# The head of a table with a row for each trait: "Attribute, Value".
_TWO_COLUMNS = re.compile(
    r"(name|field|trait|stat|attribute|characteristic|skill|power)s? *[\t,;]\s*(?:value|score|dice|aps?)",
    re.IGNORECASE,
)
_MAY_START = re.compile(r"(?:(?<=[.,;\d)]) |(?<=\d[dD]) |(?<=\w [*·]) |\t|  )(?=([^\W\d][\w {}]{0,30}):)")
_SLASHED = r"((?:{0})(?: ?/ ?(?:{0}))+)[\s:=]{{1,9}}(\d[\w+-]{{0,9}}(?: ?/ ?\d[\w+-]{{0,9}})+)"


_NOT_A_LETTER = re.compile(rf"[^\w{MASKS}]|_")


def folded(words: str) -> str:
    """Strips case, spacing and punctuation, so that names can be compared."""
    return _NOT_A_LETTER.sub("", words).casefold()


def split(text: str, at: str = ",;") -> list[str]:
    """Splits the text at these marks, but not inside brackets."""
    parts, start, depth = [], 0, 0
    for mark in re.finditer(rf"[()\[\]{at}]", text):
        if mark[0] in "([":
            depth += 1
        elif mark[0] in ")]":
            depth = max(0, depth - 1)
        elif not depth:
            parts.append(text[start : mark.start()])
            start = mark.end()
    return [part.strip() for part in (*parts, text[start:]) if part.strip()]


class Quotes:
    def __init__(self) -> None:
        self.passages: list[str] = []

    def hide(self, text: str) -> str:
        def mask(passage: re.Match[str]) -> str:
            if len(self.passages) >= 10 * MAX_LINES:
                raise Unreadable("The text has far too many quotation marks to be a stat block.")
            self.passages.append(passage[0])
            return chr(_FIRST_MASK + len(self.passages) - 1)

        return _QUOTED.sub(mask, text)

    def shown(self, text: str) -> str:
        return re.sub(f"[{MASKS}]", lambda mask: self.passages[ord(mask[0]) - _FIRST_MASK], text)

    def own(self, text: str) -> str:
        """Restores the hidden passages, and drops quotation marks that are round the whole text."""
        text = text.strip()
        words = self.shown(text)
        if len(text) != 1 or len(words) == 1:
            return words
        with suppress(ValueError):
            return str(json.loads(words, strict=False))
        return words[1:-1]


class BlockLine(Struct, frozen=True):
    """A line, or the part of one from a heading to the next."""

    number: int
    raw: str  # as typed
    text: str  # after the heading, if there is one
    heading: str = ""  # what the heading means to this system
    indent: int = 0
    verbatim: bool = False  # it began with ">"
    label: str = ""  # the heading, as typed
    aside: bool = False  # it is one item in another heading's list, which goes on after it


def pieces(
    text: str, headings: Mapping[str, str], stat: str, quotes: Quotes, asides: Container[str] = ()
) -> Iterator[BlockLine]:
    """`headings` is keyed by folded words, and `stat` is a pattern for any stat's name.

    `asides` are the meanings of the headings that do not end a list when they stand inside one.
    """
    lines = re.split(r"\r\n|\r|\n", text)
    if len(lines) > MAX_LINES:
        raise Unreadable(f"The text is too long. A stat block has at most {MAX_LINES:,} lines.")
    if all(line.startswith(">") for line in lines if line.strip()):  # all of it quoted, as in a reply
        lines = [re.sub("^> ?", "", line) for line in lines]
    columns: list[str] = []
    table = StatTable(stat, lambda words: headings.get(folded(words), ""))
    for number, line, typed in table.typed(lines):
        if line.lstrip().startswith(">"):
            yield BlockLine(number, line, re.sub(r"^\s*> ?", "", line), verbatim=True)
            continue
        bare = _MARKUP.sub("", quotes.hide(typed)).translate(_PLAIN)
        indent = len(bare) - len(bare.lstrip())
        bare = bare.strip()
        if bullet := _BULLET.match(bare):
            bare, indent = bare[bullet.end() :], indent + 1
        if not folded(bare):
            continue
        if head := _TWO_COLUMNS.fullmatch(bare):
            if head[1].lower() not in ("skill", "power"):
                continue
            bare = head[1] + "s"
        label, tab, rest = bare.partition("\t")
        if tab and table.heading(label) and not table.heading(bare) and ":" not in label + rest.lstrip()[:1]:
            bare = f"{label}: {rest}"
        cells = bare.split()
        if len(cells) > 2 and all(re.fullmatch(f"(?:{stat}):?", cell, re.IGNORECASE) for cell in cells):
            columns = cells  # a table's head, with its figures on the next line
            continue
        if columns and len(cells) != len(columns):
            yield BlockLine(number, " ".join(columns), " ".join(columns))
        elif columns:
            line = bare = ", ".join(f"{name} {figure}" for name, figure in zip(columns, cells, strict=True))
        columns = []
        bare = re.sub(r"\b" + _SLASHED.format(stat), _paired, bare, flags=re.IGNORECASE)
        parts = list(_with_asides(_at_headings(bare, headings), headings, asides))
        for part, aside in parts:
            label, _, rest = part.partition(":")
            heading = headings.get(folded(label), "")
            raw = line.strip() if len(parts) == 1 else quotes.shown(part)
            words = re.sub(r"\s+", " ", rest if heading else part).strip()
            yield BlockLine(number, raw, words, heading, indent, label=label if heading else "", aside=aside)


def _paired(slashed: re.Match[str]) -> str:
    """Turns “DEX/STR 7/5” into “DEX 7, STR 5”. With a figure too many or too few, none can be placed."""
    names, figures = ([word.strip() for word in side.split("/")] for side in slashed.groups())
    if len(names) != len(figures):
        raise Unreadable(f"“{slashed[0][:60]}” has {len(names)} names and {len(figures)} figures.")
    return ", ".join(f"{name} {figure}" for name, figure in zip(names, figures, strict=True))


def _with_asides(
    parts: list[str], headings: Mapping[str, str], asides: Container[str]
) -> Iterator[tuple[str, bool]]:
    """Each part, and whether it is an aside. One runs to the next of the mark that stood before it."""
    in_list, mark = False, ""
    for part in parts:
        if headings.get(folded(part.partition(":")[0]), "") not in asides:
            in_list = True
            yield part, False
        elif in_list and mark in (",", ";"):
            item, *rest = split(part, mark)
            yield item, True
            if rest:
                yield f"{mark} ".join(rest), False
        else:
            in_list = False
            yield part, False
        mark = part[-1]


def _at_headings(line: str, headings: Mapping[str, str]) -> list[str]:
    cuts, depth, seen = [0], 0, 0
    for start in _MAY_START.finditer(line):
        passed, seen = line[seen : start.end()], start.end()
        depth += sum(map(passed.count, "([")) - sum(map(passed.count, ")]"))
        if depth <= 0 and folded(start[1]) in headings:
            cuts.append(start.end())
    parts = (line[start:end].strip() for start, end in zip(cuts, [*cuts[1:], len(line)], strict=True))
    return [part for part in parts if part]


def by_heading(**meanings: str) -> dict[str, str]:
    """Each meaning with its headings, parted by commas, as a table for `pieces`."""
    return {folded(words): meaning for meaning, all in meanings.items() for words in all.split(",")}
