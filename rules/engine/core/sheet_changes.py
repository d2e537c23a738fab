"""One change to a character, as its history tells it. These shapes are stored data."""

from typing import Literal

from msgspec import Struct


class ChangeDetail(Struct, frozen=True, array_like=True):
    what: str
    was: str
    now: str

    @property
    def words(self) -> str:
        if self.was == self.now:  # too long to quote
            return f"{self.what} rewritten".strip()
        if not (self.was and self.now):
            return f"{self.what} {self.was or self.now} {'removed' if self.was else 'added'}".strip()
        return f"{self.what} {self.was} → {self.now}".strip()


class SheetChange(Struct, frozen=True, omit_defaults=True):
    action: Literal["added", "removed", "changed", "repriced", "reordered"]
    item: str
    name: str
    details: tuple[ChangeDetail, ...] = ()
    points: int = 0  # more spent
    budget: int = 0  # more disadvantage points or experience

    @property
    def words(self) -> str:
        if [detail.what for detail in self.details] == ["name"] and self.details[0].was:
            return f"Renamed {self.details[0].was} to {self.name}"
        if self.action == "changed":
            return f"{self.name}: {'; '.join(detail.words for detail in self.details)}"
        return f"{self.action.capitalize()} {self.name}"

    @property
    def outcome(self) -> str:
        """Words how things stand after the undo. "Undone. Removed Flight" would leave that in doubt."""
        name = self.name[:1].upper() + self.name[1:]
        if self.action in ("added", "removed"):
            return f"{name} is {'back on' if self.action == 'added' else 'off'} the sheet"
        if self.action == "reordered":
            return "The order is as it was"
        match self.details:
            case [ChangeDetail(what="name", now=now)] if now:
                return f"It is called {now} again"
            case [ChangeDetail(what="", now=now)] if now and self.item != "hero:portrait":
                return f"{name} is back to {now}"
        return f"{name}: back to how it was"
