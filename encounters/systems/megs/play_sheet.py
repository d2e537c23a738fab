"""A MEGS sheet as its player uses it in a fight."""

from encounters.tracker.play_sheet import SheetLine, SheetSection
from rules.engine.megs.combat.actions import JustRoll
from rules.engine.megs.combat.condition import MegsFight, block_of
from rules.engine.megs.real_units import ability_in_real_units, stat_in_real_units
from rules.engine.megs.sheet.block import AttackKind
from rules.engine.megs.sheet.usable import ability_of
from rules.engine.megs.sheet.values import value_of


def play_sheet(fight: MegsFight, who: str) -> list[SheetSection]:
    combatant = fight.combatants[who]
    block = block_of(fight, combatant)

    def line(key: str, term: str) -> SheetLine:
        value, ability = value_of(block, [key], combatant.effects), ability_of(block, key)
        units = (
            ability_in_real_units(block, ability, value.aps)
            if ability
            else stat_in_real_units(key, value.aps)
        )
        note = value.working if len(value.terms) > 1 else ability.notes if ability else ""
        term = f"{ability.key}|{term}" if ability and ability.key else term
        notes = " · ".join(filter(None, (note, units)))
        return SheetLine(key, value.terms[0][0], str(value.aps), notes, JustRoll(who, key), term)

    lists = {
        "Powers": [each.id for each in block.powers],
        "Skills": [each.id for each in block.skills],
        "Gadgets": [key for each in block.gadgets for key in each.usable()],
    }
    return [
        *(
            SheetSection(kind.title(), tuple(line(key, key.upper()) for key in kind.attributes))
            for kind in AttackKind
        ),
        *(
            SheetSection(title, tuple(line(key, title) for key in keys))
            for title, keys in lists.items()
            if keys
        ),
    ]
