"""The one type of timed effect: shaken, a Dodge, a Drain, a waiting action or the GM's own."""

from typing import Literal

from msgspec import Struct

CUSTOM = "custom"


class Expiry(Struct, frozen=True, omit_defaults=True):
    """When an effect is over: at `who`'s place in that pass, or else with that round."""

    round: int
    who: str = ""
    pass_no: int = 1
    before: bool = False  # as their turn begins, and not once it is over


class TraitChange(Struct, frozen=True, array_like=True):
    trait: str
    amount: int


class TimedEffect(Struct, frozen=True, omit_defaults=True):
    kind: str
    label: str
    detail: str = ""  # its numbers, which not every seat may see
    end: Expiry | None = None  # with none, it lasts until a rule or the GM ends it
    changes: tuple[TraitChange, ...] = ()
    hinders: Literal["", "last", "idle"] = ""  # acts last, or not at all
    obvious: bool = False  # anyone can see it, even on a foe
    helpful: bool = False
    source: str = ""  # the combatant behind it
    power: str = ""  # the source's power that keeps it up, or the one that a waiting action is for
    level: int = 0
    strength: int = 0  # the source's dice, to roll against when breaking free
    against: str = ""  # the trait that breaks free
    tries: int = 0
    exposed_at: int = 0  # the turn of the attack behind it: it outlasts its end until each foe has answered
    overtaken: bool = False  # a waiting action that nobody chose to hold, so it comes up again at once
    blinds: tuple[str, ...] = ()  # the sense groups that its bearer cannot use
    conceals: tuple[str, ...] = ()  # and those that cannot find its bearer
    other: str = ""  # whom it concerns, besides its bearer
    veiled: str = ""  # if its label names `other`, the label for a seat that cannot see them
    fleeting: bool = False  # the log does not tell of its running out
    private: bool = False  # its detail is for those who may see the source's numbers
    stacks: bool = False  # it counts in full beside others like it
    # Filled in as it starts.
    id: str = ""
    since: int = 0

    @property
    def secret(self) -> bool:
        """What it takes to break free is the source's number too, and not the victim's."""
        return self.private or self.strength > 0

    @property
    def named(self) -> str:
        """Whoever its label names."""
        return self.other if self.veiled else ""

    @property
    def weight(self) -> int:
        """Of two effects that are alike, the weightier is the one in force."""
        return self.strength + sum(abs(change.amount) for change in self.changes)

    @property
    def likeness(self) -> tuple[str, str]:
        """The same for effects that do not add up. Each of the GM's own counts in full."""
        return self.kind, self.id if self.stacks or self.kind == CUSTOM else self.label


def without_weakest_like(new: TimedEffect, effects: tuple[TimedEffect, ...]) -> tuple[TimedEffect, ...]:
    """The new one stays, and so does the strongest of those like it, so what is in force is the same."""
    alike = [each for each in effects if each.label == new.label and each.likeness == new.likeness]
    if len(alike) < 3:
        return effects
    weakest = min(alike[:-1], key=lambda each: each.weight)
    return tuple(each for each in effects if each is not weakest)
