"""Asking a game for odds and advice, within the work that a page will wait for."""

from dataclasses import replace
from hashlib import blake2s

from encounters.tracker.context import TrackerContext
from encounters.tracker.odds import Advice, OddsSummary
from rules.engine.core.refusal import Refused
from rules.engine.core.work import MAX_WORK, QUICK_WORK, WorkBudget
from rules.engine.fight.command import Command


def odds_for(context: TrackerContext, command: Command) -> OddsSummary | None:
    """A command's odds. A refusal becomes a note, so that it never stands in the way of the roll."""
    budget = _budget(context)
    try:
        odds = context.game.odds(context.view, command, budget)
    except Refused as refusal:
        odds = OddsSummary(notes=[str(refusal)])
    if odds and (later := _later(context, command, budget)):
        return replace(odds, notes=(), later=later)
    return odds


def advice_for(context: TrackerContext, command: Command) -> Advice | None:
    budget = _budget(context)
    try:
        advice = context.game.advice(context.view, command, budget)
    except Refused as refusal:
        advice = Advice(str(refusal))
    later = _later(context, command, budget)
    return Advice("", later=later) if later else advice


def _budget(context: TrackerContext) -> WorkBudget:
    return WorkBudget(MAX_WORK if context.slow_odds else QUICK_WORK)


def _later(context: TrackerContext, command: Command, budget: WorkBudget) -> str:
    """A name for the question, if more of it could be answered apart from the page."""
    if context.slow_odds or not budget.fell_short:
        return ""
    return blake2s(repr(command).encode(), digest_size=6).hexdigest()
