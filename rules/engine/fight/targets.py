"""Whom the turn panel suggests as the targets of an action."""

from collections.abc import Callable

from rules.engine.fight import order
from rules.engine.fight.board import spots
from rules.engine.fight.initiative import place_of
from rules.engine.fight.menu import ActionOption
from rules.engine.fight.seat import Seat
from rules.engine.fight.state import AnyCombatant, AnyFight
from rules.engine.fight.system import AnyCombatRules

MOST_TRIED = 4  # of the nearest opponents, for one that can be reached


def likely_targets(
    system: AnyCombatRules,
    fight: AnyFight,
    actor: AnyCombatant,
    option: ActionOption,
    seat: Seat,
    reaches: Callable[[str], bool] = bool,
) -> list[str]:
    """The last opponents aimed at, while they stand. Until then, a side spreads out over its opponents.

    On a board it is the last ones that the action `reaches`, or else the nearest.
    """

    def is_opponent(each: AnyCombatant) -> bool:
        return each.side is not actor.side and seat.sees(each) and order.takes_turns(system, fight, each)

    if option.suggests:
        return list(option.suggests)
    if option.aims == "friend":
        return [actor.id]
    last = [who for who in actor.habit.targets if is_opponent(fight.combatants[who])]
    if fight.board and actor.footing.at:
        if reached := list(filter(reaches, last)):
            return reached
        others = (each for each, _ in spots.nearest_first(fight, actor, seat))
        nearest = [each.id for each in others if is_opponent(each) and not each.hidden][:MOST_TRIED]
        return [next(filter(reaches, nearest), (last or nearest)[0])] if nearest else last
    if last:
        return last
    in_sight = [each for each in fight.present if not each.hidden or each.id == actor.id]
    opponents = [each.id for each in in_sight if is_opponent(each)]
    places = list(dict.fromkeys(place_of(each) for each in in_sight if each.side is actor.side))
    return [opponents[places.index(place_of(actor)) % len(opponents)]] if opponents else []
