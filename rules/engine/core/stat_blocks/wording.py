"""Writing the player's words into a stat block, so that they read back the same."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping

from rules.engine.core.stat_blocks.lines import folded

_SAFE = re.compile(r"[^\W\d_](?:[^\W\d_]|['’]|[ -](?=[^\W\d_]))*")


def quoted(words: str) -> str:
    return json.dumps(words, ensure_ascii=False)


def spoken(words: str, *taken: Mapping[str, object]) -> str:
    """The player's words, in quotation marks if they could be taken for anything else."""
    plain = _SAFE.fullmatch(words) and not any(folded(words) in names for names in taken)
    return words if plain else quoted(words)


def story_lines(heading: str, story: str) -> list[str]:
    lines = re.split(r"\r\n|\r|\n", story)
    return ["", f"{heading}:", *(f"> {line}" if line else ">" for line in lines)] if story else []


def list_lines(heading: str, entries: Iterable[str]) -> list[str]:
    lines = [f"- {entry}" for entry in entries]
    return ["", f"{heading}:", *lines] if lines else []


def told_apart(names: Mapping[str, str]) -> dict[str, str]:
    """Names by id, with a number on each that repeats an earlier one, so that a line can refer to it."""
    seen: Counter[str] = Counter()
    labels = {}
    for id, name in names.items():
        seen[name.casefold()] += 1
        labels[id] = name if seen[name.casefold()] == 1 else f"{name} #{seen[name.casefold()]}"
    return labels
