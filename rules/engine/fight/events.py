"""What happened, as data. Words are put to it only when a seat reads the log."""

from functools import cached_property
from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from rules.engine.fight.effects import TimedEffect
from rules.engine.fight.reversible import AnyChange
from rules.engine.fight.rolls import Roll, SecondThrow


class Event(Struct, frozen=True, omit_defaults=True, gc=False):
    kind: str
    who: str = ""  # whose event it is: any numbers in it are theirs
    other: str = ""
    what: str = ""  # the name of a power, effect or meter
    detail: str = ""
    amount: int = 0
    rolls: tuple[str, ...] = ()
    upkeep: bool = False  # brought by the passing of time, and not by the command itself
    part: int = 0  # which member's deed it belongs to, when a group acts in one step
    # Only entries from 0.1.0 have these, and only `old_entries` reads them.
    ref: str = ""
    ended: TimedEffect | None = None


class Replay(Struct, frozen=True):
    """What it takes to play an entry's command again, with one of these second throws."""

    command: str  # as JSON
    throws: tuple[SecondThrow, ...]


class LogEntry(Struct, frozen=True, dict=True):
    """One command's share of the log."""

    events: tuple[Event, ...]
    rolls: tuple[Roll, ...] = ()
    unseen: tuple[str, ...] = ()  # who among those in it was hidden at the time
    number: int = 0
    changes: tuple[AnyChange, ...] | None = None  # None in an entry from 0.1.0
    replay: Replay | UnsetType = UNSET  # only if a roll in it can be thrown again

    def has(self, kind: str) -> bool:
        return kind in self._kinds

    @cached_property
    def _kinds(self) -> frozenset[str]:
        return frozenset(event.kind for event in self.events)

    @property
    def parts(self) -> dict[int, list[Event]]:
        parts: dict[int, list[Event]] = {}
        for event in self.events:
            parts.setdefault(event.part, []).append(event)
        return parts


class Phrase(Struct, frozen=True):
    """An event's words. A seat that may not see `who`'s numbers gets `veiled`, or else nothing."""

    text: str
    style: Literal["title", "result", "note", "round", "said"] = "note"
    veiled: str = ""
    tone: Literal["", "harm", "good"] = ""
    gm_only: bool = False
    felt: bool = False  # told to its victim even when the cause is hidden
    joint: bool = False  # its numbers are `other`'s as well
    moment: bool = False  # worth a line in the summary
    of_object: str = ""  # the words for every seat when `who` is a thing


def public(text: str, style: Literal["title", "result", "note", "round"] = "title") -> Phrase:
    return Phrase(text, style, veiled=text)


REROLLED = "rerolled"  # it follows the event of the roll that was thrown again
SHOWN = "shown"  # someone comes out of hiding
SAID, SAID_IN_SECRET = "said", "said-in-secret"  # a line of text, with its author's name as the detail
PHRASES = {
    "round": public("Round {amount}", "round"),
    "started": public("The fight begins"),
    "finished": public("The fight is over"),
    "joined": Phrase("{who} joins", "title", "{who} joins", of_object="{who} is on the scene"),
    "removed": Phrase(
        "{who} leaves the fight", "title", "{who} leaves the fight", of_object="{who} is taken away"
    ),
    "hidden": Phrase("{who} is hidden from the players", gm_only=True),
    SHOWN: public("{who} appears"),
    "renamed": Phrase("{what} is now called {who}", gm_only=True),
    "emblem": Phrase("{who} has a new face", gm_only=True),
    "side": public("{who} is now with the {what}", "note"),
    "revealed": Phrase("Players see the numbers of {who}", gm_only=True),
    "concealed": Phrase("Players no longer see the numbers of {who}", gm_only=True),
    "lent": Phrase("{who} is now played by {what}", gm_only=True),
    "refreshed": Phrase("{who} has a fresh copy of their sheet", gm_only=True),
    "placed": Phrase("{who} moves in the order", gm_only=True),
    "table": Phrase("The table's settings change", gm_only=True),
    "rules": Phrase("The campaign's options now apply", gm_only=True),
    "declared": Phrase("{who} declares {what}"),
    "group-declared": Phrase("The group of {who} declares {what} each", gm_only=True),
    "skipped": public("{who} skips"),
    "waited": public("{who} waits"),
    "gives-way": Phrase("{who} is hidden, so a player goes first"),
    "cut-in": public("{who} takes the waiting action"),
    REROLLED: Phrase("{who}'s {what}: {detail}", veiled="{who} throws again"),
    "ruling": Phrase("The GM rules", "title", gm_only=True),
    "struck": Phrase("The GM strikes out: {what}", "title", gm_only=True),
    # The journal's own notes, which no undo reaches. They are already in words, and name no combatant.
    "remark": Phrase("{what}", gm_only=True),
    "took-back": Phrase("{what} takes back a roll", "title", gm_only=True),
    "set-aside": public("The GM's Redo takes back: {what}"),
    SAID: Phrase("{detail}: {what}", "said", veiled="{detail}: {what}"),
    SAID_IN_SECRET: Phrase("{detail}, in secret: {what}", "said", gm_only=True),
    "harm": Phrase("{amount} {what}", "result", tone="harm", felt=True),
    "relief": Phrase("+{amount} {what}", "result", tone="good"),
    "effect": Phrase("{what} {detail}", "result", tone="harm"),
    "obvious-effect": Phrase("{what} {detail}", "result", veiled="{what}", tone="harm"),
    "helpful-effect": Phrase("{what} {detail}", "result", tone="good"),
    "steps": public("{who} moves"),
    "goes": Phrase("{who}: {what} {detail}", veiled="{who} moves {detail}"),
    "put": Phrase("The GM moves {who}", "title", veiled="The GM moves {who}"),
    "stopped-by": public("{what} stops {who}", "note"),
    "picks-up-load": public("{who} carries {other}"),
    "sets-down": public("{who} sets {other} down", "note"),
    "gets-in": public("{who} gets into {other}"),
    "gets-out": public("{who} gets out of {other}"),
    "falls": Phrase("Falls {what}", "result", veiled="Falls {what}", tone="harm", moment=True),
    "endangered": Phrase("No longer safe", "result", veiled="No longer safe", tone="harm", moment=True),
    "rescued": Phrase("Rescued", "result", veiled="Rescued", tone="good", moment=True),
    "knocked-back": public("{who} is knocked back {what}", "note"),
    "collides": Phrase("Slams into {what}", "result", veiled="Slams into {what}", tone="harm", moment=True),
    "hazard": public("{who} is caught in {what}"),
    "hazard-grows": public("{what} spreads", "note"),
    "hazard-shrinks": public("{what} shrinks by {detail}", "note"),
    "hazard-starts": public("{what} begins", "note"),
    "hazard-ends": public("{what} is over", "note"),
    "place-shown": public("{what} is revealed", "note"),
    "place-opens": public("{what} is open", "note"),
    "place-closes": public("{what} is sealed", "note"),
    "countdown": public("{what}: {detail}", "note"),
    "countdown-full": public("Time is up: {what}"),
    "scene": Phrase("{what}", gm_only=True),
    "effect-back": Phrase("{who}: {what} is back"),
    "effect-eases": Phrase("{who}: {what} eases to {detail}"),
    "effect-over": Phrase("{who}: {what} ends"),
    "obvious-effect-over": public("{who}: {what} ends", "note"),
}
# A kind with no phrase, such as "quiet-effect", is never shown. It only marks what sort of entry it is in.
ACTED = "acted"  # someone used up an action
EFFECT_EVENTS = ("effect", "obvious-effect", "helpful-effect", "quiet-effect")
