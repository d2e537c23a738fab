"""Buttons that carry a whole command."""

from collections.abc import Iterable
from dataclasses import dataclass

from encounters.tracker.context import TrackerContext
from encounters.tracker.odds import OddsSummary, strip_for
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


def offered(scene: TrackerContext, offers: Iterable[Offer]) -> list[OfferButton]:
    """Those that this seat could carry out now, each with the rolls that it would make."""
    teller = LogWriter(scene.game.engine, scene.fight, scene.seat, LogEntry(()))
    found = []
    for offer in offers if not scene.fight.over else ():
        who = getattr(offer.command, "who", "")
        try:
            rolls = rolls_for(scene, offer.command, who)
        except Refused:
            continue
        fields = roll_fields(scene, filter(None, map(teller.seen, rolls)), who)
        odds = strip_for(scene, offer.command) if rolls else None
        found.append(OfferButton(offer, fields, f"{who}-{offer.label.replace(' ', '-')}", odds))
    return found
