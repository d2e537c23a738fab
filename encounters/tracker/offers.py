"""Buttons that carry a whole command."""

from collections.abc import Iterable
from dataclasses import dataclass

from encounters.tracker.odds import Strip, strip_for
from encounters.tracker.rolls import RollField, roll_fields, rolls_for
from encounters.tracker.scene import Scene
from rules.engine.fight.events import Entry
from rules.engine.fight.menu import Offer
from rules.engine.fight.telling import Teller
from rules.engine.refusal import Refused


@dataclass(frozen=True, slots=True)
class Offered:
    offer: Offer
    rolls: list[RollField]
    id: str
    odds: Strip | None


def offered(scene: Scene, offers: Iterable[Offer]) -> list[Offered]:
    """Those that this seat could carry out now, each with the rolls that it would make."""
    teller = Teller(scene.game.engine, scene.fight, scene.seat, Entry(()))
    found = []
    for offer in offers if not scene.fight.over else ():
        who = getattr(offer.command, "who", "")
        try:
            rolls = rolls_for(scene, offer.command, who)
        except Refused:
            continue
        fields = roll_fields(scene, filter(None, map(teller.seen, rolls)), who)
        odds = strip_for(scene, offer.command) if rolls else None
        found.append(Offered(offer, fields, f"{who}-{offer.label.replace(' ', '-')}", odds))
    return found
