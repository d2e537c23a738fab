"""Figures are printed as Markdown, ready for the docs."""

from collections.abc import Iterable, Sequence


def table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for row in (heading, ["---", *["--:"] * (len(heading) - 1)], *rows):
        print(f"| {' | '.join(row)} |")
    print(flush=True)
