"""All that the tracker's templates are given, for any seat. It is drawn from `see`."""

from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal
from django.urls import reverse

from encounters.storage.journal import revision_for, turn_for
from encounters.storage.reading import entries_of, may_undo
from encounters.tracker import log, order, panel
from encounters.tracker.context import TrackerContext
from rules.engine.fight.sight import known_to, see
from rules.engine.fight.striking import can_strike

# How many entries the log shows: at first, and after each "Earlier".
DEPTHS = (16, 80, 400, 2000)


def board(scene: TrackerContext) -> dict[str, Any]:
    encounter, visitor, system = scene.encounter, scene.visitor, scene.game.engine
    depth = next((each for each in DEPTHS if str(each) == scene.data.get("depth")), DEPTHS[0])
    entries = [*entries_of(encounter, scene.seat, depth + 1), scene.upkeep_ahead]
    entries = known_to(system, scene.fight, scene.seat, entries)
    told = log.without_second_thoughts(entries[-depth:], system.phrases)
    shown, plan = panel.rehearsed(scene)
    sight = see(system, scene.fight, scene.seat, told, shown.unseen_rolls)
    panel.fill(shown, plan, scene, sight)
    problem, editable = scene.problem, visitor.gm and not sight.over
    said_already = shown.field_errors or (shown.refusal and str(shown.refusal) == str(problem))
    blocks = log.blocks(sight.log, {entry.number for entry in told if editable and can_strike(entry)})
    return {
        "encounter": encounter,
        "gm": visitor.gm,
        "revision": revision_for(encounter, visitor),
        "turn": turn_for(encounter, visitor),
        "urls": {name: reverse(f"encounters:{name}", args=[encounter.pk]) for name in ("live", "command")},
        "sight": sight,
        "rules": scene.game.rule_anchors,
        "pass_name": ordinal(sight.pass_no) if sight.pass_no > 1 else "",
        "places": order.places(sight, plan.targets if plan else ()),
        "editable": editable,
        "log": blocks,
        "latest": next(iter(log.deeds_in(blocks)), None),
        "depth": depth,
        "deeper": next((each for each in DEPTHS if each > depth), 0) if len(entries) > depth else 0,
        "panel": shown,
        "may_undo": may_undo(encounter, visitor),
        "may_redo": visitor.gm and bool(encounter.undone) and not scene.pause,
        "notice": str(problem) if problem and not said_already else "",
    }
