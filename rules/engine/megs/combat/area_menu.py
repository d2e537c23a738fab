"""Placing an area on the board, from the turn panel."""

from msgspec.structs import replace

from rules.engine.core.refusal import Refused
from rules.engine.fight.board import spots, terrain
from rules.engine.fight.board.spots import AT, BEST
from rules.engine.fight.menu import ActionField, Settings
from rules.engine.fight.seat import Seat
from rules.engine.megs.combat import areas
from rules.engine.megs.combat.attack import Attack, aims, attack_of
from rules.engine.megs.combat.board_rules import BOARD
from rules.engine.megs.combat.condition import MegsCombatant, MegsFight, block_of


def has_area(fight: MegsFight, command: Attack) -> bool:
    me = fight.combatants[command.who]
    return bool(areas.radius_of(block_of(fight, me), attack_of(fight, me, command)))


def field(fight: MegsFight, command: Attack, seat: Seat) -> ActionField | None:
    if command.ruled or not has_area(fight, command):
        return None
    me = fight.combatants[command.who]
    attack = attack_of(fight, me, command)
    return spots.area_field(
        BOARD,
        fight,
        me,
        seat,
        is_about_user=areas.is_about_user(block_of(fight, me), attack),
        best_in=lambda known: areas.best_spot(known, me, attack),
        caught_at=lambda spot: inside(fight, replace(command, at=spot)),
    )


def placed(fight: MegsFight, command: Attack, settings: Settings) -> Attack:
    """It catches its user and the hidden too, but does not name them. Raises Refused."""
    if settings[AT] == BEST:
        raise Refused("No foe is within its range. Move first, or choose a spot.", AT)
    at = spots.aimed_at(fight, terrain.position(fight.combatants[command.who]), settings[AT], AT)
    named = (who for who in command.targets if who != command.who and not fight.combatants[who].hidden)
    return replace(command, at=at, targets=tuple(named))


def inside(fight: MegsFight, command: Attack) -> list[MegsCombatant]:
    return [fight.combatants[each.opposer] for each in aims(fight, command)]
