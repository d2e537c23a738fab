"""A log entry far longer than a page can show."""

from msgspec.structs import replace

from encounters import stored
from encounters.storage.reading import in_force, story_of
from encounters.systems import TRACKER_PLUGINS
from encounters.tracker.log import blocks
from encounters.tracker.long_entries import key_of
from rules.engine.fight.sight import tell


def repeat_last_blow(sitting, times):
    """Makes the last entry, an attack, one whose rolls and results came this many times."""
    row = in_force(sitting.encounter).first()
    entry = story_of(row)
    first = next(place for place, event in enumerate(entry.events) if event.kind == "rolls")
    row.story = stored.dump(replace(entry, events=entry.events[:first] + entry.events[first:] * times))
    row.save()


def last_block_key(sitting):
    encounter = sitting.encounter
    entry = story_of(in_force(encounter).first())
    told = tell(TRACKER_PLUGINS[encounter.system].engine, sitting.fight, sitting.visitor.seat, [entry])
    return key_of(blocks(told)[0])
