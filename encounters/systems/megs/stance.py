"""What a MEGS combatant settles between their turns."""

from dataclasses import dataclass

from encounters.systems.megs.bracing import BracingRow, bracing_advice
from rules.engine.fight.menu import Offer
from rules.engine.megs.combat.actions import Brace, Hasten, is_switched_on, switchable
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
    advice: list[BracingRow]
    bids: list[Offer]
    orders: list[Offer]
    defenses: list[Offer]


def stance(fight: MegsFight, who: str) -> MegsStance:
    combatant = fight.combatants[who]
    now, block = combatant.condition, block_of(fight, combatant)
    switches = [(each, each.id not in now.off) for each in block.defenses]
    powers = [(each, is_switched_on(combatant, each.id)) for each in switchable(block)]
    return MegsStance(
        now.hero_points,
        [
            PointsSetAside("OV", now.ov_points, Brace(who=who, ov_step=-1), Brace(who=who, ov_step=1)),
            PointsSetAside("RV", now.rv_points, Brace(who=who, rv_step=-1), Brace(who=who, rv_step=1)),
        ],
        bracing_advice(fight, combatant) if now.hero_points else [],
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
            Offer(each.name, Brace(who=who, switch=each.id, on=not on), on)
            for each, on in (*switches, *powers)
        ],
    )
