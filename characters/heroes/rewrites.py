"""The words that a revision took out of a long text and put in. Its changes say only "rewritten"."""

from collections.abc import Collection, Iterator
from typing import Any, Literal, NamedTuple

import msgspec

from characters.models import Hero, Revision
from characters.models.revision import DamagedVersion, RevisionContent
from rules.engine.core.sheet_changes import SheetChange
from weghero_site.common.merging.texts import edits, words_of

_WORDS_AROUND = 12
_ROWS_AT_ONCE = 10


class DiffRun(NamedTuple):
    kind: Literal["kept", "removed", "added"]
    text: str


class ShownVersion(NamedTuple):
    revision: Revision
    changes: list[tuple[SheetChange, list[DiffRun]]]
    priced: bool
    damaged: bool


def shown_versions(hero: Hero, numbers: Collection[int]) -> list[ShownVersion]:
    """These revisions, newest first. Each is read, so that a damaged one is seen to be."""
    rows = hero.revisions.filter(number__in={*numbers, *(number - 1 for number in numbers)})
    shown, before = [], None
    for revision in rows.select_related("author").with_bases().order_by("number").iterator(_ROWS_AT_ONCE):
        try:
            content = revision.content()
        except DamagedVersion:
            content = None
        if revision.number in numbers:
            changes = _with_runs(revision.read_changes(), before, content)
            shown.append(ShownVersion(revision, changes, bool(content and content.prices), not content))
        before = content
    return shown[::-1]


def _with_runs(
    changes: list[SheetChange], before: RevisionContent | None, after: RevisionContent | None
) -> list[tuple[SheetChange, list[DiffRun]]]:
    if not (before and after and any(map(_rewritten_fields, changes))):
        return [(change, []) for change in changes]
    was, now = (msgspec.json.decode(each.document) for each in (before, after))

    def runs_of(change: SheetChange) -> Iterator[DiffRun]:
        for field in _rewritten_fields(change):
            yield from runs(_text(was, change.item, field), _text(now, change.item, field))

    return [(change, list(runs_of(change))) for change in changes]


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
