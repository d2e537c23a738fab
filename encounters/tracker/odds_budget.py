"""Asking a game for odds and advice, within the work that a page will wait for."""

from dataclasses import replace
from hashlib import blake2s

from encounters.tracker.context import TrackerContext
from encounters.tracker.odds import Advice, OddsSummary
from rules.engine.core.refusal import Refused
from rules.engine.core.work import QUICK_WORK, WorkBudget
from rules.engine.fight.command import Command

# For a part that is fetched after the page. Each comes to about half a second.
SLOW_WORK = {"odds": 1_000_000, "advice": 550_000}


def odds_for(context: TrackerContext, command: Command) -> OddsSummary | None:
    """A command's odds. A refusal becomes a note, so that it never stands in the way of the roll."""
    budget = _budget(context, "odds")
    try:
        odds = context.game.odds(context.view, command, budget)
    except Refused as refusal:
        odds = OddsSummary(notes=[str(refusal)])
    if odds and (later := _later(context, command, budget)):
        return replace(odds, notes=(), later=later)
    return odds


def advice_for(context: TrackerContext, command: Command) -> Advice | None:
    if context.slow_part == "odds":
        return None
    budget = _budget(context, "advice")
    try:
        advice = context.game.advice(context.view, command, budget)
    except Refused as refusal:
        advice = Advice(str(refusal))
    later = _later(context, command, budget)
    return Advice("", later=later) if later else advice


def _budget(context: TrackerContext, part: str) -> WorkBudget:
    return WorkBudget(SLOW_WORK[part] if context.slow_part == part else QUICK_WORK)


def _later(context: TrackerContext, command: Command, budget: WorkBudget) -> str:
    """A name for the question, if more of it could be answered apart from the page."""
    if context.slow_part or not budget.fell_short:
        return ""
    return blake2s(repr(command).encode(), digest_size=6).hexdigest()
