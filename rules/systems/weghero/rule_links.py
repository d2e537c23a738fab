from rules.engine.weghero.sheet.catalogue import Entry, Section
from rules.rulebook.contents import all_rules

_SECTIONS_WITHIN = {Section.LIMITATION: "advantages", Section.PERK: "talents", Section.SENSE: "powers"}


def anchor_for(entry: Entry | None) -> str:
    """The rule of an entry's own name, of its effect or what it changes, or else of its section."""
    if entry is None:
        return ""
    effect = f"{entry.effect.kind}-powers" if entry.effect else ""
    anchors = entry.key, effect, entry.changes, f"{entry.section}s", _SECTIONS_WITHIN.get(entry.section, "")
    return next((anchor for anchor in anchors if anchor in all_rules()), "")
