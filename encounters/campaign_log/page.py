"""All that the templates of the Table page, and of the log on the TV, are given."""

from typing import Any

from encounters.campaign_log import reading
from encounters.campaign_log.faces import add_faces
from encounters.campaign_log.kinds.called import CalledRoll
from encounters.campaign_log.kinds.fight_mark import FightMark
from encounters.campaign_log.readers import TV
from encounters.campaign_log.saying import voices_of
from encounters.campaign_log.slots import SLOTS
from encounters.campaign_log.visit import TableVisit
from encounters.models import Encounter, Screen

DEPTHS = (30, 100, 300, 1000)  # how many entries show: at first, and after each "Show earlier"
FIGHTS = 2
ON_THE_TV = 6


def table_values(visit: TableVisit) -> dict[str, Any]:
    campaign = visit.campaign
    depth = next((each for each in DEPTHS if str(each) == visit.data.get("log-length")), DEPTHS[0])
    entries = reading.latest(campaign.pk, visit.reader, depth + 1)
    add_faces(entries, campaign.pk)
    slots = [] if campaign.archived else [(slot, slot.values(visit)) for slot in SLOTS]
    slots = [(slot, values) for slot, values in slots if values is not None]
    calls = [] if visit.reader.gm else reading.waiting(campaign.pk, visit.reader)
    running = campaign.encounters.filter(phase=Encounter.Phase.RUNNING, shelf=Encounter.Shelf.NONE)
    return {
        "visit": visit,
        "campaign": campaign,
        "membership": visit.member,
        "reader": visit.reader,
        "entries": entries[:depth][::-1],
        "depth": depth,
        "more": len(entries) > depth,
        "deeper": next((each for each in DEPTHS if each > depth), 0),
        "fights": [] if campaign.archived else running.only("name", "campaign")[:FIGHTS],
        "waited_for": " ".join(each.key for each in calls if each.data.call_to(visit.reader)),
        "urgent_slots": [each for each in slots if each[0].urgent],
        "side_slots": [each for each in slots if not each[0].urgent],
        "say": {
            "voices": [(str(hero.pk), hero.name) for hero in voices_of(visit)],
            "voice": visit.data.get("say-as", ""),
            "secret": "say-secret" in visit.data,
            "error": visit.problem if visit.problem and visit.problem.field == "say" else "",
        },
    }


def screen_values(screen: Screen) -> dict[str, Any]:
    """The large panel goes to the newest call while it gathers results, and otherwise to the latest entry."""
    entries = reading.latest(screen.campaign_id, TV, ON_THE_TV)
    # A fight that is paused or put away is off the TV, so only its end is told there.
    entries = [each for each in entries if not isinstance(each.data, FightMark) or each.data.ended]
    add_faces(entries, screen.campaign_id, screen.token)
    call = next((each for each in entries if isinstance(each.data, CalledRoll)), None)
    lead = call if call and call.data.waiting() else next(iter(entries), None)
    return {
        "campaign": screen.campaign,
        "reader": TV,
        "lead": lead,
        "others": [each for each in entries if each is not lead],
    }
