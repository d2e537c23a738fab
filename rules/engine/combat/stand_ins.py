"""Sheets made on the spot: an object to break, or a nameless thug typed in one line."""

import re
from collections.abc import Container
from difflib import get_close_matches

from msgspec.structs import replace

from rules.engine.combat.attack import Attack
from rules.engine.combat.condition import HeroDraft
from rules.engine.dice import DASHES, MAX_PIPS, die_code, parse_code
from rules.engine.fight import roster
from rules.engine.fight.state import Side
from rules.engine.fighter import STATS, Ability, Effect, EffectKind, Fighter, FightRules
from rules.engine.pools import CORE_SKILLS, base_stun
from rules.engine.refusal import Refused, Unreadable

OBJECTS = {"Door": 3, "Car": 9, "Vault": 18}  # defense, in pips
NORMAL_PIPS = 2
MAX_STUN = 9999

MAX_LINE = 500

_WORDS: dict[str, tuple[str, ...]] = {
    **{key.replace("-", " "): (key,) for key in (*STATS, *CORE_SKILLS, "stun")},
    **dict.fromkeys(("punch", "fists", "damage", "dmg", "hth", "hand to hand"), ("hth-damage",)),
    **dict.fromkeys(("md", "mental", "mental def", "mental defence"), ("mental-defense",)),
    **dict.fromkeys(("def", "defense", "defence", "armor", "armour"), ("pd", "ed")),
    **{name: (name[:3],) for name in ("strength", "constitution", "dexterity", "intelligence", "presence")},
    "cv": ("ocv", "dcv"),
    "hp": ("stun",),
    "recovery": ("rec",),
}
_NOT_IN_THIS_GAME = ("spd", "speed", "body", "end", "initiative")
_WORD = "|".join(word.replace(" ", "[ -]") for word in sorted(_WORDS, key=len, reverse=True))
_TRAITS = re.compile(rf"\b(?:{_WORD})(?:\s*(?:/|&|and)\s*(?:{_WORD}))*$", re.IGNORECASE)
_VALUE = re.compile(
    rf"\b(\d+\s*d(?:\s?6)?\b(?:\s*[{DASHES}+]\s*\d+\b)?|\d+\b)(?:\s*\(?(?:vs\.?|against)\s+(pd|ed)\b\)?)?",
    re.IGNORECASE,
)
_STUN_LAST = re.compile(rf"(?<![{DASHES}\w+])(\d+)\s*(?:stun|hp)\b(?!\s*[:=]?\s*\d+\b)", re.IGNORECASE)
_COPIES = re.compile(r"^(\d{1,4})(?:\s*[x×])?\s+(?!d6?\b)|(?:\s\(?x|\s?\(?×)\s*(\d{1,4})\b\)?", re.IGNORECASE)
_GAPS = " :=,;.|()" + DASHES


def an_object(name: str, pips: int) -> Fighter:
    return Fighter(name, dict.fromkeys(STATS, 0), CORE_SKILLS, stun=1, solidity=pips)


class Break(Attack, frozen=True, kw_only=True):
    """Attack an object that is not yet in the fight. Unless it breaks, it stays as a target."""

    targets: tuple[str, ...] = ()
    thing: str
    defense: int

    def act(self, draft: HeroDraft) -> None:
        name = roster.check_name(self.thing, "thing")
        if not 0 <= self.defense <= MAX_PIPS:
            raise Refused(f"An object's defense is at most {die_code(MAX_PIPS)}.", "defense")
        thing = an_object(name, self.defense)
        ids = roster.enlist(draft, thing, name, side=Side.BYSTANDERS, hidden=draft[self.who].hidden)
        Attack.act(replace(self, targets=tuple(ids)), draft)


