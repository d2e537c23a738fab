"""What a GM reviews on a MEGS character."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from characters.models import Hero
from characters.systems.megs.printed import PrintedBlock
from characters.systems.megs.purchases import owed_to_fights, purchases_for
from rules.engine.megs.action import signed
from rules.engine.megs.sheet.appraise import Sheet
from rules.engine.megs.sheet.block import ATTRIBUTES, StatBlock, new_block
from rules.engine.megs.sheet.blockfile import load_block
from rules.engine.megs.sheet.catalogue import Catalogue
from rules.engine.megs.sheet.difference import differences
from rules.engine.megs.sheet.resolving import owners_in
from rules.systems.megs.store import current_catalogue

# Hero Points come and go in play. What is bought with them is another matter.
_NEEDS_NO_APPROVAL = ("hero_points", "in_play", "entries", "emblem", "background", "notes")
_BOUGHT = ("stats", "wealth", "powers", "skills", "features", "gadgets")


def needing_approval(block: StatBlock) -> StatBlock:
    blank = new_block("Anyone")
    return replace(block, **{field: getattr(blank, field) for field in _NEEDS_NO_APPROVAL})


def review_context(hero: Hero, approved: StatBlock | None) -> dict[str, Any]:
    block, catalogue = load_block(hero.document_json), current_catalogue(hero.campaign_id)
    changes = [
        change
        for step in _steps(approved, block)
        for change in differences(*(purchases_for(hero, each, catalogue) for each in step))
    ]
    now = purchases_for(hero, block, catalogue)
    sheet, printed = now.sheet, PrintedBlock.of(now, lambda: owed_to_fights(hero))
    lines = {line.id: line for lines in printed.lists.values() for line in lines}
    return {
        "sheet": printed,
        "changes": [(each, lines.get(each.item) if each.action == "added" else None) for each in changes],
        "custom_lines": list(_priced_by_hand(sheet, catalogue)) if sheet.is_bought else [],
        "faulty": printed.over_budget or not sheet.legal,
    }


def _steps(approved: StatBlock | None, block: StatBlock) -> list[tuple[StatBlock, StatBlock]]:
    """What was bought from the budget, then what has grown since, so that each shows what was paid for it.

    With no approval yet it starts from nothing, so the points add up to the whole character.
    """
    nothing = replace(new_block(block.name), budget=block.budget, stats=dict.fromkeys(ATTRIBUTES, 0))
    then = replace(approved or nothing, **{field: getattr(block, field) for field in _NEEDS_NO_APPROVAL})
    if not block.in_play or (approved and approved.in_play == block.in_play):
        return [(then, block)]
    began = replace(block, **{field: getattr(block.in_play.start, field) for field in _BOUGHT})
    return [(replace(then, in_play=None), replace(began, in_play=None)), (began, block)]


def _priced_by_hand(sheet: Sheet, catalogue: Catalogue) -> Iterator[str]:
    def is_variable(id: str) -> bool:
        return id not in sheet.entries or sheet.entries[id].variable

    for entry in dict.fromkeys(sheet.entries.values()):
        if entry != catalogue.get(entry.key):
            yield f"{entry.name}, which came with its own price in the character’s file"
    for owner in owners_in(sheet.block):
        for ability in owner.abilities:
            if ability.factor_change:
                yield f"{ability.name}: Factor Cost {signed(ability.factor_change, plus=True)}"
            for each in ability.modifiers:
                if is_variable(each.id):
                    yield f"{ability.name}: {each.name}"
        for feature in owner.features:
            if feature.price and is_variable(feature.id):
                yield f"{feature.name}, {signed(sheet.cost_of(feature.id))} Hero Points"
