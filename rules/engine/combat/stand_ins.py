"""Sheets made on the spot: an object to break, or a nameless thug typed in one line."""

import re

from msgspec.structs import replace

from rules.engine.combat.attack import Attack
from rules.engine.combat.condition import HeroDraft
from rules.engine.dice import DASHES, parse_code
from rules.engine.fight import roster
from rules.engine.fight.state import Side
from rules.engine.fighter import STATS, Ability, Effect, EffectKind, Fighter, FightRules
from rules.engine.pools import CORE_SKILLS, base_stun
from rules.engine.refusal import Unreadable

OBJECTS = {"Door": 3, "Car": 9, "Vault": 18}  # defense, in pips
NORMAL_PIPS = 2
MAX_STUN = 9999

_CODE = rf"\d+\s*d6?(?:\s*[+{DASHES}]\s*\d+(?!\s*d|\d))?"
_WORDS = {
    **{key: key for key in (*STATS, "ocv", "dcv", "eocv", "edcv", "pd", "ed", "rec", "stun")},
    **dict.fromkeys(("punch", "damage", "dmg"), "hth-damage"),
    **dict.fromkeys(("md", "mental"), "mental-defense"),
    **dict.fromkeys(("def", "defense"), "defense"),
}
_PART = re.compile(
    rf"([^\W\d][\w']*)\s*[:=]?\s*({_CODE}|\d+)(?:\s+(?:vs\.?|against)\s+(pd|ed)\b)?", re.IGNORECASE
)
_COPIES = re.compile(r"^\s*(\d{1,4})\s*[x×]?\s+|\s[x×]\s*(\d{1,4})\b", re.IGNORECASE)


def an_object(name: str, pips: int) -> Fighter:
    return Fighter(name, dict.fromkeys(STATS, 0), CORE_SKILLS, stun=1, solidity=pips)


class Break(Attack, frozen=True, kw_only=True):
    """Attack an object that is not yet in the fight. Unless it breaks, it stays as a target."""

    targets: tuple[str, ...] = ()
    thing: str
    defense: int

    def act(self, draft: HeroDraft) -> None:
        name = roster.check_name(self.thing)
        names = roster.numbered_names(draft.fight, name, 1)
        hidden = draft[self.who].hidden
        ids = roster.enlist(draft, an_object(name, self.defense), names, side=Side.BYSTANDERS, hidden=hidden)
        Attack.act(replace(self, targets=tuple(ids)), draft)


def read_thug(line: str, rules: FightRules) -> tuple[Fighter, int]:
    """A sheet and how many, from such as "3 Dockhand: OCV 2d6, def 1d6+1, STUN 8, Pistol 2d6+1".

    What is not given is a normal human's. Any other word with dice is a ranged attack, against PD
    unless "vs ED" follows.
    """
    count = _COPIES.search(line)
    line = _COPIES.sub(" ", line, count=1)
    parts = [part for part in _PART.finditer(line) if "d" in part[2].lower() or part[1].lower() in _WORDS]
    name = line[: parts[0].start() if parts else None].strip(" :,;") or "Thug"
    rest = line[parts[0].start() :] if parts else ""
    for part in parts:
        rest = rest.replace(part[0], " ", 1)
    if unread := rest.strip(" :,;.\t"):
        raise Unreadable(f'"{unread[:40]}" is not understood. Write a name, then such as OCV 2d6, STUN 8.')
    given: dict[str, int] = {}
    weapons: list[Ability] = []
    for word, value, against in (part.groups() for part in parts):
        key = _WORDS.get(word.lower())
        if key == "stun":
            if not value.isdecimal() or not 0 < int(value[:9]) <= MAX_STUN:
                raise Unreadable(f"STUN is a whole number from 1 to {MAX_STUN}.")
            given[key] = int(value)
        elif key:
            given |= dict.fromkeys(("pd", "ed") if key == "defense" else (key,), parse_code(value))
        else:
            effect = Effect(EffectKind.DAMAGE, (against or "pd").lower(), ranged=True)
            weapons.append(
                Ability(f"w{len(weapons)}", word.title(), "energy-blast", (effect,), parse_code(value))
            )
    stats = {stat: given.get(stat, NORMAL_PIPS) for stat in STATS}
    skills = {
        key: replace(skill, bought=given[key] - stats[skill.stat]) if key in given else skill
        for key, skill in CORE_SKILLS.items()
    }
    stun = given.get("stun", base_stun(stats["str"], stats["con"], rules))
    return Fighter(name, stats, skills, max(1, stun), abilities=tuple(weapons)), int(
        count[1] or count[2]
    ) if count else 1
