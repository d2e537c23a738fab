"""What a GM types in mid-fight: a thug in one line, or how much an effect changes."""

import re

from msgspec.structs import replace

from rules.engine.fight.roster import MAX_NAME
from rules.engine.fight.state import MAX_COMBATANTS
from rules.engine.megs.action import MAX_APS
from rules.engine.megs.block import ATTRIBUTES, MAX_HERO_POINTS, Ability, Block, SavedAttack, new_block
from rules.engine.megs.values import with_initiative
from rules.engine.refusal import Refused, Unreadable
from rules.engine.sheet.edits.entered import Entered

_SHORT = {key[:3]: key for key in ATTRIBUTES}
_ATTRIBUTES = _SHORT | {str(key): key for key in ATTRIBUTES}
_VALUE = re.compile(r"\s*(\D*?[^\W\d_]\.?)[\s:]*([-−]?\d+)\s*[,;.]?\s*")


def read_number(text: str, least: int, most: int, name: str = "") -> int:
    try:
        return Entered(text).count(0, least, most)
    except Refused as problem:
        raise Unreadable(f"{name}: {problem}" if name else str(problem)) from None


def read_thug(line: str) -> tuple[Block, int]:
    """From such as "3 Dockhand: DEX 3, BODY 4, Pistol 4". Any other word with a number is a weapon's EV."""
    head, _, rest = line.partition(":")
    counted = re.fullmatch(r"(\d+)\s*[x×]?\s+(.+)", head.strip())
    count, name = counted.groups() if counted else ("1", head.strip())
    if not 0 < len(name) <= MAX_NAME:
        raise Unreadable(f"Begin with a name of up to {MAX_NAME} characters.")
    if not rest and any(word.lower() in _ATTRIBUTES for word, _ in _VALUE.findall(name.partition(" ")[2])):
        raise Unreadable("Put a colon after the name, as in “Dockhand: DEX 3”.")
    return _with_values(new_block(name), rest.strip()), read_number(count, 1, MAX_COMBATANTS, "Copies")


def _with_values(block: Block, text: str) -> Block:
    initiative = None
    while text:
        match = _VALUE.match(text)
        if not match or "," in match[1]:
            raise Unreadable(
                f"“{text.partition(',')[0][:40]}” needs a word and a whole number, as in “DEX 3”."
            )
        (name, number), text = match.groups(), text[match.end() :]
        word = name.lower().rstrip(".")
        if word in ("hp", "hero points"):
            block = replace(block, hero_points=read_number(number, 0, MAX_HERO_POINTS, name))
            continue
        aps = read_number(number, 0, MAX_APS, name)
        if word in _ATTRIBUTES:
            block = replace(block, stats={**block.stats, _ATTRIBUTES[word]: aps})
        elif word in ("init", "initiative"):
            initiative = aps
        else:
            weapon = Ability(id=f"w{len(block.powers)}", name=name[:MAX_NAME], aps=aps)
            attack = SavedAttack(id=f"a{len(block.attacks)}", name=weapon.name, ev=weapon.id)
            block = replace(block, powers=(*block.powers, weapon), attacks=(*block.attacks, attack))
    return block if initiative is None else with_initiative(block, initiative)
