"""A player's view of a fight. The tracker's views lead here for anyone but the GM."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from encounters.access import closed_to
from encounters.templatetags.jinja import parts_held
from encounters.tracker.context import TrackerContext
from encounters.tracker.fight_plugin import PagePart
from encounters.tracker.log import LogBlock
from encounters.tracker.long_entries import excerpt
from encounters.tracker.next_step import Stage
from encounters.tracker.offers import AskedQuestion, OfferButton, asked, offered
from encounters.tracker.page import page_values
from encounters.tracker.panel import TurnPanel
from encounters.tracker.play_sheet import SheetSection
from rules.engine.fight.rolls import Roll
from rules.engine.fight.sight import CombatantRow, FightView
from rules.engine.fight.state import Side
from rules.engine.fight.telling import LogLine


@dataclass(frozen=True, slots=True)
class OwnCombatant:
    """A combatant that this player controls: their hero, one lent to them, or one summoned."""

    row: CombatantRow
    stance: PagePart | None
    offers: list[OfferButton]
    sections: list[SheetSection]
    last_roll: list[Roll]
    questions: list[AskedQuestion]  # that bear on a roll from the sheet


def draw(request: HttpRequest, context: TrackerContext, *, whole: bool) -> HttpResponse:
    values = page_values(context)
    sight: FightView = values["sight"]
    deeds: list[LogBlock] = values["deeds"]
    stage = values["panel"].stage
    in_panel = sight.actor if stage in ("turn", "pause") else ""
    joined = {each.id: each.joined for each in context.view.own if each.side is not Side.BYSTANDERS}
    mine = sorted((row for row in sight.rows if row.id in joined), key=lambda row: joined[row.id])
    closed = "" if sight.over else closed_to(context.encounter, context.visitor)
    watching = bool(closed or sight.over)
    values |= {
        "parts_held": parts_held(request),
        "closed": closed,
        "watching": watching,
        "cue": ("Over to you", "now") if stage == "pause" else _cue(context, sight, several=len(mine) > 1),
        "waited_for": "" if watching else _waited_for(context, sight, stage),
        "own_roll": _own_roll(values["panel"], deeds, {row.id for row in mine}),
        "own": [_own(context, row, deeds, choosing=not watching and row.id != in_panel) for row in mine],
    }
    return render(request, f"encounters/table/{'phone' if whole else 'phone_region'}.html", values)


def _cue(context: TrackerContext, sight: FightView, *, several: bool) -> tuple[str, str]:
    """The words at the top, and how urgent they are."""
    up = next((row for row in sight.rows if row.up), None)
    following = next((row for row in sight.rows if row.next and row.mine), None)
    if sight.over:
        return "The fight is over", ""
    if closed_to(context.encounter, context.visitor):
        return "Paused", ""
    if context.view.began_pause:
        return "Waiting on the table", "soon"
    if up and context.view.acting:
        return f"Your turn: {up.name}" if several else "Your turn", "now"
    if following:
        return f"You’re next: {following.name}" if several else "You’re next", "soon"
    return f"{up.name} is up" if up and not up.mine else "Stand by", ""


def _waited_for(context: TrackerContext, sight: FightView, stage: Stage) -> str:
    """A word that lasts as long as the turn, from what the seat sees, so a hidden turn cannot change it."""
    is_theirs = stage == "pause" or context.view.acting
    return f"{sight.round}-{sight.pass_no}-{sight.actor}" if is_theirs else ""


def _own_roll(panel: TurnPanel, deeds: list[LogBlock], mine: set[str]) -> tuple[LogLine, ...]:
    """The last deed that this player rolled in, with nobody else's dice but those rolled against theirs."""

    def is_theirs(line: LogLine) -> bool:
        return any(seen.roll.who in mine for seen in line.rolls)

    # An old roll must not stand between them and their turn, or pass for the one under way.
    for deed in () if panel.so_far else deeds[:1] if panel.turn else deeds:
        if any(map(is_theirs, deed.lines)):
            return excerpt([line for line in deed.lines if is_theirs(line) or not line.rolls])
        if any(line.style == "result" and line.who in mine for line in deed.lines):
            break  # nor for what has befallen them since
    return ()


def _own(
    context: TrackerContext, row: CombatantRow, deeds: list[LogBlock], *, choosing: bool
) -> OwnCombatant:
    """A combatant's card. It has no choices if the turn panel has them, or the player can only watch."""
    game, fight, who = context.game, context.fight, row.id
    rolls = (seen.roll for deed in deeds for line in reversed(deed.lines) for seen in line.rolls)
    # Someone down may still have a way back up.
    offers = (
        [*game.menu.reactions(fight, [who]), *game.menu.out_of_turn_actions(fight, who)] if choosing else []
    )
    return OwnCombatant(
        row,
        game.stance(context.view, who) if choosing and not row.down else None,
        offered(context, offers),
        game.play_sheet(fight, who),
        next(([roll] for roll in rolls if roll.who == who), []),
        [] if row.down else asked(context, game.menu.sheet_questions(fight, who)),
    )
