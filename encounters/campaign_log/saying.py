"""Adding a line of text to a campaign's log."""

from typing import Any

from characters.models import Hero, Membership
from encounters.campaign_log.kinds.said import MAX_LINE, Said, line_from
from encounters.campaign_log.speakers import speakers_of
from encounters.campaign_log.visit import TableVisit
from encounters.campaign_log.writing import LockedLog, write
from rules.engine.core.refusal import Refused


def voices_of(visit: TableVisit) -> list[Hero]:
    """Those whom the member may speak as: a player's heroes, or the GM's own characters."""
    return [hero for hero in visit.heroes if hero.gms_own or hero.owner_id == visit.member.user_id]


def say(log: LockedLog, visit: TableVisit) -> None:
    text, voice = line_from(visit.data.get("say", "")), None
    if chosen := visit.data.get("say-as"):
        heroes = [hero for hero in voices_of(visit) if str(hero.pk) == chosen]
        if not heroes:
            raise Refused("You can no longer speak as that character.", "say")
        (voice,) = speakers_of(heroes)
    log.add(Said(text, voice), secret="say-secret" in visit.data)


def announced(member: Membership, words: str, request_id: str, **_: Any) -> None:
    """A log that is full or archived is not told, so that it never stops what is announced."""

    def add(log: LockedLog) -> None:
        if not log.is_full:
            log.add(Said(line_from(words if len(words) <= MAX_LINE else f"{words[: MAX_LINE - 1]}…")))

    if not member.campaign.archived:
        write(member, add, request_id=request_id)
