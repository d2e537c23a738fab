"""Marking the start and the end of each fight in its campaign's log."""

from typing import Any

from encounters.campaign_log.kinds.fight_mark import FightMark
from encounters.campaign_log.readers import TV
from encounters.campaign_log.reading import data_of
from encounters.campaign_log.writing import LockedLog
from encounters.models import CampaignEntry, Encounter
from encounters.storage.journal import Journal

# The marks that a fight has reached in each phase, by their `ended`.
_REACHED: dict[str, list[bool]] = {
    Encounter.Phase.PREPARED: [],
    Encounter.Phase.RUNNING: [False],
    Encounter.Phase.OVER: [False, True],
}


def mark_of(encounter: Encounter, ended: bool) -> FightMark | None:
    """None if the fight has not got so far."""
    if ended not in _REACHED[encounter.phase]:
        return None
    return FightMark(encounter.name, ended, binned=encounter.shelf == Encounter.Shelf.BIN)


def fight_written(locked: Journal, phase: str, shelf: str, **_: Any) -> None:
    """Undoing a start or an end takes its mark away, so the log tells nothing of a fight in preparation."""
    encounter = locked.encounter
    if (phase, shelf, locked.first_name) == (encounter.phase, encounter.shelf, encounter.name):
        return
    log = LockedLog(encounter.campaign, None, TV)
    had_news = log.row.has_news
    for entry in CampaignEntry.objects.filter(encounter=encounter):
        was = data_of(entry)
        if isinstance(was, FightMark):
            mark = mark_of(encounter, was.ended)
            if mark is None:
                log.erase(entry)
            elif mark != was:
                log.change(entry, mark)
    reached = _REACHED[encounter.phase][len(_REACHED[phase]) :]
    if reached:
        log.stop_waiting()
    for ended in reached:
        if (mark := mark_of(encounter, ended)) and not log.is_full:
            log.add(mark, encounter=encounter)
    if False in reached:  # a handout that was left on the TV would hide the fight
        encounter.campaign.handouts.update(on_screen=False)
    log.row.has_news = had_news and not reached
    log.row.save()
