"""The value of a "spot" field: `east,south` or `east,south,height` in metres, or the key of a listed spot."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from rules.engine.core.refusal import Refused
from rules.engine.core.words import counted
from rules.engine.fight.board import terrain
from rules.engine.fight.board_rules import BoardRules
from rules.engine.fight.menu import ActionField
from rules.engine.fight.seat import ONLOOKER, Seat
from rules.engine.fight.secrets import without_secrets
from rules.engine.fight.space import Point, distance
from rules.engine.fight.state import AnyCombatant, AnyFight, Side

PLACE = "place/"  # and its id. A combatant's key is their id, so a click on their token or row picks it
AT, BEST = "at", "best"  # an area's field, and the key of its suggestion
FRIEND, BYSTANDER = "a friend", "a bystander"
_FIGURE = r"(-?\d{1,7})"
_POINT = re.compile(rf"{_FIGURE},{_FIGURE}(?:,{_FIGURE})?")


def as_text(point: Point) -> str:
    return f"{point.east},{point.south},{point.height}"


def point_in(text: str) -> tuple[Point, bool] | None:
    """The point, and whether its height was given. None if the text is no point."""
    match = _POINT.fullmatch(text)
    return (Point(int(match[1]), int(match[2]), int(match[3] or 0)), bool(match[3])) if match else None


def aimed_at(fight: AnyFight, here: Point, spot: str, field: str, height: int | None = None) -> Point:
    """Where something is aimed: at a point, on a combatant, or at a place's center. Raises Refused."""
    combatant, place = fight.combatants.get(spot), fight.scene.place(spot.removeprefix(PLACE))
    if given := point_in(spot):
        point = given[0]
    elif combatant and combatant.footing.at and not combatant.removed:
        point = terrain.spot_nearest(combatant, here)
    elif place and (outline := place.outline):
        point = terrain.board_of(fight).nearest(outline.center)
    else:
        raise Refused("Choose a spot.", field)
    return terrain.require_on_board(fight, point if height is None else point.at_height(height), field)


def nearest_first(fight: AnyFight, me: AnyCombatant, seat: Seat) -> list[tuple[AnyCombatant, int]]:
    """Everyone else whom the seat sees on the board, each with their distance."""
    here = terrain.position(me)
    others = (each for each, _ in terrain.tokens(fight) if each.id != me.id and seat.sees(each))
    found = [(each, distance(here, terrain.spot_nearest(each, here))) for each in others]
    return sorted(found, key=lambda pair: pair[1])


def to_aim_at(
    rules: BoardRules, fight: AnyFight, me: AnyCombatant, seat: Seat, word: str = "on"
) -> Iterator[tuple[str, str]]:
    """The key and the words of each combatant and place, such as "on Saltrot, 14 m"."""
    for other, metres in nearest_first(fight, me, seat):
        yield other.id, f"{word} {other.name}, {rules.distance_in_words(metres)}"
    for place in fight.scene.places:
        if outline := place.outline:
            away = rules.distance_in_words(distance(terrain.position(me), outline.center))
            yield PLACE + place.id, f"{word} {place.name}, {away}"


def area_field(
    rules: BoardRules,
    fight: AnyFight,
    me: AnyCombatant,
    seat: Seat,
    *,
    is_about_user: bool,
    best_in: Callable[[AnyFight], Point | None],
    caught_at: Callable[[Point], Iterable[AnyCombatant]],
    word: str = "on",
) -> ActionField:
    """Where an area lands. It starts on the best spot, and says whom that would catch."""
    # When the GM plays a hero's turn, the suggestion must not give away whatever is hidden.
    best = best_in(without_secrets(fight, ONLOOKER) if me.side is Side.HEROES and not me.hidden else fight)

    def listed() -> Iterator[tuple[str, str]]:
        if best:
            words = f"Around {me.name}" if is_about_user else "Best spot"
            with suppress(Refused):  # the panel says why
                words += f": {tally(rules, fight, me, caught_at(best))}"
            yield BEST, words
        if not is_about_user:
            yield from to_aim_at(rules, fight, me, seat, word)

    return ActionField(AT, "At", "spot", BEST, listed=listed, default_at=as_text(best) if best else "")


def warning(rules: BoardRules, fight: AnyFight, me: AnyCombatant, other: AnyCombatant) -> str:
    """Why an attack's maker might not want to catch them."""
    if rules.is_object(fight, other):
        return ""
    return FRIEND if other.side is me.side else BYSTANDER if other.side is Side.BYSTANDERS else ""


def tally(rules: BoardRules, fight: AnyFight, me: AnyCombatant, caught: Iterable[AnyCombatant]) -> str:
    """Such as "2 foes, no bystander"."""
    kinds = [warning(rules, fight, me, each) for each in caught if not rules.is_object(fight, each)]
    foes, friends, bystanders = map(kinds.count, ("", FRIEND, BYSTANDER))
    words = (
        counted(foes, "foe") if foes else "no foe",
        counted(friends, "friend") if friends else "",
        counted(bystanders, "bystander") if bystanders else "no bystander",
    )
    return ", ".join(filter(None, words))
