"""The other sheets that a form, duplicate, summoned being or follower is priced from."""

from msgspec.structs import replace

from rules.engine.core.words import counted
from rules.engine.weghero.effects.kind import KINDS
from rules.engine.weghero.fighter import Fighter
from rules.engine.weghero.sheet.appraisal import Appraisal
from rules.engine.weghero.sheet.catalogue import Entry
from rules.engine.weghero.sheet.hero import MAX_SHEETS, Power
from rules.engine.weghero.sheet.picks import picks_of, setting_of

_ASTRAY = {
    "binned": "is in the bin. Bring it back, or link another",
    "archived": "is in the archive. Bring it back, or link another",
    "elsewhere": "is not in this campaign, so the GM cannot open it. Move it here, or link another",
}


def sheets_bought(power: Power, entry: Entry) -> int:
    """Each form has a sheet of its own. Duplicates, followers and the summoned share one."""
    if entry.effect is None or KINDS[entry.effect.kind].body != "form":
        return 1
    return min(MAX_SHEETS, setting_of(picks_of(entry, power.options, power.adders)))


def linked_bodies(appraisal: Appraisal, power: Power, entry: Entry, name: str) -> tuple[int, list[Fighter]]:
    """The total of its dearest sheet, and the bodies that it has paid for."""
    bought, totals, bodies = sheets_bought(power, entry), [0], []
    if 1 + len(power.other_sheets) > bought:
        words = f"{name} pays for {counted(bought, 'sheet')}, and has {1 + len(power.other_sheets)}."
        appraisal.error("bad-level", words, power.id)
    if not power.linked_sheets:
        appraisal.warn("choice-to-make", f"Link {name} to another sheet, so that it can fight.", power.id)
    if not appraisal.linked_sheet(power.sheet):
        totals.append(power.points or 0)
    for reference in power.linked_sheets[:bought]:
        sheet = appraisal.linked_sheet(reference)
        if sheet is None:
            words = f"{name}’s sheet is gone, or is someone else’s now. Link another, so that it can fight."
            appraisal.warn("choice-to-make", words, power.id)
            continue
        if (fault := appraisal.link_faults.get(reference)) == "links-back":
            words = f"{name}’s sheet, {sheet.name}, links back to this one. Remove one of the two links."
            appraisal.error("bad-link", words, power.id)
        elif fault:
            appraisal.warn("sheet-astray", f"{name}’s sheet, {sheet.name}, {_ASTRAY[fault]}.", power.id)
        if errors := sheet.errors:
            appraisal.error("linked-illegal", f"{name}’s sheet, {sheet.name}: {errors[0].words}", power.id)
        # A body brings no further bodies, or a snapshot would hold every chain of links.
        abilities = tuple(ability for ability in sheet.fighter.abilities if ability.body is None)
        totals.append(sheet.total)
        bodies.append(replace(sheet.fighter, abilities=abilities))
    return max(totals), bodies
