"""An effect with rules of its own, which the GM can put on someone by hand."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypedDict

from rules.engine.fight.command import Command


class EffectEnding(TypedDict):
    rounds: int | None
    turn_of: str
    before_turn: bool


@dataclass(frozen=True, slots=True)
class HandEffect:
    name: str
    needs: str  # how its degree is typed, if it has one
    command: Callable[[tuple[str, ...], str, EffectEnding], Command]  # given that degree. Raises Unreadable
