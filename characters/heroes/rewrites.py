"""The words that a revision took out of a long text and put in. Its changes say only "rewritten"."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from characters.models import Hero, Revision
from rules.engine.core.sheet_changes import SheetChange
from weghero_site.common.merging.texts import edits, words_of

_WORDS_AROUND = 12


class DiffRun(NamedTuple):
    kind: Literal["kept", "removed", "added"]
    text: str


def with_rewrites(
    hero: Hero, revisions: Sequence[Revision]
) -> list[tuple[Revision, list[tuple[SheetChange, list[DiffRun]]]]]:
    """Each revision's changes, and the runs of each. Only the documents that hold a rewrite are read."""
    changes = {revision.number: revision.read_changes() for revision in revisions}
    rewritten = {number for number, made in changes.items() if any(map(_rewritten_fields, made))}
    stored = hero.revisions.filter(number__in=rewritten | {number - 1 for number in rewritten})
    documents = dict(stored.values_list("number", "document"))

    def runs_of(change: SheetChange, number: int) -> Iterator[DiffRun]:
        for field in _rewritten_fields(change):
            was, now = (_text(documents.get(at, {}), change.item, field) for at in (number - 1, number))
            yield from runs(was, now)

    return [
        (revision, [(change, list(runs_of(change, revision.number))) for change in changes[revision.number]])
        for revision in revisions
    ]


def runs(was: str, now: str) -> Iterator[DiffRun]:
    old, done = words_of(was), 0
    for edit in edits(old, words_of(now)):
        yield DiffRun("kept", _shortened(old[done : edit.start]))
        yield DiffRun("removed", "".join(old[edit.start : edit.end]))
        yield DiffRun("added", "".join(edit.new))
        done = edit.end
    if was != now:
        yield DiffRun("kept", _shortened(old[done:]))


def _shortened(words: list[str]) -> str:
    if len(words) > 3 * _WORDS_AROUND:
        words = [*words[:_WORDS_AROUND], " …", *words[-_WORDS_AROUND:]]
    return "".join(words)


def _rewritten_fields(change: SheetChange) -> list[str]:
    """A detail names an item's field. A change to the character's own is named for the field."""
    return [detail.what or change.name.lower() for detail in change.details if detail.was == detail.now]


def _text(document: dict[str, Any], item: str, field: str) -> str:
    holder = next((each for each in _items(document) if each.get("id") == item), document)
    return text if isinstance(text := holder.get(field), str) else ""


def _items(holder: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for value in holder.values():
        for item in value if isinstance(value, list) else ():
            if isinstance(item, dict):
                yield item
                yield from _items(item)
