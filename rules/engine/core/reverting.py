"""Taking one edit out of a document, and keeping whatever anyone else has changed since."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

Document = dict[str, Any]
# Each item's values by its id (the hero's own by ""), keyed by field and, within a table, by key.
# A list is held as its items' ids, so a move is a change to two lists and none to the item.
Facts = dict[tuple[str, str], Any]
_WHOLE = ("", "")


@dataclass(frozen=True)
class DocumentShape:
    """Which of a document's fields are lists of items with ids, and which are tables of values."""

    lists: frozenset[str]
    tables: frozenset[str]

    def reverted(self, document: Document, before: Document, after: Document) -> Document:
        untouched = set(self._untouched(document, before, after))
        now, old, new = (self._flat(each, untouched) for each in (document, before, after))
        result = {id: dict(facts) for id, facts in now.items() if id in old or id not in new}
        for id, facts in old.items():
            if id not in new:
                result.setdefault(id, facts)
            elif id in result:
                self._revert(result[id], facts, new[id])
        placed: set[str] = set()
        without = self._nested(result, "", placed)
        if any(id in now and id not in placed for id in result):
            return document  # it would take someone's later work with it
        return without

    def _revert(self, now: Facts, old: Facts, new: Facts) -> None:
        for key in old | new:
            if now.get(key) == new.get(key):
                now[key] = old.get(key)
            elif key[0] in self.lists:
                was, became = old.get(key, []), new.get(key, [])
                ids = [id for id in now.get(key, []) if id in was or id not in became]
                for at, id in enumerate(was):
                    if id not in became and id not in ids:
                        ids.insert(at, id)
                now[key] = ids

    def _untouched(self, *versions: Document) -> Iterator[str]:
        """The ids of the items that are the same in each, which need not be taken apart."""
        for field in self.lists:
            first, *others = ({item["id"]: item for item in each.get(field, ())} for each in versions)
            for id, item in first.items():
                twins = [each.get(id, {}) for each in others]
                yield from [id] if all(twin == item for twin in twins) else self._untouched(item, *twins)

    def _flat(self, document: Document, untouched: set[str]) -> dict[str, Facts]:
        items: dict[str, Facts] = {}

        def note(id: str, fields: dict[str, Any]) -> str:
            if id in untouched:
                items[id] = {_WHOLE: fields}
                return id
            facts = items[id] = {}
            for field, value in fields.items():
                if field in self.tables:
                    facts.update({(field, key): inner for key, inner in value.items()})
                else:
                    facts[field, ""] = (
                        [note(item["id"], item) for item in value] if field in self.lists else value
                    )
            return id

        note("", document)
        return items

    def _nested(self, items: dict[str, Facts], id: str, placed: set[str]) -> dict[str, Any]:
        placed.add(id)
        if _WHOLE in items[id]:
            return dict(items[id][_WHOLE])
        fields: dict[str, Any] = {}
        for (field, key), value in items[id].items():
            if value is None:
                continue
            if field in self.tables:
                fields.setdefault(field, {})[key] = value
            elif field in self.lists:
                fields[field] = [
                    self._nested(items, one, placed) for one in value if one in items and one not in placed
                ]
            else:
                fields[field] = value
        return fields
