"""The keys that a character from a file may name."""

from collections.abc import Container, Iterable

from rules.engine.core.refusal import Unreadable


def require_shown(keys: Iterable[str], withheld: Container[str]) -> None:
    """A stored key is priced and exported, so naming another campaign's entry would be a way to read it."""
    for key in sorted(keys):
        if key in withheld:
            raise Unreadable(f'There is no entry "{key}" here, and the file does not carry it.')
