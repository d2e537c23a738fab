"""Buttons that carry a whole command."""

from collections.abc import Iterable
from dataclasses import dataclass

from encounters.tracker.context import TrackerContext
from encounters.tracker.odds import OddsSummary
from encounters.tracker.odds_budget import odds_for
from encounters.tracker.rolls import RollField, roll_fields, rolls_for
from rules.engine.core.refusal import Refused
from rules.engine.fight.events import LogEntry
from rules.engine.fight.menu import Offer
from rules.engine.fight.telling import LogWriter


@dataclass(frozen=True, slots=True)
class OfferButton:
    offer: Offer
    rolls: list[RollField]
    id: str
    odds: OddsSummary | None


def offered(context: TrackerContext, offers: Iterable[Offer]) -> list[OfferButton]:
    """The offers that this seat could carry out now, each with the rolls that it would make."""
    teller = LogWriter(context.game.engine, context.fight, context.seat, LogEntry(()))
    found = []
    for offer in offers if not context.fight.over else ():
        who = getattr(offer.command, "who", "")
        try:
            rolls = rolls_for(context, offer.command, who)
        except Refused:
            continue
        fields = roll_fields(context, filter(None, map(teller.seen, rolls)), who)
        odds = odds_for(context, offer.command) if rolls else None
        found.append(OfferButton(offer, fields, f"{who}-{offer.label.replace(' ', '-')}", odds))
    return found
