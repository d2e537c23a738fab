"""All that the tracker's templates are given, for any seat. It is drawn from `see`."""

from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal

from encounters.addresses import url
from encounters.storage.journal import revision_for, turn_for
from encounters.storage.reading import entries_of, may_undo
from encounters.tracker import log, long_entries, order
from encounters.tracker.board import board_values, positions_in_words
from encounters.tracker.context import TrackerContext
from encounters.tracker.faces import faces_of
from encounters.tracker.next_step import next_step
from encounters.tracker.panel import turn_panel
from encounters.tracker.rerolls import reroll_buttons
from rules.engine.fight.events import LogEntry
from rules.engine.fight.sight import known_to, see
from rules.engine.fight.striking import can_strike

# How many entries the log shows: at first, and after each "Earlier".
DEPTHS = (16, 80, 400, 2000)


def known_entries(context: TrackerContext, depth: int) -> list[LogEntry]:
    """The last so many that the seat knows of, and at least one more if there is one."""
    entries = [*entries_of(context.encounter, context.seat, depth + 1), context.view.upkeep_ahead]
    return known_to(context.game.engine, context.fight, context.seat, entries)


def page_values(context: TrackerContext) -> dict[str, Any]:
    encounter, visitor, system = context.encounter, context.visitor, context.game.engine
    depth = next((each for each in DEPTHS if str(each) == context.data.get("log-length")), DEPTHS[0])
    entries = known_entries(context, depth)
    recent = long_entries.worth_telling(entries, depth)
    told = log.without_second_thoughts(recent, system.phrases)
    step = next_step(context)
    sight = see(system, context.fight, context.seat, told, step.rolls)
    shown = turn_panel(context, step, sight)
    problem, editable = context.problem, visitor.gm and not sight.over
    said_already = shown.field_errors or (shown.refusal and str(shown.refusal) == str(problem))
    faces, targets = faces_of(encounter, sight), step.choices.targets if step.choices else ()
    blocks = log.blocks(sight.log, {entry.number for entry in told if editable and can_strike(entry)}, faces)
    deeds, in_log = log.deeds_in(blocks), long_entries.fitted(blocks, depth)
    has_more = len(entries) > len(recent) or len(in_log) < len(blocks)
    board = board_values(context, sight, faces, shown.marks)
    # An undo would go to the paused command, which only its author and the GM may call off.
    is_held_up = (step.stage == "pause" or shown.so_far) and not (visitor.gm or context.view.began_pause)
    return {
        **board,
        "encounter": encounter,
        "gm": visitor.gm,
        "revision": revision_for(encounter, visitor),
        "turn": turn_for(encounter, visitor),
        "urls": {name: url(f"encounters:{name}", encounter.pk) for name in ("live", "command")},
        "sight": sight,
        "rules": context.game.rule_anchors,
        "pass_name": ordinal(sight.pass_no) if sight.pass_no > 1 else "",
        "places": order.order_rows(sight, targets, faces, positions_in_words(context, sight)),
        "faces": faces,
        "editable": editable,
        "log": in_log,
        "deeds": deeds,
        "latest": long_entries.shortened(deeds[0]) if deeds else None,
        "rerolls": reroll_buttons(context, entries),
        "depth": depth,
        "deeper": next((each for each in DEPTHS if each > depth), 0) if has_more else 0,
        "panel": shown,
        "may_undo": not is_held_up and may_undo(encounter, visitor),
        "may_redo": visitor.gm and bool(encounter.undone) and not context.pause,
        "notice": str(problem) if problem and not (said_already or board.get("refused_drop")) else "",
    }
