"""What a MEGS combatant settles between their turns."""

from dataclasses import dataclass

from rules.engine.fight.menu import Offer
from rules.engine.megs.combat.actions import Brace, Hasten
from rules.engine.megs.combat.condition import LastDitch, MegsFight, block_of

_BIDS = (1, 2, 5, 10)
_ORDERS: dict[LastDitch, str] = {"ask": "Ask each time", "to-stand": "Just to stay up", "never": "Never"}


@dataclass(frozen=True, slots=True)
class PointsSetAside:
    """Hero Points set aside for one value."""

    label: str
    value: int
    down: Brace
    up: Brace


@dataclass(frozen=True, slots=True)
class MegsStance:
    hero_points: int
    aside: list[PointsSetAside]
    bids: list[Offer]
    orders: list[Offer]
    defenses: list[Offer]


def stance(fight: MegsFight, who: str) -> MegsStance:
    combatant = fight.combatants[who]
    now = combatant.condition
    return MegsStance(
        now.hero_points,
        [
            PointsSetAside("OV", now.ov_points, Brace(who=who, ov_step=-1), Brace(who=who, ov_step=1)),
            PointsSetAside("RV", now.rv_points, Brace(who=who, rv_step=-1), Brace(who=who, rv_step=1)),
        ],
        [
            Offer(f"+{points}", Hasten(who=who, points=points))
            for points in _BIDS
            if points <= now.hero_points
        ],
        [
            Offer(words, Brace(who=who, last_ditch=order), order == now.last_ditch)
            for order, words in _ORDERS.items()
        ],
        [
            Offer(each.name, Brace(who=who, switch=each.id, on=each.id in now.off), each.id not in now.off)
            for each in block_of(fight, combatant).defenses
        ],
    )
