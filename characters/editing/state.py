"""What one browser has open in an editor, and what to tell it."""

import secrets
from collections.abc import Set
from dataclasses import dataclass, field
from typing import Any

from characters.editing.controls import Controls
from characters.models import Hero
from weghero_site.accounts.models import User


@dataclass(slots=True)
class EditorState:
    user: User
    shown: Set[str] = frozenset()  # the digests of the parts that the page already has
    opened: str = ""  # the item whose editor is open
    go_to: str = ""  # the item to bring into sight
    toast: str = ""
    undoable: bool = False  # the toast offers Undo
    control: Controls = field(default_factory=Controls)
    refused_in: str = ""  # the open item, if the browser has a refused value in its editor
    kept_open: bool = False
    question: Any = None  # something for the open item's editor to ask, in the game's own pricing

    def keep_refused_value(self) -> None:
        """Closing that editor, or opening another, would drop what was typed there."""
        if self.refused_in and self.opened != self.refused_in:
            self.opened, self.go_to, self.kept_open = self.refused_in, "", True
            self.toast = "What you typed here is not saved yet. Correct it first."

    def looks_at(self, *ids: str) -> bool:
        return self.opened in ids or self.go_to in ids

    def say_if_unplaced(self) -> None:
        """A refused field may have closed since, so give its reason where it can be seen."""
        if not self.control.placed:
            self.toast = self.toast or self.control.reason


def new_item_id() -> str:
    return secrets.token_hex(4)


def undo_state(hero: Hero, user: User) -> dict[str, Any]:
    stacks = hero.undo_stacks.get(str(user.pk), {})
    return {"can_undo": bool(stacks.get("undo")), "can_redo": bool(stacks.get("redo"))}
