"""The JSON of any game's character file, as people write and edit it."""

import json
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.engine.core.refusal import Unreadable

MAX_FILE_BYTES = 20_000_000
_TOO_DEEP = "This is not a hero file: it is nested too deeply."


def read_json(text: str) -> object:
    if len(text) > MAX_FILE_BYTES:
        raise Unreadable(f"The file is too large. A hero file is at most {MAX_FILE_BYTES // 1_000_000} MB.")
    if not text.strip():
        raise Unreadable("The file is empty.")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as problem:
        if not problem.doc.lstrip().startswith("{"):
            raise Unreadable("This is not a hero file: it is not JSON.") from None
        cut = problem.pos >= len(problem.doc.rstrip()) or problem.msg.startswith("Unterminated")
        cause = "It seems to be cut short" if cut else problem.msg
        where = f"line {problem.lineno}, column {problem.colno}"
        raise Unreadable(f"The file is not valid JSON. {cause} ({where}).") from None
    except RecursionError:
        raise Unreadable(_TOO_DEEP) from None
    except Unreadable:
        raise
    except ValueError:
        raise Unreadable("The file has a number that is far too long.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise Unreadable(f'"{name[:80]}" is given twice in one place.')
        fields[name] = value
    return fields


def stated_format(parsed: object) -> str:
    """The file's `format` in lower case, or nothing if it has none."""
    fields = parsed.items() if isinstance(parsed, dict) else ()
    stated = next((value for name, value in fields if name.lower() == "format"), "")
    return stated.strip().lower() if isinstance(stated, str) else ""


@dataclass(frozen=True)
class KeyFields:
    """Where a game's file holds keys. Like the names of fields, they count in any letter case."""

    plain: Container[str]  # fields that hold a key, or a list of keys
    tables_of_keys: Container[str] = ()  # fields that hold a table whose values are keys
    tables_by_id: Container[str] = ()  # fields that hold a table whose names are ids
    key_or_id: Mapping[str, Container[str]] = field(default_factory=dict)  # each with the keys it may hold

    def lower_case(self, parsed: object) -> object:
        """Puts the names of fields and the keys in lower case. The player's own words and ids stay."""
        try:
            return self._lowered(parsed, "", is_key=False)
        except RecursionError:
            raise Unreadable(_TOO_DEEP) from None

    def _lowered(self, value: object, field: str, is_key: bool) -> object:
        if isinstance(value, list):
            return [self._lowered(inner, field, is_key) for inner in value]
        if isinstance(value, dict) and field in self.tables_by_id:
            return {id: self._lowered(inner, "", is_key=False) for id, inner in value.items()}
        if isinstance(value, dict):
            fields = _without_repeats([(name.lower(), inner) for name, inner in value.items()])
            if field in self.tables_of_keys:
                return {name: self._lowered(inner, "", is_key=True) for name, inner in fields.items()}
            return {name: self._lowered(inner, name, name in self.plain) for name, inner in fields.items()}
        if isinstance(value, str) and (is_key or value.lower() in self.key_or_id.get(field, ())):
            return value.strip().lower()
        return value
