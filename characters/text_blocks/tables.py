"""A stat block that was kept in a spreadsheet, turned into the lines that would have been typed."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

_FIGURE = re.compile(r"\+?\d{1,5}(?: ?d ?6?(?: ?[-+−–] ?\d{1,2})?| ?aps?)?\*?", re.IGNORECASE)
_RULE = re.compile(r"[\W_]*")

_Line = tuple[int, str, bool]  # its number, its words, and whether those are still as they were saved


def _cells(line: str, mark: str) -> list[str]:
    try:
        return next(csv.reader([line.strip().strip("|") if mark == "|" else line], delimiter=mark), [])
    except csv.Error:
        return [line]


def _is_figure(cell: str) -> bool:
    return bool(_FIGURE.fullmatch(cell.strip()))


class Table:
    """`stat` is a pattern for any stat's name, and `heading` says what a heading means, if it is one."""

    def __init__(self, stat: str, heading: Callable[[str], str]) -> None:
        self.stat = re.compile(rf"\s*(?:{stat}):?\s*", re.IGNORECASE)
        self.heading = heading

    def typed(self, lines: list[str]) -> Iterator[tuple[int, str, str]]:
        """Each line's number, its words to show, and its words to read."""
        mark = next((mark for mark in ",;" if self._parts_rows(lines, mark)), "")
        for number, line, as_saved in self._by_columns(lines):
            is_row = mark and as_saved and not line.lstrip().startswith(">")
            yield number, line, _with_tabs(line, mark, self.heading) if is_row else line

    def _parts_rows(self, lines: Iterable[str], mark: str) -> bool:
        """Whether this mark stands between stats and their figures, as in “STR,2D”."""
        pairs = (pair for line in lines if line[:1] != ">" for pair in pairwise(_cells(line, mark)))
        return sum(any(map(self.stat.fullmatch, pair)) and any(map(_is_figure, pair)) for pair in pairs) > 1

    def _head(self, line: str) -> tuple[str, list[str]]:
        for mark in ",;\t|":
            cells = [cell.strip(" :*") for cell in _cells(line, mark)]
            if sum(bool(self.stat.fullmatch(cell)) for cell in cells) > 2 and not re.search(r"\d|^>", line):
                return mark, cells
        return "", []

    def _by_columns(self, lines: list[str]) -> Iterator[_Line]:
        """Each row of figures under a head that names stats is a character."""
        mark, columns = "", list[str]()
        unused: list[_Line] = []  # a head, until a row fits it
        for number, line in enumerate(lines, 1):
            if columns and _RULE.fullmatch(line) and not line.lstrip().startswith(">"):
                continue
            if columns and (row := self._row(columns, _cells(line, mark))):
                unused = []
                yield from ((number, words, False) for words in row)
                continue
            yield from unused
            mark, columns = self._head(line)
            unused = [(number, line, True)] if columns else []
            if not columns:
                yield number, line, True
        yield from unused

    def _row(self, columns: list[str], cells: list[str]) -> list[str]:
        labels = [*columns, *[""] * len(cells)]
        filled = [(label, cell.strip()) for label, cell in zip(labels, cells, strict=False) if cell.strip()]
        stats = [(label, cell) for label, cell in filled if self.stat.fullmatch(label)]
        if len(stats) < 2 or not all(cell[0].isdigit() for _, cell in stats):
            return []
        names, others, lists = [], [], []
        for label, cell in filled:
            words = f"{label}: {cell}" if label else cell
            if self.heading(label) == "name" or (not label and cell == cells[0].strip()):
                names.append(words)
            elif self.heading(label):
                lists.append(words)
            elif not self.stat.fullmatch(label):
                others.append(words)
        # Lists come last, or the columns after one would be read as its items.
        return [*names, ", ".join(f"{label} {cell}" for label, cell in stats), *others, *lists]


def _with_tabs(line: str, mark: str, heading: Callable[[str], str]) -> str:
    """A tab between a label and what it labels. Any other mark parts the items of a list, and stays."""
    cells = [cell for cell in _cells(line, mark) if cell.strip()]
    words = cells[:1]
    for at, (last, cell) in enumerate(pairwise(cells)):
        figure = _is_figure(cell) and (_is_figure(last) or not re.search(r"\d[dD]?\s*$", last))
        labelled = not at and (heading(last) or _is_figure(last) or last.rstrip().endswith(":"))
        words += ["\t" if figure or labelled else mark, cell]
    return "".join(words)
