"""All that the scene editor's templates are given. Only the GM has that page."""

from typing import Any

from django.urls import reverse

from encounters.scenes.ready import READY
from encounters.storage.reading import may_undo
from encounters.tracker.board import board_values
from encounters.tracker.context import TrackerContext
from encounters.tracker.dialogs import dialog
from encounters.tracker.extras import extras
from encounters.tracker.faces import faces_of
from encounters.tracker.fight_menu import use_board
from encounters.tracker.plugin import TrackerPlugin
from rules.engine.fight.board.editing import LayOut
from rules.engine.fight.board.upkeep import start_of
from rules.engine.fight.sight import see
from rules.engine.fight.state import Side


def editor_values(game: TrackerPlugin, context: TrackerContext) -> dict[str, Any]:
    encounter, fight = context.encounter, context.fight
    sight = see(game.engine, fight, context.seat)
    faces, opened = faces_of(encounter, sight), dialog(game, context, sight)
    return {
        **board_values(context, sight, faces, None),
        "encounter": encounter,
        "revision": encounter.revision,
        "turn": encounter.turn,
        "urls": {
            name: reverse(f"encounters:scene_{name}", args=[encounter.pk]) for name in ("live", "command")
        },
        "sight": sight,
        "faces": faces,
        "places": [each for each in sight.scene.places if "power" not in each.traits] if sight.scene else [],
        "starts": [(side, start_of(fight.board, side)) for side in Side] if fight.board else [],
        "ready": READY,
        "extras": [each for each in extras(game, fight) if each.shelf != "Objects"],
        "use_board": use_board(fight),
        "lay_out": LayOut(),
        "may_undo": may_undo(encounter, context.visitor),
        "may_redo": bool(encounter.undone) and not context.pause,
        "dialog": opened,
        "notice": "" if opened else str(context.problem or ""),
    }
