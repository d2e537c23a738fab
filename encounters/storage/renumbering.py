"""Making room in a journal for one more entry, ahead of those that wait to be redone."""

from msgspec.structs import replace

from encounters.models import Encounter
from encounters.storage import stored
from rules.engine.fight.changes import Parts
from rules.engine.fight.events import Entry


def make_room(encounter: Encounter) -> None:
    """Each undone entry moves up one, and so does any mention of it as struck out."""

    def moved(number: int) -> int:
        return number + (number > encounter.head)

    def restruck(text: str, format: int) -> str:
        parts: Parts = stored.load(text, Parts, format)
        if "struck" in parts.fields:
            parts.fields["struck"] = list(map(moved, parts.fields["struck"]))
        return stored.dump(parts)

    for row in encounter.entries.filter(number__gt=encounter.head).order_by("-number"):
        entry: Entry = stored.load(row.story, Entry, row.format)
        events = tuple(
            replace(each, amount=moved(each.amount)) if each.kind == "struck" else each
            for each in entry.events
        )
        row.number += 1
        row.story = stored.dump(replace(entry, events=events, number=row.number))
        row.before, row.after = restruck(row.before, row.format), restruck(row.after, row.format)
        row.format = stored.FORMAT
        row.save(update_fields=["number", "story", "before", "after", "format"])
