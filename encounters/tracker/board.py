"""The board on a tracker's page. The page names its ruler, and whose view it wants, in each request."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.core.exceptions import ValidationError

from characters.faces import Face
from encounters.board.drawing import board_drawing
from encounters.board.marks import Ruler
from encounters.scenes.pictures import picture_url
from encounters.tracker.context import TrackerContext
from encounters.tracker.forms.placing import DropForm, SpotField
from rules.engine.fight.board.destinations import whereabouts
from rules.engine.fight.board.marks import Marks
from rules.engine.fight.board.seeing import SceneView
from rules.engine.fight.board_rules import BoardRules
from rules.engine.fight.seat import ONLOOKER
from rules.engine.fight.sight import FightView, see
from rules.engine.fight.space import Point, distance


def board_values(
    context: TrackerContext, sight: FightView, faces: Mapping[str, Face], marks: Marks | None
) -> dict[str, Any]:
    data, rules = context.data, context.game.engine.board
    if not (rules and sight.scene and sight.scene.board):
        return {"board": None}
    movable = {row.id for row in sight.rows if row.mine and not sight.over}
    picture = picture_url(context.encounter.pk, sight.scene.board.picture)
    as_players = context.seat.gm and data.get("seen") == "table"
    if as_players:
        sight, marks = see(context.game.engine, context.fight, ONLOOKER), None
    assert sight.scene
    ruler = _ruler(sight.scene, rules, data.get("ruler", ""))
    return {
        "board": board_drawing(
            sight.scene, sight.rows, rules, faces, picture=picture, marks=marks, movable=movable, ruler=ruler
        ),
        "as_players": as_players,
        "board_asked": f"{data.get('seen', '')}|{data.get('ruler', '')}",
        "ruler": ruler,
        "refused_drop": str(context.problem or "") if data.get("do") == DropForm.do else "",
    }


def positions_in_words(context: TrackerContext, sight: FightView) -> dict[str, tuple[str, str]]:
    """By id, where each one is: by the places there, and in metres."""
    fight, rules = context.fight, context.game.engine.board
    if not (rules and sight.scene):
        return {}
    return {
        each.id: (
            whereabouts(rules, fight, fight.combatants[each.id]),
            f"{each.at.east} m east and {each.at.south} m south",
        )
        for each in sight.scene.tokens
    }


def _ruler(scene: SceneView, rules: BoardRules, asked: str) -> Ruler | None:
    """Each end is a spot, or a token in sight, whose height then counts."""
    tokens = {each.id: each.at for each in scene.tokens} if asked else {}
    ends: list[Point] = []
    for end in asked.split(" ", 1) if asked else ():
        with suppress(ValidationError):
            ends.append(tokens.get(end) or Point(*SpotField().clean(end)))
    match ends:
        case [start, end_]:
            return Ruler(start, end_, rules.distance_in_words(distance(start, end_)))
    return None
