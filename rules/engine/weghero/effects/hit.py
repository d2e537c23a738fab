"""What an effect kind is given of an attack: the hit to land, and the steps that a power can add."""

from collections.abc import Callable
from enum import Enum, auto

from msgspec import Struct

from rules.engine.weghero.combat.condition import HeroDraft
from rules.engine.weghero.dice import Pool
from rules.engine.weghero.fighter import Ability, Effect


class Hit(Struct, frozen=True, gc=False):
    """One effect of one power, landing on one target."""

    attacker: str
    target: str
    ability: Ability
    effect: Effect
    pool: Pool
    defense: Pool | None = None  # None if nothing is rolled against it
    lethal: bool = False
    vulnerability: int = 100  # percent
    failed: tuple[str, ...] = ()  # the target's powers that did not activate against it


class Stage(Enum):
    BEFORE_ROLL = auto()
    ON_HIT = auto()
    AFTER_DAMAGE = auto()


class AttackStep(Struct, frozen=True):
    """One power's part in an attack, whether it is the attacker's or the target's.

    With no `act` it is the power's Activation Roll: if that fails, the attack goes on without the power.
    """

    stage: Stage
    who: str
    ability: Ability
    act: "Callable[[HeroDraft, AttackStep], object] | None" = None
    other: str = ""  # the attacker, if this is a target's step
