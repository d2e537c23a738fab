"""Buttons that carry a whole command, and the questions that they answer."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from encounters.tracker.context import TrackerContext
from encounters.tracker.odds import OddsSummary
from encounters.tracker.odds_budget import odds_for
from encounters.tracker.rolls import RollField, roll_fields, rolls_for
from rules.engine.core.refusal import Refused
from rules.engine.fight.events import LogEntry
from rules.engine.fight.menu import Judgment, Offer
from rules.engine.fight.telling import LogWriter

MAX_FOLDED = 20  # in one group. Each combatant's own row has the rest


class OfferButton(Struct, frozen=True):
    offer: Offer
    rolls: list[RollField]
    id: str
    odds: OddsSummary | None


class AskedQuestion(Struct, frozen=True):
    question: Judgment
    answers: list[OfferButton]  # those that this seat may give


def offered(context: TrackerContext, offers: Iterable[Offer], *, answering: str = "") -> list[OfferButton]:
    """The offers that this seat could carry out now, each with the rolls that it would make.

    Those of a group come together, at the end. They have no odds, and nor do those `answering` a question.
    """
    teller = LogWriter(context.game.engine, context.fight, context.seat, LogEntry(()))
    found, folded = [], Counter[str]()
    for offer in offers if not context.fight.over else ():
        if offer.group and folded[offer.group] == MAX_FOLDED:
            continue
        who = getattr(offer.command, "who", "")
        try:
            rolls = rolls_for(context, offer.command, who)
        except Refused:
            continue
        folded[offer.group] += 1
        fields = roll_fields(context, filter(None, map(teller.seen, rolls)), who) if rolls else []
        odds = odds_for(context, offer.command) if rolls and not (answering or offer.group) else None
        id = "-".join((who, *offer.command.aimed_at(), offer.group or offer.label)) + answering
        found.append(OfferButton(offer, fields, id.replace(" ", "-"), odds))
    return sorted(found, key=lambda each: each.offer.group)


def asked(context: TrackerContext, questions: Iterable[Judgment]) -> list[AskedQuestion]:
    return [
        AskedQuestion(each, offered(context, each.answers, answering=f"-{place}"))
        for place, each in enumerate(questions)
    ]
