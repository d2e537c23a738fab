"""Attacking a place: a sealed edge, or a hazard."""

from collections.abc import Iterable, Sequence

from rules.engine.fight.board import terrain
from rules.engine.fight.command import Command
from rules.engine.fight.menu import ActionField, ActionOption, Settings
from rules.engine.fight.scene import Place
from rules.engine.fight.space import distance
from rules.engine.weghero.combat import arsenal
from rules.engine.weghero.combat.breaching import StrikePlace
from rules.engine.weghero.combat.menu.action import Turn, TurnAction
from rules.engine.weghero.combat.menu.fields import number_in, push_field, weapon_field


class PlaceAction(TurnAction):
    key = ":place"

    def options(self, turn: Turn) -> Iterable[ActionOption]:
        if places := _places(turn):
            rule = "sealed-places" if any(each.is_sealed for each in places) else "hazards"
            yield ActionOption(self.key, "Attack a place", "Attack", rule=rule)

    def fields(self, turn: Turn, option: ActionOption) -> Iterable[ActionField]:
        places = _places(turn)
        found = sorted((_metres_to(turn, each), each.name, each.id) for each in places)
        choices = ((id, f"{name}, {metres:,} m" if turn.on_board else name) for metres, name, id in found)
        yield ActionField("place", "Place", "pick", choices=tuple(choices))
        # Something that does no damage, such as a foam, may still beat a hazard back.
        others = [] if all(each.is_sealed for each in places) else arsenal.aimed_powers(turn.fighter)
        yield weapon_field(turn.fight, turn.actor, others)
        yield push_field(turn.fight)

    def command(
        self, turn: Turn, option: ActionOption, targets: Sequence[str], settings: Settings
    ) -> Command:
        place, push = settings["place"], number_in(settings, "push")
        return StrikePlace(who=turn.actor.id, place=place, using=settings["with"], push=push)


def _places(turn: Turn) -> list[Place]:
    places = turn.fight.scene.places
    return [each for each in places if (each.is_sealed and turn.on_board) or each.is_hazardous]


def _metres_to(turn: Turn, place: Place) -> int:
    if not (turn.on_board and place.outline):
        return 0
    return distance(here := terrain.position(turn.actor), place.outline.nearest(here))