def read_thug(line: str, rules: FightRules, skill_names: Container[str] = ()) -> tuple[Fighter, int]:
    """A sheet and how many, from such as "3 Dockhand: OCV 2d6, def 1d6+1, STUN 8, Pistol 2d6+1".

    What is not given is a normal human's. Any other word with dice is a ranged attack, against PD
    unless "vs ED" follows. `skill_names` are in lower case, and are not taken for weapons.
    """
    if len(line) > MAX_LINE:
        raise Unreadable(f"Keep the line to {MAX_LINE} characters.")
    line = _STUN_LAST.sub(r"STUN \1", " ".join(line.split()))
    count = _COPIES.search(line)
    name, parts = _split(_COPIES.sub(" ", line, count=1))
    given: dict[str, int] = {}
    weapons: list[Ability] = []
    for label, value, against in parts:
        if _TRAITS.fullmatch(label):
            for word in re.findall(rf"\b(?:{_WORD})\b", label.casefold()):
                given |= {key: _amount(key, value) for key in _WORDS[word.replace("-", " ")]}
        else:
            if not against:
                _require_weapon(label, value, skill_names)
            effect = Effect(EffectKind.DAMAGE, against.casefold() or "pd", ranged=True)
            weapon = label[0].upper() + label[1:]
            weapons.append(Ability(f"w{len(weapons)}", weapon, "energy-blast", (effect,), parse_code(value)))
    stats = {stat: given.get(stat, NORMAL_PIPS) for stat in STATS}
    skills = {
        key: replace(skill, bought=given[key] - stats[skill.stat]) if key in given else skill
        for key, skill in CORE_SKILLS.items()
    }
    stun = given.get("stun", base_stun(stats["str"], stats["con"], rules))
    copies = int(count[1] or count[2]) if count else 1
    return Fighter(name, stats, skills, max(1, stun), abilities=tuple(weapons)), copies


def _require_weapon(label: str, dice: str, skill_names: Container[str]) -> None:
    """Refuse what is likelier a slip of the fingers, or a skill, than a weapon."""
    word, way_out = label.casefold(), f'If it is a weapon, write "{label[:40]} {dice} vs PD".'
    if word in skill_names or word in _NOT_IN_THIS_GAME:
        raise Unreadable(f'A thug in one line cannot have "{label}". {way_out}')
    meant = (
        [known for known in _WORDS if sorted(known) == sorted(word)]
        or get_close_matches(word, _WORDS, cutoff=0.8)
        or get_close_matches(word, ("ocv", "dcv") if len(word) == 3 else (), cutoff=0.6)
    )
    if meant:
        name = meant[0].upper() if len(meant[0]) <= 4 else meant[0]
        raise Unreadable(f'Is "{label}" meant to be {name}? {way_out}')


def _split(line: str) -> tuple[str, list[tuple[str, str, str]]]:
    """The name, then each label with its value and the defense that it goes against."""
    name, start = "", 0
    parts: list[tuple[str, str, str]] = []
    for value in _VALUE.finditer(line):
        label = line[start : value.start()].strip(_GAPS)
        traits = _TRAITS.search(label)
        if value[1].isdecimal() and not traits:
            continue  # part of a name, as in "Agent 47"
        if not parts:
            # With no mark after the name, a weapon is taken to be one word.
            mark = max(map(label.rfind, (*":,;|(", *(f" {dash} " for dash in DASHES))))
            at = traits.start() if traits else mark if mark >= 0 else label.rfind(" ") + 1
            name, label = label[:at].strip(_GAPS), label[at:].strip(_GAPS)
        if not label or re.search("[,;]", label) or (traits and any(map(str.isdigit, label))):
            raise _not_understood(line[start : value.end()])
        parts.append((label, value[1], value[2] or ""))
        start = value.end()
    rest = line[start:].strip(_GAPS)
    if rest and parts:
        raise _not_understood(rest)
    if other_dice := re.search(r"\b\d+d(?!6\b)\d+", line, re.IGNORECASE):
        raise _not_understood(other_dice[0])
    return (name if parts else line.strip(" :,;")) or "Thug", parts


def _not_understood(text: str) -> Unreadable:
    return Unreadable(
        f'"{text.strip(_GAPS)[:40]}" is not understood. Write a name, then such as OCV 2d6, STUN 8.'
    )


def _amount(key: str, value: str) -> int:
    if key != "stun":
        return parse_code(value)
    if not value.isdecimal() or not 0 < int(value) <= MAX_STUN:
        raise Unreadable(f"STUN is a whole number from 1 to {MAX_STUN}.")
    return int(value)
