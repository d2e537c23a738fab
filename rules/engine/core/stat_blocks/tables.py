"""A stat block that was kept in a spreadsheet, turned into the lines that would have been typed."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, pairwise

_FIGURE = re.compile(r"\+?\d{1,5}(?: ?d ?6?(?: ?[-+−–] ?\d{1,2})?| ?aps?)?\*?", re.IGNORECASE)
_RULE = re.compile(r"[\W_]*")
_MOST_LINES_A_ROW = 100

_Line = tuple[int, str, bool]  # its number, its words, and whether those are still as they were saved


def _cells(line: str, mark: str) -> list[str]:
    try:
        return next(csv.reader([line.strip().strip("|") if mark == "|" else line], delimiter=mark), [])
    except csv.Error:
        return [line]


def _whole_row(lines: list[str], number: int) -> list[str]:
    """A cell in quotation marks may hold line breaks, so its row runs on until they close."""
    following = lines[number - 1 : number - 1 + _MOST_LINES_A_ROW]
    marks = accumulate(line.count('"') for line in following)
    return following[: next((at for at, count in enumerate(marks, 1) if count % 2 == 0), 1)]


def _is_figure(cell: str) -> bool:
    return bool(_FIGURE.fullmatch(cell.strip()))


class StatTable:
    """`stat` is a pattern for any stat's name, and `heading` says what a heading means, if it is one."""

    def __init__(self, stat: str, heading: Callable[[str], str]) -> None:
        self.stat = re.compile(rf"\s*(?:{stat}):?\s*", re.IGNORECASE)
        self.heading = heading

    def typed(self, lines: list[str]) -> Iterator[tuple[int, str, str]]:
        """Each line's number, its words to show, and its words to read."""
        mark = next((mark for mark in ",;" if self._parts_rows(lines, mark)), "")
        for number, line, as_saved in self._by_columns(lines):
            is_row = as_saved and not line.lstrip().startswith(">")
            cells = [cell for cell in _cells(line, mark or "\t") if cell.strip()] if is_row else []
            if len(cells) > 2 and self.heading(cells[0]) == "name" and not self._head(line)[1]:
                yield from ((number, words, words) for words in map("\t".join, (cells[:2], cells[2:])))
            else:
                yield number, line, _with_tabs(line, mark, self.heading) if is_row and mark else line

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
        taken = 0  # the last line of the row that was read last
        for number, line in enumerate(lines, 1):
            if number <= taken:
                continue
            if columns and _RULE.fullmatch(line) and not line.lstrip().startswith(">"):
                continue
            whole = _whole_row(lines, number) if columns else [line]
            if columns and (row := self._row(columns, _cells("\n".join(whole), mark))):
                unused, taken = [], number + len(whole) - 1
                yield from ((number, words, False) for cell in row for words in cell.split("\n"))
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
